/**
 * Decides which taps on buttons, links and tick boxes count, on every page. A tap counts unless it is the second half
 * of a double tap. (table/input/pointer.js does the same for cards.)
 *
 * A control also accepts a tap that slips, or that comes while a thumb rests on the screen. A browser would ignore both.
 */
{
  const CONTROLS = "button, a[href], label, summary";
  /** Controls marked `data-repeats`, such as Undo, ignore only a finger that bounces on the glass. */
  const BOUNCE_MS = 80;
  const DOUBLE_CLICK_MS = 500;
  /** The first tap may have opened something under the finger, so even a slow second tap must not press that. */
  const SLOW_DOUBLE_TAP_MS = 700;
  /** Nobody can aim at a control within this time of its appearing. */
  const REACTION_MS = 500;
  const SLIP_PX = 24;
  /** If the browser has sent no click this long after a tap, it is not going to. */
  const CLICK_WAIT_MS = 80;

  /**
   * @typedef {{x: number, y: number, control: Element | null, until: number}} Press it is ignored if it ends before
   * `until`
   */
  /** @type {Map<number, Press>} */
  const presses = new Map();
  /** A press that the browser took for the start of a scroll, but that may only be a slip. @type {Press | undefined} */
  let scrolling;
  /**
   * The last accepted tap. If it was made on the previous page, it has no `control`.
   * @type {{x: number, y: number, time: number, control?: Element | null} | undefined}
   */
  let last;
  /** When each element was added or shown. @type {WeakMap<Node, number>} */
  const shownAt = new WeakMap();
  let clickTimer = 0;
  let swallowUntil = 0;

  /** Returns the time of an event, which on a busy page is well before it is handled. @param {Event} event */
  const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

  /** @param {EventTarget | null} target */
  const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

  /** @param {Node | null} node @returns {number} */
  const lastShown = (node) => (node ? Math.max(shownAt.get(node) ?? 0, lastShown(node.parentNode)) : 0);

  /** @param {Point} point @param {PointerEvent | Touch} at */
  const isNear = (point, at) => Math.hypot(at.clientX - point.x, at.clientY - point.y) <= SLIP_PX;

  /**
   * Returns the time until which this tap would count as the second half of a double tap.
   * @param {PointerEvent} event
   * @param {Element | null} control
   */
  const ignoredUntil = (event, control) => {
    if (!last) return 0;
    const repeats = control?.hasAttribute("data-repeats") && document.documentElement.dataset.steadyHands !== "true";
    if (control && control === last.control) return last.time + (repeats ? BOUNCE_MS : DOUBLE_CLICK_MS);
    const replaced = isNear(last, event) && controlOf(document.elementFromPoint(last.x, last.y)) !== last.control;
    return replaced ? Math.max(last.time + SLOW_DOUBLE_TAP_MS, lastShown(control) + REACTION_MS) : 0;
  };

  /** @param {PointerEvent} event */
  const pressed = (event) => {
    const control = controlOf(event.target);
    presses.set(event.pointerId, { x: event.clientX, y: event.clientY, control, until: ignoredUntil(event, control) });
    swallowUntil = 0;
    scrolling = undefined;
  };

  /** @param {Press} press @param {Event} event @param {PointerEvent | Touch} at */
  const finish = (press, event, at) => {
    const { control } = press;
    if (timeOf(event) < press.until) {
      swallowUntil = event.timeStamp + DOUBLE_CLICK_MS;
      // This is how the table learns that a tap on a card is to be ignored.
      if (event.type === "pointerup") event.preventDefault();
      return;
    }
    last = { x: at.clientX, y: at.clientY, time: timeOf(event), control };
    if (!(control instanceof HTMLElement) || !isNear(press, at)) return;
    const click = () => {
      control.click();
      swallowUntil = event.timeStamp + DOUBLE_CLICK_MS;
    };
    // The browser's own click comes a frame later, which a quick player would feel on the toolbar.
    if (control.closest(".tools")) click();
    else clickTimer = setTimeout(click, CLICK_WAIT_MS);
  };

  /** A finger that stays down through the whole of a later press is only resting there. @param {Press} ended */
  const forgetRestingFingers = (ended) => {
    for (const [id, press] of presses) {
      if (press === ended) return;
      presses.delete(id);
    }
  };

  /** @param {PointerEvent} event */
  const released = (event) => {
    const press = presses.get(event.pointerId);
    if (press) forgetRestingFingers(press);
    presses.delete(event.pointerId);
    if (press && event.button === 0) finish(press, event, event);
  };

  /** @param {PointerEvent} event */
  const cancelled = (event) => {
    scrolling = presses.get(event.pointerId);
    presses.delete(event.pointerId);
  };

  /** Once a browser starts to scroll, only touch events tell where the finger goes. @param {TouchEvent} event */
  const touched = (event) => {
    const press = scrolling;
    const [at] = event.changedTouches;
    const moving = event.type === "touchmove";
    const alone = event.touches.length === (moving ? 1 : 0);
    const slipped = press?.control && alone && isNear(press, at);
    if (!slipped || !moving) scrolling = undefined;
    if (slipped && event.type === "touchend") finish(press, event, at);
  };

  /** @param {MouseEvent} event */
  const clicked = (event) => {
    // The browser may choose a control beside the one pressed, so any click on a control ends the wait for one.
    if (controlOf(event.target)) clearTimeout(clickTimer);
    // A click whose `detail` is 0 comes from a key, a screen reader or a script, and is never suppressed.
    if (!event.detail || event.timeStamp > swallowUntil) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** @param {KeyboardEvent} event */
  const keyPressed = (event) => {
    last = undefined;
    // Holding Enter down must not press a button repeatedly.
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };

  /** The second half of a double tap on a link lands on the next page, which must know of the first half. */
  const saveLastTap = () => {
    try {
      sessionStorage.setItem("tap", JSON.stringify(last ? { ...last, control: undefined } : null));
    } catch {
      // Storage is blocked, so the next page starts with no last tap.
    }
  };

  const loadLastTap = () => {
    try {
      last = JSON.parse(sessionStorage.getItem("tap") ?? "null") ?? undefined;
    } catch {
      last = undefined;
    }
  };

  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
      for (const node of type === "attributes" ? [target] : addedNodes) shownAt.set(node, Date.now());
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["open", "hidden"] });

  addEventListener("pointerdown", pressed, true);
  addEventListener("pointerup", released, true);
  addEventListener("pointercancel", cancelled, true);
  for (const name of /** @type {const} */ (["touchmove", "touchend", "touchcancel"]))
    addEventListener(name, touched, { capture: true, passive: true });
  addEventListener("click", clicked, true);
  addEventListener("keydown", keyPressed, true);
  addEventListener("pagehide", saveLastTap);
  addEventListener("pageshow", ({ persisted }) => persisted && loadLastTap());
  loadLastTap();
}
