/** What taps and drops mean, and what lights up meanwhile. */

import { cardName, fill } from "../shared/words.js";
import { loadOf, pilesOf } from "./cards.js";
import { shake } from "./motion.js";
import { notify } from "./notice.js";

/**
 * @param {import("./game.js").Game} game
 * @param {import("./board.js").Board} board
 * @param {(card: string) => Intent | undefined} hintFor
 */
export function createHand(game, board, hintFor) {
  /** @type {string | undefined} */
  let lifted;

  function lightTargets() {
    const moves = game.view()?.legal.filter((move) => lifted && move.startsWith(lifted)) ?? [];
    board.mark(
      "target",
      moves.flatMap((move) =>
        pilesOf(board.layout(), move)
          .filter((pile) => pile !== -1)
          .map((pile) => board.end(pile, move[1])),
      ),
    );
  }

  game.on("changed", lightTargets);
  game.on("dropped", ({ card }) => {
    const load = card ? loadOf(board.layout(), card) : [];
    if (!load.length) return;
    for (const each of load) shake(/** @type {HTMLElement} */ (board.card(each)));
    notify(fill(gettext("The %(card)s has nowhere to go just now."), { card: cardName(load[0]) }));
  });

  /** @type {import("./pointer.js").Gestures} */
  const gestures = {
    tap: (spot) => spot?.card && game.ask(hintFor(spot.card) ?? { type: "move", card: spot.card }),
    drop: (card, piles) => game.ask({ type: "move", card, piles }),
    point() {},
    lift(card) {
      lifted = card;
      lightTargets();
    },
  };
  return gestures;
}
