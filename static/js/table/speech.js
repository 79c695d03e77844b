/** Says what happens, for screen readers, and lists the moves there are. */

import { byId, dialog, element } from "../shared/dom.js";
import { cardName, describeMove, fill } from "../shared/words.js";
import { columnOf, pilesOf, RANKS } from "./cards.js";

const KEPT = 5;

/** Each sentence is a new element, so that one said twice is heard twice. @param {string} text */
export function speak(text) {
  const log = byId("speech");
  log.append(element("p", {}, text));
  if (log.children.length > KEPT) log.firstElementChild?.remove();
}

/** @param {Layout} before @param {Layout} after */
function turnedCards(before, after) {
  const wasHome = (/** @type {string} */ card) => RANKS.indexOf(card[0]) < before.foundations[card[1]];
  return after.columns.flatMap(({ up }) => up.filter((card) => columnOf(before, card) < 0 && !wasHome(card)));
}

/** @param {import("./game.js").Game} game */
export function wireSpeech(game) {
  game.on("opened", () => speak(gettext("The cards are on the table.")));
  game.on("answered", ({ action, answer, before }) => {
    if (answer.error || !answer.game) return;
    const move = action.move ?? (action.type === "redo" && answer.played?.length === 1 ? answer.played[0] : "");
    const done = { undo: gettext("Move undone."), redo: gettext("Moves redone.") }[action.type] ?? "";
    const turned = turnedCards(before, answer.game).map((card) =>
      fill(gettext("Turned over the %(card)s."), { card: cardName(card) }),
    );
    speak(
      [
        move ? `${describeMove(move, action.column ? action.column - 1 : pilesOf(before, move)[0])}.` : done,
        ...turned,
      ].join(" "),
    );
  });

  byId("list-moves").onclick = () => {
    const view = game.view();
    if (!view) return;
    const choices = view.legal.map((move) => {
      const button = element(
        "button",
        { type: "button", "data-close": "" },
        describeMove(move, pilesOf(view, move)[0]),
      );
      button.onclick = () => game.ask({ type: "move", card: move.slice(0, 2), piles: pilesOf(view, move) });
      return button;
    });
    byId("move-list").replaceChildren(...(choices.length ? choices : [gettext("There are no moves left.")]));
    dialog("moves-now").showModal();
    choices[0]?.focus();
  };
}
