/**
 * What the table has to say. Messages float over a part of the table that has no playable cards, so that they take no
 * room and no card ever moves for them. A remark passes by itself; a notice stays for as long as it is true.
 */

import { byId, element, setText } from "../../shared/dom.js";
import { afterFrame } from "../../shared/frame.js";
import { sentence } from "../../shared/words.js";
import { spaceBelow } from "./layout.js";

const [REMARK_MS, SLOW_MS] = [10_000, 1500];
/** No message fits in a space that is narrower or shorter than this. */
const [FEWEST_COLUMNS, SHORTEST_PX] = [3, 40];
const GAP_PX = 8;
/** The latest is on show, and the one before comes back when it goes. @type {Map<string, {text: string, offers: Offer[]}>} */
const notices = new Map();
const box = byId("messages");
let [timer, frame] = [0, 0];
/** @type {import("./layout.js").Geometry | undefined} */
let geometry;
/** @type {(() => void) | undefined} */
let afterRemark;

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

/** @param {Offer} offer @param {number} index */
function button([label, act], index) {
  const node = element("button", { type: "button", class: index ? "button" : "button primary" }, label);
  node.onclick = act;
  return node;
}

function showNotice() {
  const { text = "", offers = [] } = [...notices.values()].at(-1) ?? {};
  const hadFocus = box.contains(document.activeElement);
  setText("notice", text);
  byId("offers").replaceChildren(...offers.map(button));
  place();
  // The button that had the focus has just gone.
  const next =
    hadFocus && (box.querySelector("button") ?? document.querySelector('#felt[tabindex], #board [tabindex="0"]'));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** A passing remark. With no text, it goes. @param {() => void} [gone] takes away what it points at */
export function say(text = "", gone) {
  clearTimeout(timer);
  afterRemark?.();
  afterRemark = gone;
  if (!text && !byId("remark").textContent) return;
  byId("remark").textContent = sentence(text);
  if (text) timer = setTimeout(say, REMARK_MS);
  place();
}

/**
 * Waits for the site. If it is slow to answer, the player is told, for as long as the wait lasts.
 * @template T @param {Promise<T>} answer @param {(text: string) => void} tell
 */
export async function waitFor(answer, tell = (text) => notify("slow", text)) {
  let told = false;
  const slow = setTimeout(() => {
    told = true;
    tell(gettext("The site has not answered yet. Still trying; you can play on meanwhile."));
  }, SLOW_MS);
  const result = await answer;
  clearTimeout(slow);
  if (told) tell("");
  return result;
}

/** Shows a notice, in place of any with the same name. With no text, it goes. @param {string} name @param {string | false} [text] @param {Offer[]} offers */
export function notify(name, text, offers = []) {
  if (text ? notices.get(name)?.text === text : !notices.has(name)) return;
  notices.delete(name);
  if (text) notices.set(name, { text, offers });
  // A notice often comes with a move, and must not delay the frame that shows the move.
  afterFrame(showNotice);
}

byId("board").addEventListener("drawn", (event) => {
  geometry = /** @type {CustomEvent} */ (event).detail.geometry;
  place();
});
// A remark may lie over something that the player wants, so a tap on it takes it away.
byId("remark").onclick = () => say();
