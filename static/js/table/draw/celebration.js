/** What a win looks like. */

import { emblem, face } from "../../shared/deck.js";
import { byId, element, wantsMotion } from "../../shared/dom.js";
import { SUITS } from "../play/rules.js";

const CONFETTI = 48;
const STAR = '<svg viewBox="-10 -10 20 20" aria-hidden="true"><use href="#star"/></svg>';

/** Suits and stars fly up from the foot of the window and fall away. */
export function celebrate() {
  byId("won-fan").innerHTML = ["JC", "QD", "KS", "AH"].map(face).join("");
  if (!wantsMotion()) return;
  for (let index = 0; index < CONFETTI; index++) {
    const piece = element("div", { class: "confetti" });
    piece.innerHTML = index % 2 ? STAR : emblem(SUITS[(index / 2) % 4]);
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
