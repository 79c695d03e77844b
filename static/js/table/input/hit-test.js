/**
 * Finds the card or pile under a press or a drop. It uses the cards' final positions, so animations do not affect it.
 */

import { UNKNOWN } from "../play/rules.js";

/** @typedef {import("../draw/layout.js").Geometry} Geometry */

/** A card that can move is at least this tall to a finger, however tight its strip. */
const FINGER_PX = 36;

/** @param {Geometry} geometry @param {Layout} layout @param {Point} point @returns {Spot | undefined} */
export function spotAt({ columns, foundations, cardWidth, cardHeight, top }, layout, { x, y }) {
  const isAcross = (/** @type {number} */ left) => x >= left - 2 && x <= left + cardWidth + 2;
  const isDown = (/** @type {number} */ cardTop) => y >= cardTop && y <= cardTop + cardHeight;
  const suit = Object.keys(foundations).find((each) => isAcross(foundations[each].x) && isDown(foundations[each].y));
  if (suit) return { pile: "F", suit };
  const pile = columns.findIndex((column) => isAcross(column.x));
  if (pile < 0 || y < top) return;
  const card = layout.columns[pile].up[columns[pile].up.findLastIndex(isDown)];
  return { pile, card: card === UNKNOWN ? undefined : card };
}

/**
 * Like `spotAt`, but for a finger. In a tight column, a near miss of a movable card counts as a hit, unless the card
 * under the finger can move too. The middle of every strip still belongs to its own card.
 * @param {Geometry} geometry @param {Layout} layout @param {Point} point @param {(card: string) => boolean} canMove
 */
export function spotNear(geometry, layout, point, canMove) {
  const exact = spotAt(geometry, layout, point);
  if (!exact || exact.pile === "F") return exact;
  const { strip } = geometry.columns[exact.pile];
  const reach = Math.max(0, Math.min((FINGER_PX - strip) / 2, strip / 2 - 2));
  const nearby = [-reach, reach].map((shift) => spotAt(geometry, layout, { x: point.x, y: point.y + shift }));
  return [exact, ...nearby].find((spot) => spot?.card && canMove(spot.card)) ?? exact;
}

/**
 * The piles that a card released here touches or nearly touches, nearest first. Any height in a column will do.
 * @param {Geometry} geometry @param {Point} corner the card's top left
 * @returns {Pile[]}
 */
export function pilesNear({ columns, foundations, cardWidth, cardHeight, top }, corner) {
  const away = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.max(Math.abs(corner.x - x) / cardWidth, Math.abs(corner.y - y) / cardHeight);
  /** @type {[Pile, number][]} */
  const distances = columns.map(({ x }, index) => [index, away(x, Math.max(top, corner.y))]);
  distances.push(["F", Math.min(...Object.values(foundations).map(({ x, y }) => away(x, y)))]);
  return distances
    .filter(([, distance]) => distance < 1.05)
    .sort((a, b) => a[1] - b[1])
    .map(([pile]) => pile);
}
