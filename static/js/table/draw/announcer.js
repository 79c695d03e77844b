/** Announces moves to screen readers through an ARIA live region. */

import { byId, element } from "../../shared/dom.js";
import { afterFrame } from "../../shared/frame.js";
import { cardName, describeMove, format, capitalise } from "../../shared/format.js";

const KEPT = 5;

/** Adds a new element for each announcement, so that a repeated sentence is read out again. @param {string} text */
export function announce(text) {
  afterFrame(() => {
    const log = byId("speech");
    log.append(element("p", {}, capitalise(text)));
    if (log.children.length > KEPT) log.firstElementChild?.remove();
  });
}

/** @param {string | null} card */
const turned = (card) => (card ? format(gettext("Turned over the %(card)s."), { card: cardName(card) }) : "");

/** @param {ActionInput} play @param {GameCopy} before @param {GameCopy} copy */
function describe({ type }, before, { state, cards }) {
  const [from, to] = [before.state.depth, state.depth];
  const step = state.line[Math.min(from, to)];
  const move = step && describeMove(step.move, step.to);
  if (type === "undo") return format(gettext("Undone: %(move)s."), { move });
  if (type === "restart" || type === "recall") return format(gettext("Now at move %(depth)s."), { depth: to });
  const card = step.turned ? cards[step.from][before.state.layout.columns[step.from].down - 1] : null;
  return `${move}. ${turned(card)} ${to > from + 1 ? gettext("The game finishes automatically.") : ""}`.trim();
}

/** @param {import("../play/game.js").Playable} game */
export function initAnnouncer(game) {
  game.on("opened", () => announce(gettext("The cards are dealt.")));
  game.on("acted", ({ play, before, copy }) => announce(describe(play, before, copy)));
  // In an open daily, a card is named only when the server has turned it.
  game.on("changed", ({ copy, before }) => {
    const named = before && copy.cards.flat().filter((card) => !before.cards.flat().includes(card));
    if (named?.length) announce(named.map(turned).join(" "));
  });
}
