/** The win screen. */

import { emblem, face } from "../shared/deck.js";
import { byId, dialog, element, wantsMotion } from "../shared/dom.js";
import { duration } from "../shared/words.js";
import { SUITS } from "./cards.js";

const CONFETTI = 48;

/** Suits fly up from the foot of the window and fall away. */
function celebrate() {
  for (let index = 0; index < CONFETTI; index++) {
    const piece = element("div", { class: "confetti" });
    piece.innerHTML = emblem(SUITS[index % 4]);
    const [x, rise, spin] = [Math.random() * 100 - 50, 45 + Math.random() * 55, Math.random() * 720 - 360];
    const at = (/** @type {number} */ part, /** @type {number} */ y) =>
      `translate(${x * part}vw, ${y}vh) rotate(${spin * part}deg)`;
    const flight = [
      { transform: at(0, 0), easing: "cubic-bezier(.2,.7,.5,1)" },
      { transform: at(0.65, -rise), easing: "cubic-bezier(.5,0,.8,.5)", offset: 0.4 },
      { transform: at(1, 5) },
    ];
    byId("won").append(piece);
    piece.animate(flight, { duration: 2400, delay: index * 18 }).onfinish = () => piece.remove();
  }
}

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
    if (wantsMotion()) celebrate();
  });
}
