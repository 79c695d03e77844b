/** The win screen. */

import { face } from "../shared/deck.js";
import { byId, dialog } from "../shared/dom.js";
import { duration } from "../shared/words.js";

/** @param {import("./game.js").Game} game @param {import("./dealer.js").Dealer} dealer */
export function wireWin(game, dealer) {
  const box = dialog("won");
  byId("play-again").onclick = () => {
    box.close();
    dealer.again();
  };
  game.on("won", (view) => {
    byId("won-fan").innerHTML = ["JC", "QD", "KS", "AH"].map(face).join("");
    byId("won-time").textContent = duration(view.seconds);
    byId("won-moves").textContent = String(view.moves);
    box.showModal();
  });
}
