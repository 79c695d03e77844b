/**
 * The table's messages. They float over an area with no playable cards, so that showing one never moves a card. A toast
 * disappears after a few seconds. A notice has a name and optional buttons, and stays until it is removed.
 */

import { byId, element, setText } from "../../shared/dom.js";
import { afterFrame } from "../../shared/frame.js";
import { capitalise } from "../../shared/format.js";
import { spaceBelow } from "./layout.js";

const TOAST_MS = 10_000;
const SLOW_MS = 1500;
/** No message fits in a space that is narrower or shorter than this. */
const [FEWEST_COLUMNS, SHORTEST_PX] = [3, 40];
const GAP_PX = 8;
/**
 * The active notices by name. Only the newest is shown; removing it reveals the one before.
 * @type {Map<string, {text: string, buttons: NoticeButton[]}>}
 */
const notices = new Map();
const box = byId("messages");
let timer = 0;
let frame = 0;
/** @type {import("./layout.js").Geometry | undefined} */
let geometry;
/** @type {(() => void) | undefined} */
let onToastHidden;

/**
 * On a wide felt the style sheet puts messages under the foundations. On a tall one they go in the widest space below
 * the columns that holds them, or failing that over the bar and the foundations.
 * @param {import("./layout.js").Geometry} geometry
 */
function findRoom(geometry) {
  box.classList.toggle("raised", false);
  if (geometry.wide) return;
  for (let count = 7; count >= FEWEST_COLUMNS && geometry.height <= byId("felt").offsetHeight; count--) {
    const { x, width, height } = spaceBelow(geometry, count);
    if (height < SHORTEST_PX) continue;
    box.style.cssText = `--left: ${x}px; --right: ${geometry.width - x - width}px`;
    if (box.offsetHeight + GAP_PX <= height) return;
  }
  box.classList.add("raised");
}

function place() {
  const shown = !!(byId("remark").textContent || byId("notice").textContent);
  box.classList.toggle("shown", shown);
  cancelAnimationFrame(frame);
  // Measuring costs least just before a frame, which needs the layout anyway.
  if (shown) frame = requestAnimationFrame(() => geometry && findRoom(geometry));
}

/** @param {NoticeButton} offer @param {number} index */
function button([label, act], index) {
  const node = element("button", { type: "button", class: index ? "button" : "button primary" }, label);
  node.onclick = act;
  return node;
}

function showNotice() {
  const { text = "", buttons = [] } = [...notices.values()].at(-1) ?? {};
  const hadFocus = box.contains(document.activeElement);
  setText("notice", text);
  byId("offers").replaceChildren(...buttons.map(button));
  place();
  // The focused button has just been removed, so the focus moves to a new button or to the board.
  const next =
    hadFocus && (box.querySelector("button") ?? document.querySelector('#felt[tabindex], #board [tabindex="0"]'));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Shows a toast, or hides the current one if there is no text.
 * @param {() => void} [onHidden] called when the toast is hidden
 */
export function toast(text = "", onHidden) {
  clearTimeout(timer);
  onToastHidden?.();
  onToastHidden = onHidden;
  if (!text && !byId("remark").textContent) return;
  byId("remark").textContent = capitalise(text);
  if (text) timer = setTimeout(toast, TOAST_MS);
  place();
}

/**
 * Awaits a request, and shows a "still trying" message while it is slow.
 * @template T @param {Promise<T>} answer @param {(text: string) => void} showMessage
 */
export async function withSlowWarning(answer, showMessage = (text) => setNotice("slow", text)) {
  let told = false;
  const slow = setTimeout(() => {
    told = true;
    showMessage(gettext("This is taking longer than usual. You can keep playing."));
  }, SLOW_MS);
  const result = await answer;
  clearTimeout(slow);
  if (told) showMessage("");
  return result;
}

/**
 * Shows a notice, replacing any with the same name. With no text, it removes that notice.
 * @param {string} name
 * @param {string | false} [text]
 * @param {NoticeButton[]} buttons
 */
export function setNotice(name, text, buttons = []) {
  if (text ? notices.get(name)?.text === text : !notices.has(name)) return;
  notices.delete(name);
  if (text) notices.set(name, { text, buttons });
  // A notice often comes with a move, and must not delay the frame that shows the move.
  afterFrame(showNotice);
}

byId("board").addEventListener("drawn", (event) => {
  geometry = /** @type {CustomEvent} */ (event).detail.geometry;
  place();
});
// A toast may cover something that the player needs, so a tap dismisses it.
byId("remark").onclick = () => toast();
