/** Recognises a double tap on the cards. Many people double-click out of habit, and mean one move. */

const DOUBLE_TAP_MS = 300;
const SLOW_DOUBLE_TAP_MS = 700;
/** How far apart the two halves of a double tap can be. Any further, and the second was aimed at another card. */
const SAME_SPOT_PX = { mouse: 5, touch: 12 };

/**
 * Whether a tap is the second half of a double tap. "Maybe" is for one that comes so late that it could also be a quick
 * player's tap on the card that the first one uncovered.
 * @param {Point & {time: number} | undefined} last the last tap that counted
 * @param {Point & {time: number}} tap
 * @param {boolean} byMouse
 * @returns {"yes" | "maybe" | "no"}
 */
export function isDoubleTap(last, tap, byMouse) {
  if (!last || Math.hypot(tap.x - last.x, tap.y - last.y) > SAME_SPOT_PX[byMouse ? "mouse" : "touch"]) return "no";
  const gap = tap.time - last.time;
  return gap < DOUBLE_TAP_MS ? "yes" : gap < SLOW_DOUBLE_TAP_MS ? "maybe" : "no";
}
