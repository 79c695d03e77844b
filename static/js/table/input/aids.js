/** The settings that ease play from the visible cards alone, and so are not help. */

import { onSettings, settings } from "../../shared/settings.js";
import { safeCard } from "../play/rules.js";

/** So that the player sees their own move land first. */
const SEND_HOME_MS = 250;

/** @param {import("../play/game.js").Game} game @param {import("../draw/board.js").Board} board */
export function wireAids(game, board) {
  function markMovable() {
    const legal = (settings.markMovable && game.view()?.legal) || [];
    board.mark(
      "movable",
      legal.map((move) => board.card(move.slice(0, 2))),
    );
  }
  game.on("changed", markMovable);
  onSettings(markMovable);

  // Only after a move, or Undo could never take the card back.
  game.on("acted", ({ play, copy }) => {
    const card = settings.sendHome && play.type === "move" && safeCard(copy.rules, copy.state.layout);
    const isStill = () => game.copy()?.ticket === copy.ticket && game.view()?.version === copy.state.version;
    if (card) setTimeout(() => isStill() && game.ask({ type: "move", card, piles: ["F"] }), SEND_HOME_MS);
  });
}
