/** The cards' small animations. Their glide from place to place is a transition in table.css. */

import { wantsMotion } from "../../shared/dom.js";

const DEAL_MS = 260;

/** @param {Point} point */
export const translation = ({ x, y }) => `translate(${Math.round(x)}px, ${Math.round(y)}px)`;

/** @param {HTMLElement} node @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
function animate(node, frames, timing) {
  if (!wantsMotion()) return;
  const animation = node.animate(frames, { easing: "ease-out", ...timing });
  // While a finished animation is still attached to a card, Chromium runs its transitions on the main thread.
  animation.onfinish = () => {
    animation.effect = null;
  };
}

/** @param {HTMLElement} node @param {Point} from @param {Point} to @param {number} delay */
export const dealOut = (node, from, to, delay) =>
  animate(node, { transform: [from, to].map(translation) }, { duration: DEAL_MS, delay, fill: "backwards" });

/** @param {HTMLElement} node @param {Point} at */
export const turn = (node, at) =>
  animate(node, { transform: [0, 1].map((width) => `${translation(at)} scaleX(${width})`) }, { duration: 160 });

/** @param {HTMLElement} node */
export const shake = (node) => animate(node, { translate: [0, -5, 5, -3, 0].map((x) => `${x}px`) }, { duration: 280 });
