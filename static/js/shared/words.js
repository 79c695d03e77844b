/** Names and figures in the player's language. */

/** @param {string} text @param {object} values */
export const fill = (text, values) => interpolate(text, values, true);

/** For text that may begin with a card, whose name some languages start in lower case. @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} suit */
export function suitName(suit) {
  return { C: gettext("clubs"), D: gettext("diamonds"), H: gettext("hearts"), S: gettext("spades") }[suit];
}

/** @param {string} card */
export function cardName([rank, suit]) {
  const names = { A: gettext("Ace"), J: gettext("Jack"), Q: gettext("Queen"), K: gettext("King") };
  const named = Reflect.get(names, rank) ?? fill(pgettext("rank", "%(number)s"), { number: rank.replace("T", "10") });
  return fill(gettext("%(rank)s of %(suit)s"), { rank: named, suit: suitName(suit) });
}

/** @param {string} move @param {Pile} pile where it lands */
export function describeMove(move, pile) {
  const [card, target, number] = [cardName(move.slice(0, 2)), move.slice(3), Number(pile) + 1];
  if (target === "F") return fill(gettext("%(card)s to its foundation"), { card });
  if (target === "E") return fill(gettext("%(card)s to empty column %(number)s"), { card, number });
  return fill(gettext("%(card)s onto %(base)s in column %(number)s"), { card, base: cardName(target), number });
}

/** 4:07, or 1:04:07. @param {number} seconds */
export function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(Math.floor(seconds % 60))}`;
}

/** @param {number} value @param {"decimal" | "percent"} style */
export const number = (value, style = "decimal") => value.toLocaleString(document.documentElement.lang, { style });

/** @param {string[]} names */
export const either = (names) =>
  new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" }).format(names);

/** Said before the first help in an open daily. */
export const helpCosts = () => gettext("With help, a win still counts, but it ranks below every win made without.");

/** How far a member of a circle has got. @param {Rival} rival */
export function describeRival({ status, assisted, seconds, ...figures }) {
  const text = {
    won: assisted ? gettext("won in %(moves)s moves, with help") : gettext("won in %(moves)s moves"),
    playing: gettext("%(turned)s turned, %(home)s home"),
    given_up: gettext("%(turned)s turned, %(home)s home, has watched others"),
    not_started: gettext("not started"),
  }[status];
  return fill(text, figures);
}

/** @param {string} day as 2026-03-11 */
export const longDate = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
