/** The whole game by keys. The board is one tab stop, and the arrows move a cursor within it. */

import { byId } from "../../shared/dom.js";
import { settings } from "../../shared/settings.js";

/** The button that each key presses. @type {Record<string, string>} */
const LETTERS = { u: "undo", r: "redo", h: "hint", a: "auto", n: "new", m: "list-moves", p: "pause", "?": "show-keys" };
const FOUNDATIONS = 7;

/** A key goes by its place where the layout has no Latin letter on it, or needs Shift for a digit. @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  const place = code.match(/^(?:Key|Digit)(.)$/)?.[1];
  return (place && !/^[a-z?]$/i.test(key) && (code.startsWith("Digit") || key > "~") ? place : key).toLowerCase();
}

/** @param {import("../draw/board.js").Board} board @param {import("./hand.js").Hand} hand */
export function watchKeyboard(board, hand) {
  const { root } = board;
  /** @type {HTMLElement | undefined} */
  let cursor;
  let [column, row] = [0, 0];

  /** @param {number} toColumn @param {number} toRow @param {boolean} focus */
  function goTo(toColumn, toRow, focus = true) {
    const stops = board.stops();
    column = (toColumn + stops.length) % stops.length;
    row = Math.max(0, Math.min(toRow, stops[column].length - 1));
    const next = stops[column][row];
    if (next !== cursor) {
      if (cursor) cursor.tabIndex = -1;
      cursor = next;
      cursor.tabIndex = 0;
    }
    if (focus && document.activeElement !== next) next.focus();
  }

  /** Follows a card to wherever it is now; if it has gone home, stays in its column. @param {EventTarget | null | undefined} node @param {boolean} focus */
  function follow(node, focus) {
    const stops = board.stops();
    const found = stops.findIndex((each) => each.some((stop) => stop === node));
    const wentHome = found === FOUNDATIONS && column !== FOUNDATIONS && node === cursor;
    if (found < 0 || wentHome) goTo(column, row, focus);
    else goTo(found, stops[found].indexOf(/** @type {HTMLElement} */ (node)), focus);
  }

  /** @param {number} index */
  function toPile(index) {
    goTo(index, Infinity);
    if (hand.picked()) hand.pickOrPlace(board.spotOf(cursor ?? null));
  }

  /** @param {string} key @returns {(() => void) | undefined} */
  function onBoard(key) {
    const spot = board.spotOf(cursor ?? null);
    const card = hand.picked() ?? spot?.card;
    if (/^[1-7]$/.test(key)) return () => toPile(Number(key) - 1);
    return {
      arrowleft: () => goTo(column - 1, Infinity),
      arrowright: () => goTo(column + 1, Infinity),
      arrowup: () => goTo(column, row - 1),
      arrowdown: () => goTo(column, row + 1),
      home: () => goTo(column, 0),
      end: () => goTo(column, Infinity),
      enter: () => hand.play(spot),
      " ": () => hand.pickOrPlace(spot),
      escape: () => hand.pickOrPlace(undefined),
      f: () => card && hand.drop(card, ["F"]),
    }[key];
  }

  /** @param {KeyboardEvent} event @param {string} key @returns {(() => void) | undefined} */
  function actionFor(event, key) {
    const press = (/** @type {string | undefined} */ id) => (id ? () => byId(id)?.click() : undefined);
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) return press({ z: event.shiftKey ? "redo" : "undo", y: "redo" }[key]);
    const letter = press(settings.letterKeys ? LETTERS[key] : "");
    if (root.contains(document.activeElement)) return onBoard(key) ?? letter;
    // From anywhere else, these lead onto the board.
    if (key.startsWith("arrow")) return () => goTo(column, row);
    return /^[1-7]$/.test(key) ? onBoard(key) : letter;
  }

  document.addEventListener("keydown", (event) => {
    const act = document.querySelector("dialog[open]") ? undefined : actionFor(event, nameOf(event));
    if (!act) return;
    event.preventDefault();
    // A key held down by a slow hand is one press.
    if (!event.repeat || event.key.startsWith("Arrow")) act();
  });
  root.addEventListener("drawn", (event) => follow(cursor, /** @type {CustomEvent} */ (event).detail.hadFocus));
  root.addEventListener("focusin", ({ target }) => {
    if (target !== cursor) follow(target, false);
    if (cursor?.matches(":focus-visible")) hand.point(board.spotOf(cursor)?.card);
  });
}
