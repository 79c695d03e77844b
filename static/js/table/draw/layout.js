/** Where everything on the board goes, for a given window. Pure arithmetic. */

import { SUITS, UNKNOWN } from "../play/rules.js";

const CARD_SHAPE = 1.4;
/** The share of a card's width that its rank and suit take, measured down from its top. */
const INDEX_HEIGHT = 0.4;
/** How much larger than that a rank may be drawn, once cards are as wide as seven columns allow. */
const LARGEST_INDEX = 1.6;
/** In pixels. A finger cannot pick from a tighter strip, so the felt scrolls instead. */
const TIGHTEST_UP = 28;
const TIGHTEST_DOWN = 4;
const FINGER = 44;

/**
 * @typedef {{width: number, height: number, tallest?: number, zoom?: number, leftHanded?: boolean}} Frame
 *   `tallest` is the felt's height with no long message beside it: a message must not change the cards' size
 * @typedef {ReturnType<typeof arrange>} Geometry
 */

/** All seven columns are always in view: only the height can run out. @param {Layout} layout @param {Frame} frame */
export function arrange(layout, { width, height, tallest = height, zoom = 1, leftHanded = false }) {
  const wide = width > tallest * 1.1;
  const lanes = wide ? 8.2 : 7;
  const margin = Math.max(4, Math.min(width, tallest) / 60);
  const widest = (width - margin) / lanes / 1.07;
  const usualWidth = Math.min(widest, (tallest - 5 * margin) / 3.3 / CARD_SHAPE);
  const cardWidth = Math.floor(Math.min(widest, usualWidth * zoom));
  const cardHeight = cardWidth * CARD_SHAPE;
  const pitch = Math.min((width - margin) / lanes, cardWidth * 1.4);
  const laneX = (/** @type {number} */ lane) =>
    Math.round((width - pitch * lanes + pitch - cardWidth) / 2 + lane * pitch);
  const topFor = (/** @type {number} */ cards) => (wide ? margin : 2.5 * margin + cards * CARD_SHAPE);

  const top = topFor(cardWidth);
  const stacked = Math.min(cardHeight + margin, (height - 2 * margin - cardHeight) / 3);
  /** @type {Record<string, Point>} */
  const foundations = {};
  SUITS.forEach((suit, index) => {
    foundations[suit] = wide
      ? { x: laneX(leftHanded ? lanes - 1 : 0), y: margin + index * stacked }
      : { x: laneX(leftHanded ? index : index + 3), y: margin };
  });

  // A rank's size is its size at 100% times the zoom, so that zooming in can never shrink it.
  const zoomed = (/** @type {number} */ strip) => Math.min(strip * zoom, cardWidth * INDEX_HEIGHT * LARGEST_INDEX);
  const usualStrip = Math.max(usualWidth * INDEX_HEIGHT, Math.min(usualWidth / 2, 25)); // small cards get larger ranks
  const firstLane = wide && !leftHanded ? lanes - 7 : 0;
  const columns = layout.columns.map((column, index) => {
    const usual = spread(column, height - topFor(usualWidth), usualWidth, TIGHTEST_UP);
    const strip = zoomed(Math.min(usual.step, usualStrip));
    const { downStep, step } = spread(
      column,
      height - top,
      cardWidth,
      Math.max(strip, TIGHTEST_UP * Math.max(zoom, 1)),
    );
    return {
      x: laneX(firstLane + index),
      down: Array.from({ length: column.down }, (_, row) => top + row * downStep),
      up: column.up.map((_, row) => top + column.down * downStep + row * step),
      index: strip / (cardWidth * INDEX_HEIGHT),
    };
  });
  const [lowest, index] = [
    Math.max(...columns.map(({ up }) => up.at(-1) ?? 0)),
    zoomed(usualStrip) / (cardWidth * INDEX_HEIGHT),
  ];
  const fits = lowest + Math.max(zoomed(usualStrip), FINGER) <= height + 1;
  return {
    wide,
    cardWidth,
    cardHeight,
    top,
    columns,
    foundations,
    homeHeight: wide ? Math.min(cardHeight, stacked - 4) : cardHeight,
    index,
    width,
    height: fits ? height : Math.ceil(lowest + cardHeight + margin),
  };
}

/**
 * A long column gives up, in turn: the spread of its face-down cards, spare room between the others down to the least
 * step, and the foot of its last card.
 * @param {Column} column @param {number} room @param {number} cardWidth @param {number} least
 */
function spread({ down, up }, room, cardWidth, least) {
  const strip = cardWidth * INDEX_HEIGHT;
  const [overlaps, whole] = [Math.max(up.length - 1, 0), cardWidth * CARD_SHAPE + 4];
  const loosest = Math.max(strip * 1.04, Math.min(FINGER, cardWidth * 0.85), least);
  const downStep = clamp(
    (room - whole - overlaps * loosest) / (down || 1),
    TIGHTEST_DOWN,
    Math.max(cardWidth * 0.14, 14),
  );
  return { downStep, step: clamp((room - whole - down * downStep) / (overlaps || 1), least, loosest) };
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
