/**
 * Works out where everything on the board goes, for a given size of felt. It uses no DOM. All lengths are in pixels.
 */

import { SUITS } from "../play/rules.js";

/** A card's height, as a multiple of its width. */
const CARD_SHAPE = 1.4;
/** The height of a card's index (its rank and suit), as a multiple of the card's width. */
const INDEX_HEIGHT = 0.4;
/** How much larger than that the index may be drawn, once the cards are as wide as seven columns allow. */
const LARGEST_INDEX = 1.6;

/** A strip is the part of a card that shows above the next one. This is the tallest that a finger needs. */
const WIDEST_STRIP = 44;
/** Rather than make strips tighter than this, a column lets the bottom of its last card run off the felt. */
const TIGHT_STRIP = 18;
/** A rank cannot be read in a tighter strip than this, so the felt scrolls instead. */
const TIGHTEST_STRIP = 14;
const TIGHTEST_FACE_DOWN = 3;
const LEAST_OF_LAST_CARD = 32;
/** On a wide felt, messages go under the foundations and need this much width. */
const NARROWEST_SIDE = 156;
/** Room below a board that scrolls, so that the scroll buttons hide no card at the end. */
const SCROLL_BUTTONS = 56;

/**
 * @typedef {{width: number, height: number, barHeight?: number, zoom?: number, leftHanded?: boolean}} Frame
 *   `barHeight` is given where the bar lies over the felt, above the foundations.
 * @typedef {{x: number, down: number[], up: number[], strip: number, downStrip: number, indexScale: number}} ColumnPlaces
 * @typedef {ReturnType<typeof arrange>} Geometry
 */

/**
 * All seven columns are always in view: only the height can run out.
 * @param {Layout} layout @param {Frame} frame
 * @param {ColumnPlaces[]} [before] where the cards were one move ago, in the same frame
 */
export function arrange(layout, frame, before) {
  const { width, height, zoom = 1 } = frame;
  const wide = width > height * 1.1;
  const margin = Math.max(4, Math.min(width, height) / 70);
  const across = width - margin;
  const widestPitch = wide ? Math.min(across / 9.3, (across - NARROWEST_SIDE) / 7) : across / 7;
  const usualWidth = Math.min(widestPitch / 1.07, height / (wide ? 5.7 : 7.2));
  const cardWidth = Math.floor(Math.min(widestPitch / 1.07, usualWidth * zoom));
  const cardHeight = cardWidth * CARD_SHAPE;
  const pitch = Math.min(widestPitch, cardWidth * 1.35);
  const { left, foundations, spare } = (wide ? besideColumns : aboveColumns)(frame, cardWidth, pitch, margin);
  const topFor = (/** @type {number} */ cards) => (wide ? margin : 2.5 * margin + cards * CARD_SHAPE);
  const top = topFor(cardWidth);

  // The index is its size at 100% times the zoom, so that larger cards can never have smaller ranks.
  const zoomed = (/** @type {number} */ size) => Math.min(size * zoom, cardWidth * INDEX_HEIGHT * LARGEST_INDEX);
  const usualIndex = Math.max(usualWidth * INDEX_HEIGHT, Math.min(usualWidth / 2, 25)); // small cards get larger ranks
  const columns = layout.columns.map((column, at) => {
    const usual = spread(column, height - topFor(usualWidth), usualWidth, TIGHTEST_STRIP);
    const index = Math.max(zoomed(Math.min(usual.strip, usualIndex)), TIGHTEST_STRIP);
    const { downStrip, strip } = spread(column, height - top, cardWidth, index);
    const old = before?.[at];
    if (old && keepsSpacing(old, column, strip, downStrip)) return { ...old, up: old.up.slice(0, column.up.length) };
    return {
      x: Math.round(left + at * pitch),
      down: Array.from({ length: column.down }, (_, row) => top + row * downStrip),
      up: column.up.map((_, row) => top + column.down * downStrip + row * strip),
      strip,
      downStrip,
      indexScale: index / (cardWidth * INDEX_HEIGHT),
    };
  });
  const lowest = Math.max(top, ...columns.map(({ up }) => up.at(-1) ?? 0));
  const fits = lowest + leastOfLastCard(cardWidth) <= height + 1;
  return {
    wide,
    cardWidth,
    cardHeight,
    top,
    columns,
    foundations,
    /** A part of the felt that no card ever lies on. */
    spare,
    /** The scale of the rank and suit on a card that nothing overlaps. */
    indexScale: zoomed(usualIndex) / (cardWidth * INDEX_HEIGHT),
    width,
    height: fits ? height : Math.ceil(lowest + cardHeight + (wide ? margin : SCROLL_BUTTONS)),
  };
}

