/**
 * What a tap is, on every page. The second of a double tap does nothing, wherever it lands: on the same thing, on what
 * the first one opened or uncovered, or on the next page. A button also takes a tap that slips, or comes while a thumb
 * rests on the glass, which a browser alone would ignore.
 */
{
  const [BOUNCE_MS, BOUNCE_PX, SLIP_PX, CLICK_MS] = [600, 48, 24, 80];
  /** A slow hand's second tap comes later, but on the very same spot. */
  const [SLOW_BOUNCE_MS, SLOW_BOUNCE_PX] = [1000, 16];
  const CONTROLS = "button, a[href], label, summary";
  /** @typedef {{x: number, y: number, bounced: boolean, slow: boolean, control: Element | null}} Press */
  /** @type {Map<number, Press>} */
  const presses = new Map();
  /** One that the browser took for a scroll, though it may yet be only a slip. @type {Press | undefined} */
  let taken;
  /** @type {{x: number, y: number, at: number, dragged?: boolean} | undefined} */
  let unstored;
  /** @type {Element | null} */
  let lastControl = null;
  let [swallowUntil, lateClick] = [0, 0];
  const loadedAt = Date.now();

  /** When it happened, not when a busy page came to hear of it. @param {Event} event */
  const momentOf = (event) => Date.now() - (performance.now() - event.timeStamp);

  /** @returns {typeof unstored} */
  const lastRelease = () => unstored ?? JSON.parse(sessionStorage.getItem("tap") ?? "null");

  /** Kept for the next page, too. @param {NonNullable<typeof unstored>} release */
  const note = (release) => {
    try {
      sessionStorage.setItem("tap", JSON.stringify(release));
    } catch {
      unstored = release;
    }
  };

  /** @param {PointerEvent} event */
  const pressed = (event) => {
    const [{ clientX: x, clientY: y, target }, last] = [event, lastRelease()];
    const control = target instanceof Element ? target.closest(CONTROLS) : null;
    const [away, gap] = last
      ? [Math.hypot(x - last.x, y - last.y), Math.abs(momentOf(event) - last.at)]
      : [0, Infinity];
    // Places on two pages cannot be compared: a phone scales a page only as it first paints it.
    const again = away < BOUNCE_PX || (!!control && control === lastControl) || (!!last && last.at < loadedAt);
    const quick = again && gap < (last?.dragged ? BOUNCE_MS / 2 : BOUNCE_MS);
    const slow =
      !quick &&
      !last?.dragged &&
      gap < SLOW_BOUNCE_MS &&
      away < SLOW_BOUNCE_PX &&
      !control?.hasAttribute("data-repeats");
    presses.set(event.pointerId, { x, y, control, bounced: quick || slow, slow });
    swallowUntil = 0;
    taken = undefined;
  };

  /** @param {Press} press @param {PointerEvent | Touch} at */
  const isNear = (press, at) => Math.hypot(at.clientX - press.x, at.clientY - press.y) <= SLIP_PX;

  /** @param {Press} press @param {Event} event @param {PointerEvent | Touch} at */
  const finish = (press, event, at) => {
    const [{ bounced, slow, control }, { clientX: x, clientY: y }] = [press, at];
    // Undo and the like are meant to be pressed again and again, so there one double tap does not lead to the next.
    // Nor does a slow one, or someone who meant it could never get through.
    if (!slow && !(bounced && control?.hasAttribute("data-repeats")))
      note({ x, y, at: momentOf(event), dragged: !isNear(press, at) });
    lastControl = control;
    if (bounced) {
      swallowUntil = event.timeStamp + BOUNCE_MS;
      if (event.type === "pointerup") event.preventDefault(); // which tells the table
    } else if (control instanceof HTMLElement && isNear(press, at))
      lateClick = setTimeout(() => {
        control.click();
        swallowUntil = event.timeStamp + BOUNCE_MS;
      }, CLICK_MS);
  };

  /** @param {PointerEvent} event */
  const released = (event) => {
    const press = presses.get(event.pointerId);
    presses.delete(event.pointerId);
    if (press && event.button === 0) finish(press, event, event);
  };

  /** @param {PointerEvent} event */
  const cancelled = (event) => {
    taken = presses.get(event.pointerId);
    presses.delete(event.pointerId);
  };

  /** Once a browser starts to scroll, only touch events tell where the finger goes. @param {TouchEvent} event */
  const followed = (event) => {
    const [press, [at], moving] = [taken, event.changedTouches, event.type === "touchmove"];
    const alone = event.touches.length === (moving ? 1 : 0);
    const slipped = press?.control && alone && isNear(press, at);
    if (!slipped || !moving) taken = undefined;
    if (slipped && event.type === "touchend") finish(press, event, at);
  };

  /** @param {MouseEvent} event */
  const clicked = (event) => {
    if (event.target instanceof Element && event.target.closest(CONTROLS)) clearTimeout(lateClick);
    // A click with no count comes from a key, a screen reader or a script.
    if (!event.detail || event.timeStamp > swallowUntil) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  try {
    lastRelease();
  } catch {
    unstored = { x: 0, y: 0, at: 0 };
  }
  addEventListener("pointerdown", pressed, true);
  addEventListener("pointerup", released, true);
  addEventListener("pointercancel", cancelled, true);
  for (const name of /** @type {const} */ (["touchmove", "touchend", "touchcancel"]))
    addEventListener(name, followed, { capture: true, passive: true });
  addEventListener("click", clicked, true);
  // A key held down by a slow hand is one press.
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}
