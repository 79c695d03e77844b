/** Counts the time since the last action, but only while the page can be seen. A reload does not set it back. */

import { local } from "../../shared/local.js";
import { LONGEST_GAP_MS } from "./rules.js";

let [banked, moment, written] = [0, "", 0];
let since = document.hidden ? undefined : performance.now();
const elapsed = () => banked + (since === undefined ? 0 : performance.now() - since);

export function readClock() {
  return Math.min(Math.round(elapsed()), LONGEST_GAP_MS);
}

/** Notes the time that is on show, for the next load of the page. @param {number} seconds */
export function keepClock(seconds) {
  if (seconds !== written && !document.hidden) local.write("clock", { [moment]: readClock() });
  written = seconds;
  return seconds;
}

/** Starts again, unless this is the game and version that it was already counting for. @param {string} now */
export function setClock(now) {
  if (now === moment) return;
  moment = now;
  banked += (local.read("clock")[now] ?? 0) - elapsed();
}

document.addEventListener("visibilitychange", () => {
  banked = elapsed();
  since = document.hidden ? undefined : performance.now();
});
