/** Keyboard control. The board is one tab stop, and the arrow keys move a cursor within it. */

import { byId } from "../../shared/dom.js";
import { settings } from "../../shared/settings.js";

/** The button that each key presses. @type {Record<string, string>} */
const LETTERS = { u: "undo", r: "redo", h: "hint", a: "auto", n: "new", m: "list-moves", p: "pause", "?": "show-keys" };
const FOUNDATIONS_INDEX = 7;

/**
 * Returns a key's name. Its physical position is used on non-Latin layouts, and on those that need Shift for digits.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const place = code.match(/^(?:Key|Digit)(.)$/)?.[1];
  return (place && !/^[a-z?]$/i.test(key) && (code.startsWith("Digit") || key > "~") ? place : key).toLowerCase();
}

/** @param {import("../draw/board.js").Board} board @param {import("./controller.js").Controller} controller */
export function initKeyboard(board, controller) {
  const { root } = board;
  /** @type {HTMLElement | undefined} */
  let cursor;
  let [column, row] = [0, 0];

  /** @param {number} toColumn @param {number} toRow @param {boolean} focus */
  function goTo(toColumn, toRow, focus = true) {
    const stops = board.focusableElements();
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

  /**
   * Moves the cursor to an element's new position. If its card has gone to a foundation, the cursor stays in the
   * column.
   * @param {EventTarget | null | undefined} node
   * @param {boolean} focus
   */
  function follow(node, focus) {
    const stops = board.focusableElements();
    const foundColumn = stops.findIndex((each) => each.some((stop) => stop === node));
    const wentHome = foundColumn === FOUNDATIONS_INDEX && column !== FOUNDATIONS_INDEX && node === cursor;
    if (foundColumn < 0 || wentHome) goTo(column, row, focus);
    else goTo(foundColumn, stops[foundColumn].indexOf(/** @type {HTMLElement} */ (node)), focus);
  }

  /** @param {number} index */
  function toPile(index) {
    goTo(index, Infinity);
    if (controller.picked()) controller.pickOrPlace(board.spotOf(cursor ?? null));
  }

  /** @param {string} key @returns {(() => void) | undefined} */
  function onBoard(key) {
    const spot = board.spotOf(cursor ?? null);
    const card = controller.picked() ?? spot?.card;
    if (/^[1-7]$/.test(key)) return () => toPile(Number(key) - 1);
    return {
      arrowleft: () => goTo(column - 1, Infinity),
      arrowright: () => goTo(column + 1, Infinity),
      arrowup: () => goTo(column, row - 1),
      arrowdown: () => goTo(column, row + 1),
      home: () => goTo(column, 0),
      end: () => goTo(column, Infinity),
      enter: () => controller.play(spot),
      " ": () => controller.pickOrPlace(spot),
      escape: () => controller.pickOrPlace(undefined),
      f: () => card && controller.drop(card, ["F"]),
    }[key];
  }

  /** @param {KeyboardEvent} event @param {string} key @returns {(() => void) | undefined} */
  function actionFor(event, key) {
    const press = (/** @type {string | undefined} */ id) => (id ? () => byId(id)?.click() : undefined);
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) return press({ z: event.shiftKey ? "redo" : "undo", y: "redo" }[key]);
    const letter = press(settings.letterKeys ? LETTERS[key] : "");
    if (root.contains(document.activeElement)) return onBoard(key) ?? letter;
    // When the focus is outside the board, arrows and digits move it onto the board.
    if (key.startsWith("arrow")) return () => goTo(column, row);
    return /^[1-7]$/.test(key) ? onBoard(key) : letter;
  }

  document.addEventListener("keydown", (event) => {
    const act = document.querySelector("dialog[open]") ? undefined : actionFor(event, nameOf(event));
    if (!act) return;
    event.preventDefault();
    // Auto-repeat is ignored except for arrows, because some players hold keys down by accident.
    if (!event.repeat || event.key.startsWith("Arrow")) act();
  });
  root.addEventListener("drawn", (event) => follow(cursor, /** @type {CustomEvent} */ (event).detail.hadFocus));
  root.addEventListener("focusin", ({ target }) => {
    if (target !== cursor) follow(target, false);
    if (cursor?.matches(":focus-visible")) controller.point(board.spotOf(cursor)?.card);
  });
}
