/** Keeps the board showing the game. A win, which is already stored, is shown move by move. */

import { pause, wantsMotion } from "../../shared/dom.js";
import { isWon, seek } from "../play/rules.js";

const FRAME_MS = 70;

/** @param {import("../play/game.js").Game} game @param {import("./board.js").Board} board */
export function wireFelt(game, board) {
  let [filming, drawn] = [false, ""];

  /** @param {Copy} copy @param {number} from a depth on its line */
  async function film({ cards, state }, from) {
    const key = game.view()?.key;
    filming = true;
    for (let depth = wantsMotion() ? Math.min(from + 1, state.depth) : state.depth; depth <= state.depth; depth++) {
      board.draw(seek(cards, state, depth).layout);
      if (depth < state.depth) await pause(FRAME_MS);
      if (game.view()?.key !== key) return;
    }
    filming = false;
    game.emit("won", /** @type {Shown} */ (game.view()));
  }

  game.on("opened", ({ view, how }) => {
    [filming, drawn] = [false, JSON.stringify(view.columns)];
    board.draw(view, how);
    if (view.status === "won") game.emit("won", view);
  });
  game.on("changed", ({ view, copy, before }) => {
    const columns = JSON.stringify(view.columns);
    if (filming || columns === drawn) return;
    drawn = columns;
    if (before && isWon(view)) film(copy, before.state.depth);
    else board.draw(view);
  });
}
