/**
 * Counts the time since the last action, but only while the page can be seen and the game is not paused. Neither a
 * reload nor a spell in another game sets it back.
 */

import { local } from "../../shared/local-storage.js";
import { LONGEST_GAP_MS } from "./rules.js";

const GAMES_KEPT = 20;
let accumulatedMs = 0;
let game = "";
let version = 0;
let written = 0;
let paused = false;
let since = document.hidden ? undefined : performance.now();
const elapsed = () => accumulatedMs + (since === undefined ? 0 : performance.now() - since);

export function readClock() {
  // The server refuses a negative time, which would stop every later move from being sent.
  return Math.max(0, Math.min(Math.round(elapsed()), LONGEST_GAP_MS));
}

function storeClock() {
  const others = Object.entries(local.read("clocks")).filter(([key]) => key !== game);
  local.write("clocks", { ...Object.fromEntries(others.slice(-GAMES_KEPT)), [game]: { [version]: readClock() } });
}

/**
 * Stores the clock whenever the displayed second changes, so that it resumes there when the game is reopened.
 * @param {number} seconds
 */
export function persistClock(seconds) {
  if (seconds !== written && !document.hidden) storeClock();
  written = seconds;
  return seconds;
}

/** Switches the clock to this game and version, resuming from any stored time. @param {LocalView} view */
export function setClock(view) {
  if (view.key === game && view.version === version) return;
  [game, version] = [view.key, view.version];
  accumulatedMs += (local.read("clocks")[game]?.[version] ?? 0) - elapsed();
}

function startOrStop() {
  accumulatedMs = elapsed();
  since = document.hidden || paused ? undefined : performance.now();
}

/** @param {boolean} isPaused */
export function pauseClock(isPaused) {
  paused = isPaused;
  startOrStop();
  if (paused) storeClock();
}

document.addEventListener("visibilitychange", startOrStop);
