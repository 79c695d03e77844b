/** The text about a game as a whole. */

import { element } from "../shared/dom.js";
import { format, number } from "../shared/format.js";
import { lead } from "./panel.js";

/** Turned cards that changed the chance by less than this in all are called neither lucky nor unlucky. */
const NOTABLE_LUCK = 0.15;

/**
 * The chance of every won game has risen to 100%, and only turned cards raise it. A winner is therefore called lucky
 * only for what the cards gave beyond that rise.
 * @param {Review} review
 */
function describeLuck({ card_luck: luck, luck: lostByLuck, chances, mistakes, game }) {
  if (game.status === "won") {
    if (luck < NOTABLE_LUCK) return gettext("You needed little or no luck.");
    return mistakes.length && luck - (1 - chances[0]) >= NOTABLE_LUCK
      ? gettext("You were lucky with the cards, which made up for some mistakes.")
      : gettext("You had some luck with the cards, as in most wins.");
  }
  if (lostByLuck) return ""; // The summary has already said where the bad luck was.
  if (luck >= NOTABLE_LUCK) return gettext("You were lucky with the cards.");
  if (luck <= -NOTABLE_LUCK) return gettext("You were unlucky with the cards.");
  return gettext("Your luck with the cards was average.");
}

/** @param {Review} review @param {string} others how other players did */
export function describeGame(review, others) {
  const { accuracy, mistakes, summary } = review;
  const terms = gettext(
    "The chance to win is how often the computer would win from here, without seeing the face-down cards. Accuracy rates your moves: 100% means no mistakes.",
  );
  return [
    accuracy !== null &&
      lead(format(gettext("Accuracy: %(accuracy)s"), { accuracy: number(accuracy / 100, "percent") })),
    summary,
    !mistakes.length && gettext("You made no big mistakes."),
    describeLuck(review),
    others,
    element("p", { class: "note" }, terms),
  ];
}
