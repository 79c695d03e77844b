/** Finds runs: cards that can go to their foundations one after another, with no other move in between. */

import { after, isNextForFoundation, RANKS, stepFor } from "./rules.js";

/**
 * How many of these cards, in this order, can go to their foundations.
 * @param {Layout} start
 * @param {string[]} cards
 */
function countGoingHome(start, cards) {
  let layout = start;
  for (const [count, card] of cards.entries()) {
    if (!isNextForFoundation(layout, card) || !layout.columns.some(({ up }) => up.at(-1) === card)) return count;
    // The face-down cards are left unknown, so that a run never includes a card that the player has not seen.
    layout = after(Array(7).fill([]), layout, stepFor(layout, `${card}-F`));
  }
  return cards.length;
}

/** @param {Layout} layout @param {string[]} cards */
export const isRunHome = (layout, cards) => countGoingHome(layout, cards) === cards.length;

/** The longest run that one foundation can take, from any columns. @param {Layout} layout @param {string} suit */
export function runOfSuit(layout, suit) {
  const missing = [...RANKS.slice(layout.foundations[suit])].map((rank) => rank + suit);
  return missing.slice(0, countGoingHome(layout, missing));
}
