/** Redraws the board when the game changes. The last moves of a win are stored at once, but animated one by one. */

import { sleep, wantsMotion } from "../../shared/dom.js";
import { isWon, seek } from "../play/rules.js";

const FRAME_MS = 70;

/** @param {import("../play/game.js").Game} game @param {import("./board.js").Board} board */
export function initBoardUpdates(game, board) {
  let isAnimatingWin = false;
  let drawn = "";

  /** @param {GameCopy} copy @param {number} from a depth on its line */
  async function animateWin({ cards, state }, from) {
    const key = game.view()?.key;
    isAnimatingWin = true;
    for (let depth = wantsMotion() ? Math.min(from + 1, state.depth) : state.depth; depth <= state.depth; depth++) {
      board.draw(seek(cards, state, depth).layout);
      if (depth < state.depth) await sleep(FRAME_MS);
      if (game.view()?.key !== key) return;
    }
    isAnimatingWin = false;
    game.emit("won", /** @type {LocalView} */ (game.view()));
  }

  game.on("opened", ({ view, how }) => {
    [isAnimatingWin, drawn] = [false, JSON.stringify(view.columns)];
    board.draw(view, how);
    if (view.status === "won") game.emit("won", view);
  });
  game.on("changed", ({ view, copy, before }) => {
    const columns = JSON.stringify(view.columns);
    if (isAnimatingWin || columns === drawn) return;
    drawn = columns;
    if (before && isWon(view)) animateWin(copy, before.state.depth);
    else board.draw(view);
  });
}
