/** The dialog that lists the legal moves. */

import { byId, dialog, element } from "../../shared/dom.js";
import { describeMove, capitalise } from "../../shared/format.js";
import { pilesOf } from "../play/rules.js";

/** @param {import("../play/game.js").Game} game */
export function initMoves(game) {
  byId("list-moves").onclick = () => {
    const view = game.view();
    if (!view) return;
    const choices = view.legal.map((move) => {
      const button = element(
        "button",
        { type: "button", "data-close": "" },
        capitalise(describeMove(move, pilesOf(view, move)[0])),
      );
      button.onclick = () => game.dispatch({ type: "move", card: move.slice(0, 2), piles: pilesOf(view, move) });
      return button;
    });
    byId("move-list").replaceChildren(...(choices.length ? choices : [gettext("There are no moves left.")]));
    dialog("moves-now").showModal();
    choices[0]?.focus();
  };
}
