/** Plays a sound for what happens on the table, if the player has turned sound on. */

import { afterFrame } from "../../shared/frame.js";
import { onSettingsChange, settings } from "../../shared/settings.js";
import { isNewWin } from "./celebration.js";
import { createSynth } from "./synth.js";

/** @typedef {import("./synth.js").Synth} Synth */

/** A browser holds audio back until the first tap. A sound that has waited this long would no longer fit the table. */
const STALE_MS = 400;

/** @type {{context: AudioContext, synth: Synth} | undefined} */
let audio;

function openAudio() {
  if (!audio) {
    const context = new AudioContext();
    audio = { context, synth: createSynth(context) };
  }
  return audio;
}

/** Plays after the next frame, so that sound never delays a card. @param {(keyof Synth)[]} names */
export function sound(...names) {
  if (!settings.sound) return;
  afterFrame(async () => {
    const { context, synth } = openAudio();
    const asked = performance.now();
    // A device without working audio refuses to start, and the game then goes on in silence.
    if (context.state !== "running") await context.resume().catch(() => {});
    if (context.state === "running" && performance.now() - asked < STALE_MS) for (const name of names) synth[name]();
  });
}

/** Safari starts audio only from inside a tap or a key press, which `sound` is too late for. */
export function unlockSound() {
  if (!settings.sound) return;
  const { context } = openAudio();
  if (context.state !== "running") context.resume().catch(() => {});
}

/** @param {State} before @param {State} after @returns {(keyof Synth)[]} */
function soundsBetween(before, after) {
  const steps = after.depth - before.depth;
  if (Math.abs(steps) > 1) return ["riffle"];
  if (steps < 1) return ["slide"];
  const { to, turned } = after.line[after.depth - 1];
  const landing = to === "F" ? "home" : "place";
  return turned ? [landing, "flip"] : [landing];
}

/** @param {import("../play/game.js").Game} game */
export function initSound(game) {
  // Opening the audio device is slow, so it is done ahead of the first move.
  const prepare = () => settings.sound && afterFrame(openAudio);
  prepare();
  onSettingsChange(prepare);
  for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, unlockSound, { passive: true });

  game.on("opened", ({ view, how }) => how === "deal" && view.status !== "won" && sound("riffle"));
  game.on("acted", ({ before, copy }) => sound(...soundsBetween(before.state, copy.state)));
  game.on("refused", () => sound("refused"));
  game.on("won", () => isNewWin() && sound("won"));
}
