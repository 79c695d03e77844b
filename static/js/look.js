/** Applies the saved look before the first paint, so that no page flashes. shared/settings.js owns the settings. */
try {
  const saved = JSON.parse(localStorage.getItem("settings") ?? "{}");
  const { theme = "green", cardBack = "aurora", fourColours = false, steadyHands = false } = saved;
  Object.assign(document.documentElement.dataset, { theme, cardBack, fourColours, steadyHands });
} catch {
  // Storage is blocked, so the defaults stand.
}
