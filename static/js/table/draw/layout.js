/** Where everything on the board goes, for a given window. Pure arithmetic. */

import { SUITS, UNKNOWN } from "../play/rules.js";

const CARD_SHAPE = 1.4;
/** The share of a card's width that its rank and suit take, measured down from its top. */
const INDEX_HEIGHT = 0.4;
/** In pixels. Tighter than this cannot be read, so the felt scrolls instead. */
const TIGHTEST_UP = 12;
const TIGHTEST_DOWN = 3;
const FINGER = 32;

/**
 * @typedef {{width: number, height: number, zoom?: number, leftHanded?: boolean}} Frame
 * @typedef {{x: number, down: number[], up: number[], index: number}} ColumnPlace
 * @typedef {ReturnType<typeof arrange>} Geometry
 */

/** @param {Layout} layout @param {Frame} frame */
export function arrange(layout, { width, height, zoom = 1, leftHanded = false }) {
  const wide = width > height * 1.1;
  const lanes = wide ? 8.2 : 7;
  const margin = Math.max(4, Math.min(width, height) / 60);
  const fitted = Math.min((width - margin) / lanes / 1.07, (height - 5 * margin) / 4 / CARD_SHAPE);
  const cardWidth = Math.floor(fitted * zoom);
  const cardHeight = cardWidth * CARD_SHAPE;
  const pitch = Math.max(cardWidth * 1.07, Math.min((width - margin) / lanes, cardWidth * 1.4));
  const boardWidth = Math.max(width, Math.floor(pitch * lanes + margin));
  const laneX = (/** @type {number} */ lane) =>
    Math.round((boardWidth - pitch * lanes + pitch - cardWidth) / 2 + lane * pitch);

  const top = wide ? margin : 2.5 * margin + cardHeight;
  const stacked = Math.min(cardHeight + margin, (height - 2 * margin - cardHeight) / 3);
  /** @type {Record<string, Point>} */
  const foundations = {};
  SUITS.forEach((suit, index) => {
    foundations[suit] = wide
      ? { x: laneX(leftHanded ? lanes - 1 : 0), y: margin + index * stacked }
      : { x: laneX(leftHanded ? index : index + 3), y: margin };
  });
  const firstLane = wide && !leftHanded ? lanes - 7 : 0;
  const columns = layout.columns.map((column, index) => ({
    x: laneX(firstLane + index),
    ...spread(column, top, height - top - margin / 2, cardWidth),
  }));
  const lowest = Math.max(...columns.map(({ up }) => up.at(-1) ?? 0)) + Math.min(cardWidth * INDEX_HEIGHT, FINGER);
  return {
    wide,
    cardWidth,
    cardHeight,
    top,
    columns,
    foundations,
    width: boardWidth,
    height: Math.max(height, Math.floor(lowest)),
  };
}

/**
 * A long column gives up, in turn: the spread of its face-down cards, spare room between the others,
 * the foot of its last card, and the size of its ranks and suits.
 * @param {Column} column
 * @param {number} top
 * @param {number} room
 * @param {number} cardWidth
 */
function spread({ down, up }, top, room, cardWidth) {
  const strip = cardWidth * INDEX_HEIGHT;
  const [overlaps, cardHeight] = [Math.max(up.length - 1, 0), cardWidth * CARD_SHAPE];
  const loosest = Math.max(strip * 1.04, Math.min(FINGER, cardWidth * 0.68));
  const downStep = clamp(
    (room - cardHeight - overlaps * loosest) / (down || 1),
    TIGHTEST_DOWN,
    Math.max(cardWidth * 0.14, 9),
  );
  const stepShowing = (/** @type {number} */ last) => (room - last - down * downStep) / (overlaps || 1);
  const readable = Math.min(strip, 24);
  const step = clamp(
    Math.max(stepShowing(cardHeight), Math.min(readable, stepShowing(Math.min(strip, FINGER)))),
    TIGHTEST_UP,
    loosest,
  );
  return {
    down: Array.from({ length: down }, (_, row) => top + row * downStep),
    up: up.map((_, row) => top + down * downStep + row * step),
    index: Math.min(1, step / strip),
  };
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * What a point is on, going by where cards will rest, so that no animation can steal a tap.
 * @param {Geometry} geometry @param {Layout} layout @param {Point} point
 * @returns {Spot | undefined}
 */
export function spotAt({ columns, foundations, cardWidth, cardHeight, top }, layout, { x, y }) {
  const beside = (/** @type {number} */ left) => x >= left - 2 && x <= left + cardWidth + 2;
  if (Object.values(foundations).some((at) => beside(at.x) && y >= at.y && y <= at.y + cardHeight))
    return { pile: "F" };
  const pile = columns.findIndex((column) => beside(column.x));
  if (pile < 0 || y < top) return;
  const row = columns[pile].up.findLastIndex((cardTop) => y >= cardTop && y <= cardTop + cardHeight);
  const card = layout.columns[pile].up[row];
  return { pile, card: card === UNKNOWN ? undefined : card };
}

/**
 * The piles that a card let go here touches or nearly touches, nearest first. Any height in a column will do.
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
