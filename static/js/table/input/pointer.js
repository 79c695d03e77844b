/** Turns a mouse, fingers or a pen into taps, holds, drops and scrolling. */

import { settings } from "../../shared/settings.js";
import { createMagnifier } from "../draw/magnifier.js";
import { columnOf, stackFrom } from "../play/rules.js";
import { pilesNear, spotAt, spotNear } from "./hit-test.js";
import { isDoubleTap } from "./double-tap.js";

/** A press that never goes further than this from its start is a tap by an unsteady hand. */
const SLIP_PX = 24;
const DRAG_FROM_PX = 8;
/** A longer press shows the card's neighbours and makes no move. It may also be a thumb at rest. */
const holdMs = () => (settings.steadyHands ? 2000 : 700);
/** A click this soon after a press belongs to that press. */
const CLICK_MS = 500;
/** A quick player clicks while the mouse is still moving. A drag this short that reaches no other pile is a click. */
const FLYING_CLICK_MS = 200;

/**
 * @typedef {object} Press
 * @property {Point} start on the board
 * @property {Point} from in the window
 * @property {Point} at in the window
 * @property {number} time
 * @property {Spot | undefined} spot
 * @property {number} holdTimer
 * @property {"drag" | "scroll" | "cancelled"} [became] once it can no longer be a tap
 * @property {Point[]} [corners] where each card that it carries rested
 */

