/** Draws a card from the parts in templates/parts/deck.svg. */

const [LEFT, MIDDLE, RIGHT] = [27, 50, 73];
const pairs = (/** @type {number[]} */ ...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (/** @type {number[]} */ ...rows) => rows.map((y) => [MIDDLE, y]);

/** Each rank's pip size and centres. @type {Record<string, [number, number[][]]>} */
const PIPS = {
  A: [3.2, singles(86)],
  2: [1.5, singles(64, 112)],
  3: [1.3, singles(58, 88, 118)],
  4: [1.35, pairs(63, 113)],
  5: [1.25, [...pairs(60, 116), ...singles(88)]],
  6: [1.2, pairs(58, 88, 118)],
  7: [1.1, [...pairs(58, 88, 118), ...singles(73)]],
  8: [1.1, [...pairs(58, 88, 118), ...singles(73, 103)]],
  9: [1, [...pairs(55, 77, 99, 121), ...singles(88)]],
  T: [1, [...pairs(55, 77, 99, 121), ...singles(66, 110)]],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) => `<use href="#suit-${suit}" transform="translate(${x} ${y}) scale(${size})"/>`;

/** @param {string} card */
const rankAndSuit = ([rank, suit]) =>
  `<g class="index ${rank === "T" ? "ten" : ""}"><use class="rank" href="#rank-${rank}" x="11" y="7.5"/></g>
    <g class="index suit">${pip(suit, 78, 20.5, 1.55)}</g>`;

/** The top of a card's face, with only its rank and suit. @param {string} card @returns {string} SVG */
export const cardTopSvg = (card) => `<svg class="face ${card[1]}" viewBox="0 0 100 42">${rankAndSuit(card)}</svg>`;

/** @param {string} card a name such as "9D" @returns {string} SVG */
export function cardFaceSvg([rank, suit]) {
  const [size, centres] = PIPS[rank] ?? [];
  const body = centres
    ? centres.map(([x, y]) => pip(suit, x, y, y > 90 ? -size : size)).join("")
    : `<use class="court" href="#court-${rank}"/>${pip(suit, 15, 51, 0.55)}${pip(suit, 85, 51, 0.55)}`;
  return `<svg class="face ${suit}" viewBox="0 0 100 140" aria-hidden="true">
    ${rankAndSuit(rank + suit)}<g class="picture">${body}</g></svg>`;
}

/** The mark on an empty foundation. @param {string} suit */
export const suitSvg = (suit) => `<svg viewBox="-10 -10 20 20" aria-hidden="true"><use href="#suit-${suit}"/></svg>`;
