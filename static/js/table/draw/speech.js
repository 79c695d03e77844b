/** Says what happens, for screen readers. */

import { byId, element } from "../../shared/dom.js";
import { afterFrame } from "../../shared/frame.js";
import { cardName, describeMove, fill, sentence } from "../../shared/words.js";

const KEPT = 5;

/** Each sentence is a new element, so that one said twice is heard twice. @param {string} text */
export function speak(text) {
  afterFrame(() => {
    const log = byId("speech");
    log.append(element("p", {}, sentence(text)));
    if (log.children.length > KEPT) log.firstElementChild?.remove();
  });
}

/** @param {string | null} card */
const turned = (card) => (card ? fill(gettext("Turned over the %(card)s."), { card: cardName(card) }) : "");

/** @param {Play} play @param {Copy} before @param {Copy} copy */
function describe({ type }, before, { state, cards }) {
  const [from, to] = [before.state.depth, state.depth];
  const step = state.line[Math.min(from, to)];
  const move = step && describeMove(step.move, step.to);
  if (type === "undo") return fill(gettext("Undone: %(move)s."), { move });
  if (type === "restart" || type === "recall") return fill(gettext("Now at move %(depth)s."), { depth: to });
  const card = step.turned ? cards[step.from][before.state.layout.columns[step.from].down - 1] : null;
  return `${move}. ${turned(card)} ${to > from + 1 ? gettext("The table clears itself.") : ""}`.trim();
}

/** @param {import("../play/game.js").Playable} game */
export function wireSpeech(game) {
  game.on("opened", () => speak(gettext("The cards are on the table.")));
  game.on("acted", ({ play, before, copy }) => speak(describe(play, before, copy)));
  // In an open daily, a card is named only when the server has turned it.
  game.on("changed", ({ copy, before }) => {
    const named = before && copy.cards.flat().filter((card) => !before.cards.flat().includes(card));
    if (named?.length) speak(named.map(turned).join(" "));
  });
}
