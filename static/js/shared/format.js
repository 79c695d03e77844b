/** Names and figures in the player's language. */

/** @param {string} text @param {object} values */
export const format = (text, values) => interpolate(text, values, true);

/** Capitalises the first letter, because some languages write a card's name in lower case. @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} suit */
export function suitName(suit) {
  return { C: gettext("clubs"), D: gettext("diamonds"), H: gettext("hearts"), S: gettext("spades") }[suit];
}

/** @param {string} card */
export function cardName([rank, suit]) {
  const names = { A: gettext("Ace"), J: gettext("Jack"), Q: gettext("Queen"), K: gettext("King") };
  const named = Reflect.get(names, rank) ?? format(pgettext("rank", "%(number)s"), { number: rank.replace("T", "10") });
  return format(gettext("%(rank)s of %(suit)s"), { rank: named, suit: suitName(suit) });
}

/** @param {string} move @param {Pile} pile where it lands */
export function describeMove(move, pile) {
  const card = cardName(move.slice(0, 2));
  const target = move.slice(3);
  const number = Number(pile) + 1;
  if (target === "F") return format(gettext("%(card)s to its foundation"), { card });
  if (target === "E") return format(gettext("%(card)s to empty column %(number)s"), { card, number });
  return format(gettext("%(card)s onto %(base)s in column %(number)s"), { card, base: cardName(target), number });
}

/** @param {string} level */
export const emptyColumnRule = (level) =>
  level === "easy" ? gettext("Any card can fill an empty column.") : gettext("Only a King can fill an empty column.");

/** Formats seconds as 4:07 or 1:04:07. @param {number} seconds */
export function duration(seconds) {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(Math.floor(seconds % 60))}`;
}

/** @param {number} value @param {"decimal" | "percent"} style */
export const number = (value, style = "decimal") => value.toLocaleString(document.documentElement.lang, { style });

/** @param {string[]} names */
export const joinWithOr = (names) =>
  new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" }).format(names);

/** Returns the warning shown before the first help in a daily challenge that is still open. */
export const helpWarning = () => gettext("A win with help still counts, but it ranks below wins without help.");

/**
 * Formats a date as the server's pages do, such as "2 Jan 2027".
 * @param {string | number} when a day such as 2026-03-11, or a timestamp
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function formatDate(when, options) {
  const { lang } = document.documentElement;
  const date = new Date(typeof when === "string" ? `${when}T12:00` : when);
  // Plain "en" would put the month first.
  return date.toLocaleString(lang === "en" ? "en-GB" : lang, {
    day: "numeric",
    month: "short",
    year: "numeric",
    ...options,
  });
}
