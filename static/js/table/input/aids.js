/**
 * The settings that mark movable cards and send safe cards home. They use only visible cards, so do not count as help.
 */

import { onSettingsChange, settings } from "../../shared/settings.js";
import { keyOf } from "../../sync/game-copy.js";
import { safeCard } from "../play/rules.js";

/** This delay lets the player see their own move finish first. */
const SEND_HOME_MS = 250;

/** @param {import("../play/game.js").Game} game @param {import("../draw/board.js").Board} board */
export function initAids(game, board) {
  function markMovable() {
    const legal = (settings.markMovable && game.view()?.legal) || [];
    board.mark(
      "movable",
      legal.map((move) => board.card(move.slice(0, 2))),
    );
  }
  game.on("changed", markMovable);
  onSettingsChange(markMovable);

  // Cards are sent home only after a move. Doing so after Undo would replay the card that was just taken back.
  game.on("acted", ({ play, copy }) => {
    const card = settings.sendHome && play.type === "move" && safeCard(copy.rules, copy.state.layout);
    const isStill = () => game.view()?.key === keyOf(copy) && game.view()?.version === copy.state.version;
    if (card) setTimeout(() => isStill() && game.dispatch({ type: "move", card, piles: ["F"] }), SEND_HOME_MS);
  });
}
