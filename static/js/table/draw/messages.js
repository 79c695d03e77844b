/** What the table has to say, in a place of its own beside the felt. No kind of message pushes out another. */

import { byId, element } from "../../shared/dom.js";
import { sentence } from "../../shared/words.js";

const [REMARK_MS, SLOW_MS] = [12_000, 1500];
/** The latest is on show, and the one before comes back when it goes. @type {Map<string, {text: string, offers: Offer[]}>} */
const notices = new Map();
/** @type {Map<string, Offer>} */
const ways = new Map();
let timer = 0;
/** @type {(() => void) | undefined} */
let afterRemark;

/** @param {Offer} offer @param {boolean} primary */
function button([label, act], primary) {
  const node = element("button", { type: "button", class: primary ? "button primary" : "button" }, label);
  node.onclick = act;
  return node;
}

function show() {
  const { text = "", offers = [] } = [...notices.values()].at(-1) ?? {};
  byId("notice").textContent = text;
  byId("offers").replaceChildren(
    ...offers.map((offer, index) => button(offer, !index)),
    ...[...ways].map(([name, [label]]) => button([label, () => ways.get(name)?.[1]()], false)),
  );
}

/** A passing remark. With no text, it goes. @param {() => void} [gone] takes away what it points at */
export function say(text = "", gone) {
  clearTimeout(timer);
  afterRemark?.();
  afterRemark = gone;
  if (text || byId("remark").hasChildNodes()) byId("remark").textContent = sentence(text);
  if (text) timer = setTimeout(say, REMARK_MS);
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

/** A notice stays for as long as it is true. With no text, it goes. @param {string} name @param {string | false} [text] @param {Offer[]} offers */
export function notify(name, text, offers = []) {
  if (text ? notices.get(name)?.text === text : !notices.has(name)) return;
  notices.delete(name);
  if (text) notices.set(name, { text, offers });
  show();
}

/** A way back stays on offer beside any notice. With none, it goes. @param {string} name @param {Offer | false} [offer] */
export function offerWay(name, offer) {
  const changed = ways.get(name)?.[0] !== (offer ? offer[0] : undefined);
  if (offer) ways.set(name, offer);
  else ways.delete(name);
  if (changed) show();
}
