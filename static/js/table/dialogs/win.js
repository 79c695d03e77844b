/** The win screen. */

import { ask, isReachable, link } from "../play/link.js";
import * as device from "../../shared/device.js";
import { unsaved } from "../play/copy.js";
import { emblem, face } from "../../shared/deck.js";
import { byId, dialog, element, wantsMotion } from "../../shared/dom.js";
import { shareResult } from "../../shared/share.js";
import { duration, fill } from "../../shared/words.js";
import { SUITS } from "../play/rules.js";
import { describeFigures, fetchFigures } from "./this-deal.js";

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

/** How this win stands beside everyone else's. @param {View} view */
async function comparison(view) {
  if (view.daily) {
    const { me, played } = await ask("GET", `daily/${view.daily}/`);
    const place = me?.result?.place;
    if (place) return fill(gettext("You are number %(place)s of %(played)s in this challenge."), { place, played });
  }
  if (view.repeat) return gettext("You had played this deal before, so this win is not added to your record.");
  const figures = await fetchFigures(view);
  if (figures.won === 1) return gettext("You are the first to win this deal.");
  const saved = (figures.typical_moves ?? Number.NaN) - view.moves;
  const fewer = ngettext(
    "That is %(count)s move fewer than a typical win.",
    "That is %(count)s moves fewer than a typical win.",
    saved,
  );
  const more = ngettext(
    "That is %(count)s move more than a typical win.",
    "That is %(count)s moves more than a typical win.",
    -saved,
  );
  const best =
    !view.assisted &&
    view.moves <= (figures.unassisted?.best_moves ?? 0) &&
    gettext("Nobody has won it in fewer moves without help.");
  return `${best || (saved ? fill(saved > 0 ? fewer : more, { count: Math.abs(saved) }) : "")} ${describeFigures(figures)}`;
}

/** @param {import("../play/game.js").Game} game @param {import("./new-game.js").NewGame} newGame */
export function wireWin(game, newGame) {
  const box = dialog("won");
  let compared = "";
  byId("play-again").onclick = () => {
    box.close();
    newGame.again();
  };
  game.on("won", async (view) => {
    byId("won-fan").innerHTML = ["JC", "QD", "KS", "AH"].map(face).join("");
    byId("won-time").textContent = duration(view.seconds);
    byId("won-moves").textContent = String(view.moves);
    byId("won-helped").hidden = !view.assisted;
    byId("won-board").setAttribute("href", `/daily/${view.daily}/`);
    byId("won-daily").hidden = !view.daily;
    byId("share").onclick = () => shareResult(view.daily ?? "", view, byId("shared"));
    byId("shared").hidden = true;
    byId("won-compared").textContent = "";
    box.showModal();
    if (wantsMotion()) celebrate();
    compared = "";
    compare();
  });
  game.on("opened", () => box.close());

  /** Others' figures mean something only once the server has this win. */
  async function compare() {
    const [view, copy] = [game.view(), game.copy()];
    if (!box.open || !view || !copy || compared) return;
    if (unsaved(copy).length) {
      const kept = !isReachable() && device.isDurable();
      byId("won-compared").textContent = kept
        ? gettext("This win is kept on your device, and goes to the site when it can be reached.")
        : "";
      return;
    }
    compared = view.key;
    byId("won-compared").textContent = await comparison(view);
  }
  game.on("changed", compare);
  link.addEventListener("reachable", compare);
}
