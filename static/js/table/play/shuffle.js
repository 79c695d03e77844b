/**
 * The cards of a numbered deal from 32,000 up, exactly as games/engine/deals.py gives them, so that Classic games can be
 * dealt with no network. That uses Python's random numbers, which come from the Mersenne Twister (MT19937).
 */

import { RANKS } from "./rules.js";

const SIZE = 624;
/** The first column that each row of the deal reaches. */
const ROW_STARTS = [1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 0];

/** The generator's state after Python's `random.seed(number)`. @param {number} number */
function seededState(number) {
  const key = number < 2 ** 32 ? [number] : [number % 2 ** 32, Math.floor(number / 2 ** 32)];
  const state = new Uint32Array(SIZE).fill(19650218);
  const previous = (/** @type {number} */ at) => state[at - 1] ^ (state[at - 1] >>> 30);
  for (let at = 1; at < SIZE; at++) state[at] = Math.imul(previous(at), 1812433253) + at;
  for (let step = 0, at = 1; step < 2 * SIZE - 1; step++) {
    const word = step % key.length;
    if (step < SIZE) state[at] = (state[at] ^ Math.imul(previous(at), 1664525)) + key[word] + word;
    else state[at] = (state[at] ^ Math.imul(previous(at), 1566083941)) - at;
    if (++at === SIZE) [state[0], at] = [state[SIZE - 1], 1];
  }
  state[0] = 2 ** 31;
  return state;
}

/** Python's `random.random`. A deal needs only 102 words, which is too few for the state to wrap round. @param {number} number */
function randomFrom(number) {
  const state = seededState(number);
  let at = 0;
  function nextWord() {
    const mixed = (state[at] & 0x80000000) | (state[at + 1] & 0x7fffffff);
    let word = state[at++ + 397] ^ (mixed >>> 1) ^ (mixed & 1 ? 0x9908b0df : 0);
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >>> 18);
  }
  return () => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}

/** @param {number} number @returns {string[][]} the columns, deepest card first */
export function dealCards(number) {
  const deck = [..."CSHD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const random = randomFrom(number);
  for (let last = deck.length - 1; last > 0; last--) {
    const pick = Math.floor(random() * (last + 1));
    [deck[last], deck[pick]] = [deck[pick], deck[last]];
  }
  /** @type {string[][]} */
  const columns = Array.from({ length: 7 }, () => []);
  for (const start of ROW_STARTS) for (const column of columns.slice(start)) column.push(...deck.splice(-1));
  return columns;
}
