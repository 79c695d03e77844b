/** Draws the dashboard's charts, and keeps today's figures fresh. */

import { drawCharts } from "../shared/charts.js";
import { refresh } from "../shared/refresh.js";

const REFRESH_MS = 10_000;

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function refreshToday() {
  const outcome = await refresh("today", part("stalled").dataset.address ?? "");
  for (const id of ["refused", "failed"]) part(id).hidden = outcome !== id;
}

drawCharts();
setInterval(() => document.hidden || refreshToday(), REFRESH_MS);
// A canvas keeps the colours that it was drawn in.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
new MutationObserver(drawCharts).observe(document.documentElement, { attributeFilter: ["data-theme"] });
// After Back, the browser restores the form's last input, which would not match the figures on this page.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) form.reset();
});
