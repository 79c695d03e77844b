/** Scrolls the felt when a column is too long for it, and shows that there is more. */

import { byId, wantsMotion } from "../../shared/dom.js";

const EDGE_PX = 36;
const PX_A_FRAME = 7;

/** @param {HTMLElement} felt */
export function createScroll(felt) {
  const up = byId("scroll-up");
  const down = byId("scroll-down");
  let extra = 0;
  let frame = 0;

  /** @param {number} distance */
  const glideBy = (distance) => felt.scrollBy({ top: distance, behavior: wantsMotion() ? "smooth" : "auto" });

  function showEnds() {
    const above = extra > 0 && felt.scrollTop > 1;
    const below = extra > 0 && felt.scrollTop < extra - 1;
    Object.assign(felt.dataset, { above, below });
    up.setAttribute("aria-disabled", String(!above));
    down.setAttribute("aria-disabled", String(!below));
  }

  up.onclick = () => glideBy(-0.6 * felt.clientHeight);
  down.onclick = () => glideBy(0.6 * felt.clientHeight);
  felt.addEventListener("scroll", showEnds);

  return {
    isNeeded: () => extra > 0,
    /** @param {number} overflow how much of the board does not fit */
    fit(overflow) {
      if (overflow === extra) return;
      extra = overflow;
      byId("scroll").hidden = extra <= 0;
      showEnds();
    },
    /** @param {number} distance */
    by: (distance) => felt.scrollBy(0, distance),
    /** Whether a point in the window is on the felt or just outside it. @param {Point} point */
    shows({ x, y }) {
      const { left, right, top, bottom } = felt.getBoundingClientRect();
      return x > left - EDGE_PX && x < right + EDGE_PX && y > top - EDGE_PX && y < bottom + EDGE_PX;
    },
    /**
     * Keeps scrolling while a drag is near the top or bottom edge. Call it with no `y` to stop.
     * @param {number} [y]
     * @param {() => void} [moved]
     */
    nearEdge(y, moved) {
      cancelAnimationFrame(frame);
      if (y === undefined || extra <= 0) return;
      const { top, bottom } = felt.getBoundingClientRect();
      const speed = PX_A_FRAME * (Number(y > bottom - EDGE_PX) - Number(y < top + EDGE_PX));
      const step = () => {
        felt.scrollBy(0, speed);
        moved?.();
        frame = requestAnimationFrame(step);
      };
      if (speed) frame = requestAnimationFrame(step);
    },
    /**
     * Scrolls the tops of these cards into view. If they do not all fit, the first has priority.
     * @param {(HTMLElement | undefined)[]} nodes
     */
    reveal(nodes) {
      const { top, bottom } = felt.getBoundingClientRect();
      let distance = 0;
      for (const node of [...nodes].reverse()) {
        const head = node ? node.getBoundingClientRect().top : top + distance + 4;
        distance = Math.min(head - top - 4, Math.max(distance, head + 1.5 * EDGE_PX - bottom));
      }
      glideBy(distance);
    },
  };
}
