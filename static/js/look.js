/** Loaded before anything is drawn, so that no page flashes in the wrong colours. Settings are shared/settings.js's. */
try {
  const { theme = "green", fourColours = false } = JSON.parse(localStorage.getItem("settings") ?? "{}");
  Object.assign(document.documentElement.dataset, { theme, fourColours });
} catch {
  // Storage is blocked, so the defaults stand.
}
