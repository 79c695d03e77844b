/** The list of the moves that there are. */

import { byId, dialog, element } from "../../shared/dom.js";
import { describeMove, sentence } from "../../shared/words.js";
import { pilesOf } from "../play/rules.js";

/** @param {import("../play/game.js").Game} game */
export function wireMoves(game) {
  byId("list-moves").onclick = () => {
    const view = game.view();
    if (!view) return;
    const choices = view.legal.map((move) => {
      const button = element(
        "button",
        { type: "button", "data-close": "" },
        sentence(describeMove(move, pilesOf(view, move)[0])),
      );
      button.onclick = () => game.ask({ type: "move", card: move.slice(0, 2), piles: pilesOf(view, move) });
      return button;
    });
    byId("move-list").replaceChildren(...(choices.length ? choices : [gettext("There are no moves left.")]));
    dialog("moves-now").showModal();
    choices[0]?.focus();
  };
}
