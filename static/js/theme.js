/** Applies the saved theme before the first paint, so that the default never flashes. See shared/settings.js. */
try {
  const saved = JSON.parse(localStorage.getItem("settings") ?? "{}");
  const { theme = "green", cardBack = "aurora", fourColours = false, steadyHands = false } = saved;
  Object.assign(document.documentElement.dataset, { theme, cardBack, fourColours, steadyHands });
} catch {
  // Storage is blocked, so the defaults stand.
}
