/** Turns a mouse, fingers or a pen into taps, drops and scrolling. Only a short press that stays put is a tap. */

import { pilesNear, spotAt } from "../draw/layout.js";
import { put } from "../draw/motion.js";
import { columnOf, loadOf } from "../play/rules.js";

/** A press that never goes further than this from its start is a tap by an unsteady hand. */
const SLIP_PX = 24;
const DRAG_FROM_PX = 8;
/** A longer press is a look at the card, or a thumb at rest. */
const HOLD_MS = 1000;

/**
 * @typedef {object} Press
 * @property {Point} start on the board
 * @property {Point} from in the window
 * @property {Point} at in the window
 * @property {number} time
 * @property {Spot | undefined} spot
 * @property {"drag" | "scroll" | "cancelled"} [became] once it can no longer be a tap
 * @property {Point[]} [corners] where each card that it carries rested
 */

/** @param {import("../draw/board.js").Board} board @param {import("./hand.js").Hand} hand */
export function watchPointer(board, hand) {
  const { root, held, scroll } = board;
  /** Each finger has its own, so that one at rest is in nobody's way. @type {Map<number, Press>} */
  const presses = new Map();
  let releasedAt = Number.NEGATIVE_INFINITY;

  /** @param {Point} point in the window */
  function onBoard({ x, y }) {
    const origin = root.getBoundingClientRect();
    return { x: x - origin.x, y: y - origin.y };
  }
  /** @param {PointerEvent} event */
  const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

  /** @param {PointerEvent} event */
  function spotOf(event) {
    // A screen reader's press has no size, and aims at the middle of its card, which another may cover.
    const named = event.width < 1 && document.elementFromPoint(event.clientX, event.clientY) !== event.target;
    return named ? board.spotOf(event.target) : spotAt(board.geometry(), board.layout(), onBoard(pointOf(event)));
  }

  /** @param {Press} press @param {string} card */
  function pickUp(press, card) {
    const load = loadOf(board.layout(), card);
    if (!load.length) return;
    // A thumb that has crept along the glass gives way to a finger that means it.
    for (const other of presses.values()) if (other.corners) putDown(other, "cancelled");
    const { x, up } = board.geometry().columns[columnOf(board.layout(), card)];
    for (const each of load) held.add(each);
    board.mark("held", load.map(board.card));
    hand.lift(card);
    press.corners = up.slice(-load.length).map((y) => ({ x, y }));
  }

  /** @param {Press} press @returns {Point[]} where its cards are now */
  function carried({ corners = [], start, at }) {
    const point = onBoard(at);
    return corners.map(({ x, y }) => ({ x: x + point.x - start.x, y: y + point.y - start.y }));
  }

  /** @param {Press} press */
  function carry(press) {
    const cards = [...held].map(board.card);
    for (const [index, point] of carried(press).entries()) if (cards[index]) put(cards[index], point);
  }

  /** @param {Press} press @param {Press["became"]} became */
  function putDown(press, became) {
    press.became = became;
    if (!press.corners) return;
    press.corners = undefined;
    scroll.nearEdge();
    held.clear();
    hand.lift(undefined);
    board.draw(board.layout());
  }

  function cancelAll() {
    for (const press of presses.values()) putDown(press, "cancelled");
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const [at, spot] = [pointOf(event), spotOf(event)];
    presses.set(event.pointerId, { start: onBoard(at), from: at, at, time: event.timeStamp, spot });
    root.setPointerCapture(event.pointerId);
    hand.point(spot?.card);
  });

  root.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return hand.point(spotOf(event)?.card);
    if (event.buttons > 1) return cancelAll();
    const [last, at, card] = [press.at, pointOf(event), press.spot?.card];
    const [across, down] = [Math.abs(at.x - press.from.x), Math.abs(at.y - press.from.y)];
    const scrolls = scroll.isNeeded() && event.pointerType !== "mouse" && (!card || down > 2 * across);
    press.at = at;
    if (!press.became && Math.hypot(across, down) > SLIP_PX) {
      if (scrolls) putDown(press, "scroll");
      else press.became = "drag";
    }
    // A drag may set off downwards, and only then turn towards its column.
    if (press.became === "scroll" && card && across > Math.max(1.5 * down, 2 * SLIP_PX)) press.became = "drag";
    if (press.became === "scroll") return scroll.by(last.y - at.y);
    const lifts = press.became
      ? press.became === "drag"
      : !held.size && !scrolls && Math.hypot(across, down) > DRAG_FROM_PX;
    if (card && lifts && !press.corners) pickUp(press, card);
    if (!press.corners) return;
    carry(press);
    if (press.became) scroll.nearEdge(at.y, () => carry(press));
  });

  root.addEventListener("pointerup", async (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    presses.delete(event.pointerId);
    releasedAt = event.timeStamp;
    hand.point(undefined);
    const [{ spot, became }, [corner]] = [press, carried(press)];
    // taps.js cancels the second of a double tap.
    if (!became && event.timeStamp - press.time < HOLD_MS && !event.defaultPrevented) await hand.tap(spot);
    else if (
      became === "scroll" ? Math.abs(press.at.x - press.from.x) > 2 * SLIP_PX : !became && !event.defaultPrevented
    )
      hand.putBack(spot?.card);
    else if (became === "drag" && corner && spot?.card && scroll.shows(press.at)) {
      const near = pilesNear(board.geometry(), corner);
      // Put back where it was, a card stays there.
      if (near.length && near[0] !== spot.pile)
        await hand.drop(
          spot.card,
          near.filter((pile) => pile !== spot.pile),
        );
      else hand.putBack(spot.card);
    }
    putDown(press, became);
  });

  root.addEventListener("pointercancel", (event) => {
    const press = presses.get(event.pointerId);
    if (press) putDown(press, "cancelled");
    presses.delete(event.pointerId);
    hand.point(undefined);
  });
  // A click that no press led to comes from a screen reader or voice control.
  root.addEventListener(
    "click",
    (event) => event.timeStamp - releasedAt > HOLD_MS / 2 && hand.tap(board.spotOf(event.target)),
  );
  root.addEventListener("pointerleave", () => presses.size || hand.point(undefined));
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", ({ key }) => key === "Escape" && cancelAll());
  for (const name of ["blur", "resize"]) addEventListener(name, cancelAll);
  // The felt takes every gesture for itself, so it must not trap someone who has zoomed the page in on it.
  visualViewport?.addEventListener("resize", () =>
    root.classList.toggle("pinched", (visualViewport?.scale ?? 1) > 1.01),
  );
}