/**
 * A column that has lost cards could spread out, but the player may already be aiming at its next card. So it stays as
 * it is for that move, and afterwards for as long as it is nearly as loose as it could be.
 * @param {ColumnPlaces} old @param {Column} column
 * @param {number} strip that it now has room for @param {number} downStrip likewise, for its face-down cards
 */
function keepsSpacing(old, { down, up }, strip, downStrip) {
  const lost = old.up.length - up.length;
  const isLoose = old.strip >= 0.75 * strip && (!down || old.downStrip >= 0.5 * downStrip);
  return old.down.length === down && lost >= 0 && (lost > 0 || isLoose);
}

/**
 * The foundations in a row at the top, as on a phone held upright. `left` is where the first column goes.
 * @param {Frame} frame @param {number} cardWidth @param {number} pitch @param {number} margin
 */
function aboveColumns({ width, leftHanded }, cardWidth, pitch, margin) {
  const left = (width - 6 * pitch - cardWidth) / 2;
  const foundations = bySuit((at) => ({ x: left + (leftHanded ? at : at + 3) * pitch, y: margin }));
  const spare = { x: left + (leftHanded ? 4 * pitch : 0), y: margin, width: 2 * pitch + cardWidth };
  return { left, foundations, spare: { ...spare, height: cardWidth * CARD_SHAPE } };
}

/**
 * The foundations two by two at one side, where they take no height from the columns and cannot be mistaken for one.
 * @param {Frame} frame @param {number} cardWidth @param {number} pitch @param {number} margin
 */
function besideColumns({ width, height, barHeight = 0, leftHanded }, cardWidth, pitch, margin) {
  const side = Math.min(width - margin - 7 * pitch, Math.max(3.4 * cardWidth, 1.3 * NARROWEST_SIDE));
  const start = (width - side - 7 * pitch) / 2;
  const sideLeft = leftHanded ? start + 7 * pitch : start;
  const [across, down] = [cardWidth + margin, cardWidth * CARD_SHAPE + margin];
  const first = { x: sideLeft + (side - across - cardWidth) / 2, y: barHeight + margin };
  const below = first.y + 2 * down;
  return {
    left: (leftHanded ? start : start + side) + (pitch - cardWidth) / 2,
    foundations: bySuit((at) => ({ x: first.x + (at % 2) * across, y: first.y + Math.floor(at / 2) * down })),
    spare: { x: sideLeft + 2, y: below, width: side - 4, height: height - below - margin },
  };
}

/**
 * The tallest empty space at the bottom of the felt that is as wide as this many columns.
 * @param {Geometry} geometry @param {number} count
 */
export function spaceBelow({ columns, cardWidth, cardHeight, top, height }, count) {
  const spaces = columns.slice(0, columns.length - count + 1).map(({ x }, first) => {
    const above = columns.slice(first, first + count);
    const bottom = Math.max(...above.map(({ up }) => up.at(-1) ?? top)) + cardHeight;
    return { x, width: above[count - 1].x + cardWidth - x, height: height - bottom };
  });
  return spaces.reduce((best, space) => (space.height > best.height ? space : best));
}

/** @param {(at: number) => Point} place @returns {Record<string, Point>} */
const bySuit = (place) => Object.fromEntries(SUITS.map((suit, at) => [suit, place(at)]));

/** @param {number} cardWidth */
const leastOfLastCard = (cardWidth) => Math.max(cardWidth * INDEX_HEIGHT, LEAST_OF_LAST_CARD);

/**
 * The strips of one column. As it grows, it first closes up its face-down cards, then its face-up cards, then gives up
 * the bottom of its last card, and then closes up further.
 * @param {Column} column @param {number} room @param {number} cardWidth @param {number} tightest
 */
function spread({ down, up }, room, cardWidth, tightest) {
  const overlaps = Math.max(up.length - 1, 1);
  const wholeCard = cardWidth * CARD_SHAPE + 2;
  const loosest = Math.max(cardWidth * INDEX_HEIGHT * 1.04, Math.min(WIDEST_STRIP, cardWidth * 0.85), tightest);
  const forFaceDown = (room - wholeCard - overlaps * loosest) / (down || 1);
  const downStrip = clamp(forFaceDown, TIGHTEST_FACE_DOWN, Math.max(cardWidth * 0.14, 14));
  const stripLeaving = (/** @type {number} */ lastCard) => (room - lastCard - down * downStrip) / overlaps;
  const strip = Math.max(stripLeaving(wholeCard), Math.min(stripLeaving(leastOfLastCard(cardWidth)), TIGHT_STRIP));
  return { downStrip, strip: clamp(strip, tightest, loosest) };
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
