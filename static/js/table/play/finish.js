/**
 * The clear finish: a fixed greedy rule for a position with every card face up. Playing it out is not help.
 * This is a copy of games/engine/finish.py, which says why it always ends. tests/js/test_rules.py compares the two.
 */

import { after, faceDown, isWon, legalMoves, RANKS, stepFor } from "./rules.js";

/** @param {string} card a card, or a move of that card */
const rank = (card) => RANKS.indexOf(card[0]);

/**
 * Sends a card home, or else puts one on its next higher card, or else moves the highest card to a space.
 * @param {Rules} rules @param {Layout} layout @returns {string | undefined}
 */
function obviousMove(rules, layout) {
  const inOrder = layout.columns.flatMap(({ up }) =>
    up.filter((card, row) => rules.guests[up[row - 1]]?.includes(card) && rank(up[row - 1]) > rank(card)),
  );
  const legal = legalMoves(rules, layout);
  const loose = legal.filter((move) => !inOrder.includes(move.slice(0, 2)));
  const home = legal.filter((move) => move.endsWith("-F"));
  const higher = loose.filter((move) => rank(move.slice(3)) > rank(move));
  const spaces = loose.filter((move) => move.endsWith("-E")).sort((one, other) => rank(other) - rank(one));
  return [...home, ...higher, ...spaces][0];
}

/**
 * The moves up to the last card home, or none if a card is face down or the rule does not win.
 * @param {Rules} rules @param {Layout} start @returns {string[]}
 */
export function clearFinish(rules, start) {
  if (faceDown(start)) return [];
  const moves = [];
  for (let layout = start; !isWon(layout); ) {
    const move = obviousMove(rules, layout);
    if (!move) return [];
    layout = after([], layout, stepFor(layout, move));
    moves.push(move);
  }
  return moves;
}
