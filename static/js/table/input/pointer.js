/** Turns a mouse, finger or pen into taps and drops. */

import { columnOf, loadOf } from "../play/rules.js";
import { pilesNear, spotAt } from "../draw/layout.js";
import { put } from "../draw/motion.js";

const DRAG_FROM_PX = 8;
/** A press that ends this near its start is a tap by an unsteady hand. */
const SLIP_PX = 20;
/** A tap this soon after and this near the last is the same tap, bouncing. */
const BOUNCE_MS = 500;
const BOUNCE_PX = 16;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {import("../draw/board.js").Board} board @param {import("./hand.js").Hand} hand */
export function watchPointer(board, hand) {
  const { root, held } = board;
  /** @type {{id: number, start: Point, spot?: Spot, origin: DOMRect, corners?: Point[]} | undefined} */
  let press;
  let lastTap = { x: 0, y: 0, time: -Infinity };
  let releasedAt = -Infinity;

  /** @param {PointerEvent} event @param {DOMRect} origin */
  const pointOf = (event, origin) => ({ x: event.clientX - origin.x, y: event.clientY - origin.y });
  /** @param {Point} point */
  const spotOf = (point) => spotAt(board.geometry(), board.layout(), point);

  /** Where each card of the load rested. @param {string} card */
  function pickUp(card) {
    const load = loadOf(board.layout(), card);
    if (!load.length) return;
    const { x, up } = board.geometry().columns[columnOf(board.layout(), card)];
    for (const each of load) held.add(each);
    board.mark("held", load.map(board.card));
    hand.lift(card);
    return up.slice(-load.length).map((y) => ({ x, y }));
  }

  function letGo() {
    press = undefined;
    held.clear();
    hand.lift(undefined);
    hand.point(undefined);
  }

  /** @param {Spot | undefined} spot @param {Point} point @param {number} time */
  function tap(spot, point, time) {
    const bounced = time - lastTap.time < BOUNCE_MS && distance(point, lastTap) < BOUNCE_PX;
    lastTap = { ...point, time };
    if (!bounced) hand.tap(spot);
  }

  root.addEventListener("pointerdown", (event) => {
    // A screen reader's press has no size, and aims at a card's middle, which another card may cover.
    if (press || event.button !== 0 || event.width < 1) return;
    const origin = root.getBoundingClientRect();
    const start = pointOf(event, origin);
    press = { id: event.pointerId, start, origin, spot: spotOf(start) };
    root.setPointerCapture(event.pointerId);
    hand.point(press.spot?.card);
  });

  root.addEventListener("pointermove", (event) => {
    if (!press) return hand.point(spotOf(pointOf(event, root.getBoundingClientRect()))?.card);
    const { id, start, origin, spot } = press;
    if (event.pointerId !== id || !spot?.card) return;
    const point = pointOf(event, origin);
    if (distance(point, start) > DRAG_FROM_PX) press.corners ??= pickUp(spot.card);
    const cards = [...held];
    press.corners?.forEach(({ x, y }, index) => {
      const node = board.card(cards[index]);
      if (node) put(node, { x: x + point.x - start.x, y: y + point.y - start.y });
    });
  });

  root.addEventListener("pointerup", async (event) => {
    if (event.pointerId !== press?.id) return;
    const { start, origin, spot, corners } = press;
    const end = pointOf(event, origin);
    releasedAt = event.timeStamp;
    letGo();
    if (distance(end, start) <= SLIP_PX) tap(spot, start, event.timeStamp);
    else if (corners && spot?.card) {
      const near = pilesNear(board.geometry(), {
        x: corners[0].x + end.x - start.x,
        y: corners[0].y + end.y - start.y,
      });
      // Put back where it was, a card stays there.
      if (near.length && near[0] !== spot.pile)
        await hand.drop(
          spot.card,
          near.filter((pile) => pile !== spot.pile),
        );
    }
    if (corners) board.draw(board.layout());
  });

  root.addEventListener("pointercancel", (event) => {
    if (event.pointerId !== press?.id) return;
    letGo();
    board.draw(board.layout());
  });
  // A click that no press led to comes from a screen reader or voice control.
  root.addEventListener("click", (event) => {
    if (event.timeStamp - releasedAt > BOUNCE_MS) hand.tap(board.spotOf(event.target));
  });
  root.addEventListener("pointerleave", () => press || hand.point(undefined));
  // A long press is for looking at a card.
  root.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
