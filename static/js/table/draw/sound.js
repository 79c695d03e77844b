/** Soft notes, made as they are needed. */

import { settings } from "../../shared/settings.js";

/** Pitches in hertz, played one after another. */
const TUNES = { move: [330], home: [523, 784], back: [262], refused: [175, 156], won: [523, 659, 784, 1047, 1319] };
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of TUNES[name].entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.07, at + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0001, at + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 3 * NOTE_SECONDS);
  }
}

/** @param {import("../play/game.js").Game} game */
export function wireSound(game) {
  game.on("acted", ({ play, copy, before }) =>
    sound(play.move?.endsWith("F") ? "home" : copy.state.depth > before.state.depth ? "move" : "back"),
  );
  game.on("refused", () => sound("refused"));
  game.on("won", () => sound("won"));
}
