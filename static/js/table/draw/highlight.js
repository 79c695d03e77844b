/** Highlights suggested moves on the board. */

import { pilesOf } from "../play/rules.js";

/**
 * Highlights the first move of a plan and numbers the cards of the rest. An empty plan clears the highlights.
 * @param {import("./board.js").Board} board
 * @param {string[]} plan
 */
export function highlightPlan(board, plan) {
  const [move] = plan;
  const source = move ? board.card(move.slice(0, 2)) : undefined;
  const place = move ? board.end(pilesOf(board.layout(), move)[0], move[1]) : undefined;
  const cards = plan.length > 1 ? plan.map((each) => board.card(each.slice(0, 2))) : [];
  board.mark("hinted", [source]);
  board.mark("hinted-place", [place]);
  board.mark("planned", cards);
  for (const card of cards) card?.setAttribute("data-turn", String(cards.indexOf(card) + 1));
  if (move) board.scroll.reveal([source, place]);
}
