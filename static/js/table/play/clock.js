/**
 * Counts the time since the last action, but only while the page can be seen and the game is not paused. Neither a
 * reload nor a spell in another game sets it back.
 */

import { local } from "../../shared/local.js";
import { LONGEST_GAP_MS } from "./rules.js";

const GAMES_KEPT = 20;
let [banked, game, version, written, paused] = [0, "", 0, 0, false];
let since = document.hidden ? undefined : performance.now();
const elapsed = () => banked + (since === undefined ? 0 : performance.now() - since);

export function readClock() {
  return Math.min(Math.round(elapsed()), LONGEST_GAP_MS);
}

function storeClock() {
  const others = Object.entries(local.read("clocks")).filter(([key]) => key !== game);
  local.write("clocks", { ...Object.fromEntries(others.slice(-GAMES_KEPT)), [game]: { [version]: readClock() } });
}

/** Notes the time that is on show, for when this game is next opened. @param {number} seconds */
export function keepClock(seconds) {
  if (seconds !== written && !document.hidden) storeClock();
  written = seconds;
  return seconds;
}

/** Counts for this game and version, from where it was left. @param {Shown} view */
export function setClock(view) {
  if (view.key === game && view.version === version) return;
  [game, version] = [view.key, view.version];
  banked += (local.read("clocks")[game]?.[version] ?? 0) - elapsed();
}

function startOrStop() {
  banked = elapsed();
  since = document.hidden || paused ? undefined : performance.now();
}

/** @param {boolean} isPaused */
export function pauseClock(isPaused) {
  paused = isPaused;
  startOrStop();
  if (paused) storeClock();
}

document.addEventListener("visibilitychange", startOrStop);
