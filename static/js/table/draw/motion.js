/** Moves elements by transforms alone. Each is at its new place at once; the animation only shows the way. */

import { wantsMotion } from "../../shared/dom.js";

const GLIDE_MS = 220;
/** @type {WeakMap<HTMLElement, {to: string, glide?: Animation}>} */
const places = new WeakMap();

/** @param {Point} point */
const translation = ({ x, y }) => `${Math.round(x)}px ${Math.round(y)}px`;

/** @param {HTMLElement} node @param {Point} point */
export function put(node, point) {
  const to = translation(point);
  if (places.get(node)?.to === to && !places.get(node)?.glide) return;
  places.get(node)?.glide?.cancel();
  places.set(node, { to });
  node.style.translate = to;
  node.classList.remove("flying");
}

/**
 * @param {HTMLElement} node
 * @param {Point} point
 * @param {{above?: boolean, delay?: number}} how `above` lifts it over the other cards on its way
 */
export function glide(node, point, { above = false, delay = 0 }) {
  const [place, to] = [places.get(node), translation(point)];
  if (place?.to === to) return;
  const from = place?.glide?.playState === "running" ? getComputedStyle(node).translate : place?.to;
  const flying = above || node.classList.contains("flying");
  put(node, point);
  if (!from || !wantsMotion()) return;
  const timing = { duration: GLIDE_MS, delay, easing: "cubic-bezier(.2,.7,.3,1)" };
  const animation = node.animate({ translate: [from, to] }, { ...timing, fill: "backwards" });
  places.set(node, { to, glide: animation });
  node.classList.toggle("flying", flying);
  animation.onfinish = () => node.classList.remove("flying");
}

/** @param {HTMLElement} node @param {string[]} transform @param {number} duration */
function gesture(node, transform, duration) {
  if (wantsMotion()) node.animate({ transform }, { duration, easing: "ease-out" });
}

/** @param {HTMLElement} node */
export const turn = (node) => gesture(node, ["scaleX(0)", "scaleX(1)"], 200);

/** @param {HTMLElement} node */
export const shake = (node) =>
  gesture(
    node,
    [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`),
    280,
  );
