/**
 * A finger hides the card that it presses in a tight column, so that card's rank and suit are shown above the finger.
 */

import { cardTopSvg } from "../../shared/card-svg.js";
import { element } from "../../shared/dom.js";
import { columnOf } from "../play/rules.js";

const TIGHT_STRIP_PX = 30;
/** A quick tap is over before this, and so shows nothing. */
const DELAY_MS = 130;
const WIDTH_PX = 84;
const ABOVE_PX = 76;

/** @param {import("./board.js").Board} board */
export function createMagnifier(board) {
  const node = element("div", { class: "magnifier", "aria-hidden": "true" });
  let timer = 0;

  /** @param {string} card */
  function draw(card) {
    const pile = columnOf(board.layout(), card);
    const { columns, cardWidth, width } = board.geometry();
    if (pile < 0 || columns[pile].strip >= TIGHT_STRIP_PX) return;
    const { x, up } = columns[pile];
    const origin = board.root.getBoundingClientRect();
    const left = origin.x + Math.max(0, Math.min(x + (cardWidth - WIDTH_PX) / 2, width - WIDTH_PX));
    const top = origin.y + up[board.layout().columns[pile].up.indexOf(card)] - ABOVE_PX;
    node.innerHTML = cardTopSvg(card);
    node.style.cssText = `width: ${WIDTH_PX}px; left: ${left}px; top: ${Math.max(top, 0)}px`;
    document.body.append(node);
  }

  return {
    /**
     * Magnifies a card after a short delay. Call it with no card to hide the magnifier.
     * @param {string | undefined} card
     */
    show(card) {
      clearTimeout(timer);
      node.remove();
      if (card) timer = setTimeout(draw, DELAY_MS, card);
    },
  };
}