/** @param {import("../draw/board.js").Board} board @param {import("./controller.js").Controller} controller */
export function initPointer(board, controller) {
  const { root, scroll } = board;
  const magnifier = createMagnifier(board);
  /** Each finger has its own press, so that a resting one does not block another. @type {Map<number, Press>} */
  const presses = new Map();
  /** @type {Point & {time: number} | undefined} */
  let lastTap;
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
    if (event.width < 1 && document.elementFromPoint(event.clientX, event.clientY) !== event.target)
      return board.spotOf(event.target);
    const find = event.pointerType === "mouse" ? spotAt : spotNear;
    return find(board.geometry(), board.layout(), onBoard(pointOf(event)), controller.canMove);
  }

  /**
   * Highlights the pressed card. Call it with no press to clear the highlight.
   * @param {Press} [press]
   * @param {boolean} [byFinger]
   */
  function showPressed(press, byFinger) {
    const card = press?.spot?.card;
    board.mark("pressed", card ? [board.card(card)] : []);
    magnifier.show(byFinger ? card : undefined);
  }

  /** @param {Press} press @param {string} card */
  function pickUp(press, card) {
    const stack = stackFrom(board.layout(), card);
    if (!stack.length) return;
    // Any other drag is cancelled, since it is probably a resting thumb that has slid a little.
    for (const other of presses.values()) if (other.corners) putDown(other, "cancelled");
    const { x, up } = board.geometry().columns[columnOf(board.layout(), card)];
    board.setDragged(stack);
    controller.lift(card);
    press.corners = up.slice(-stack.length).map((y) => ({ x, y }));
  }

  /** @param {Press} press @returns {Point[]} where its cards are now */
  function carried({ corners, start, at }) {
    if (!corners) return [];
    const point = onBoard(at);
    return corners.map(({ x, y }) => ({ x: x + point.x - start.x, y: y + point.y - start.y }));
  }

  /** @param {Press} press @param {Press["became"]} became */
  function putDown(press, became) {
    press.became = became;
    if (!press.corners) return;
    press.corners = undefined;
    scroll.nearEdge();
    controller.lift(undefined);
    board.setDragged([]);
  }

  function cancelAll() {
    for (const press of presses.values()) putDown(press, "cancelled");
    showPressed();
  }

  /** Removes and returns the press of a pointer that was released or cancelled. @param {PointerEvent} event */
  function endPress({ pointerId }) {
    const press = presses.get(pointerId);
    presses.delete(pointerId);
    clearTimeout(press?.holdTimer);
    showPressed();
    controller.point(undefined);
    return press;
  }

  /** @param {Press} press @param {PointerEvent} event */
  function tap({ spot, from }, event) {
    const thisTap = { ...from, time: event.timeStamp };
    const double = isDoubleTap(lastTap, thisTap, event.pointerType === "mouse");
    // taps.js cancels the event when the first half of the double tap was on a button that has since gone.
    if (event.defaultPrevented || double === "yes" || (double === "maybe" && !controller.canGoHome(spot?.card))) return;
    lastTap = thisTap;
    return controller.tap(spot);
  }

  /** @param {Press} press @param {PointerEvent} event */
  function drop(press, event) {
    const { spot } = press;
    const [corner] = carried(press);
    if (!spot?.card || !corner) return;
    const near = scroll.shows(press.at) ? pilesNear(board.geometry(), corner) : [];
    if (near.length && near[0] !== spot.pile) {
      // The finger may bounce as it lets go, and must not then play the card that it has just put down.
      lastTap = event.pointerType === "mouse" ? undefined : { ...press.at, time: event.timeStamp };
      return controller.drop(
        spot.card,
        near.filter((pile) => pile !== spot.pile),
      );
    }
    const wasClick = event.pointerType === "mouse" && event.timeStamp - press.time < FLYING_CLICK_MS;
    return wasClick ? tap(press, event) : controller.putBack(spot.card);
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const at = pointOf(event);
    const spot = spotOf(event);
    const holdTimer = setTimeout(() => press.became || controller.point(spot?.card), holdMs());
    /** @type {Press} */
    const press = { start: onBoard(at), from: at, at, time: event.timeStamp, spot, holdTimer };
    presses.set(event.pointerId, press);
    root.setPointerCapture(event.pointerId);
    showPressed(press, event.pointerType !== "mouse");
  });

  root.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return controller.point(spotOf(event)?.card);
    if (event.buttons > 1) return cancelAll();
    const last = press.at;
    const at = pointOf(event);
    const card = press.spot?.card;
    const [across, down] = [Math.abs(at.x - press.from.x), Math.abs(at.y - press.from.y)];
    const scrolls = scroll.isNeeded() && event.pointerType !== "mouse" && (!card || down > 2 * across);
    press.at = at;
    if (!press.became && Math.hypot(across, down) > SLIP_PX) {
      showPressed();
      if (scrolls) putDown(press, "scroll");
      else press.became = "drag";
    }
    // A drag may set off downwards, and only then turn towards its column.
    if (press.became === "scroll" && card && across > Math.max(1.5 * down, 2 * SLIP_PX)) press.became = "drag";
    if (press.became === "scroll") return scroll.by(last.y - at.y);
    const isAnotherDragging = [...presses.values()].some(({ corners }) => corners);
    const lifts = press.became
      ? press.became === "drag"
      : !isAnotherDragging && !scrolls && Math.hypot(across, down) > DRAG_FROM_PX;
    if (card && lifts && !press.corners) pickUp(press, card);
    if (!press.corners) return;
    board.moveDragged(carried(press));
    if (press.became) scroll.nearEdge(at.y, () => board.moveDragged(carried(press)));
  });

  root.addEventListener("pointerup", async (event) => {
    const press = endPress(event);
    if (!press) return;
    releasedAt = event.timeStamp;
    const { spot, became } = press;
    const wasHeld = !became && event.timeStamp - press.time >= holdMs();
    const strayedSideways = became === "scroll" && Math.abs(press.at.x - press.from.x) > 2 * SLIP_PX;
    if (wasHeld || strayedSideways) controller.putBack(spot?.card, wasHeld);
    else if (became === "drag") await drop(press, event);
    else if (!became) await tap(press, event);
    putDown(press, became);
  });

  root.addEventListener("pointercancel", (event) => {
    const press = endPress(event);
    if (press) putDown(press, "cancelled");
  });
  document.addEventListener("click", ({ target, timeStamp }) => {
    if (!(target instanceof Node && root.contains(target))) lastTap = undefined;
    // A click that no press led to comes from a screen reader or voice control.
    else if (timeStamp - releasedAt > CLICK_MS) controller.tap(board.spotOf(target));
  });
  root.addEventListener("pointerleave", () => presses.size || controller.point(undefined));
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", ({ key }) => {
    lastTap = undefined;
    if (key === "Escape") cancelAll();
  });
  for (const name of ["blur", "resize"]) addEventListener(name, cancelAll);
  // The board normally blocks touch gestures. It allows them while the page is pinch-zoomed, so that zooming out works.
  visualViewport?.addEventListener("resize", () =>
    root.classList.toggle("pinched", (visualViewport?.scale ?? 1) > 1.01),
  );
}
