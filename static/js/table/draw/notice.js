/** One short message at the foot of the felt. Taps pass through it, except on its buttons. */

import { byId, element } from "../../shared/dom.js";

const SHOWN_MS = 7000;
let timer = 0;

export function clearNotice() {
  clearTimeout(timer);
  byId("notices").replaceChildren();
  byId("messages").classList.remove("high");
}

/** Moves the message to the head of the felt if it would hide one of these. @param {(HTMLElement | undefined)[]} nodes */
export function keepClearOf(nodes) {
  const { top } = byId("messages").getBoundingClientRect();
  const hides = nodes.some((node) => node && node.getBoundingClientRect().top + node.offsetWidth / 2 > top);
  byId("messages").classList.toggle("high", hides);
}

/** @param {string} text @param {Offer[]} offers */
function notice(text, offers) {
  const buttons = offers.map(([label, act], index) => {
    const button = element("button", { type: "button", class: index ? "button" : "button primary" }, label);
    button.onclick = act;
    return button;
  });
  const row = buttons.length ? [element("div", { class: "row" }, ...buttons)] : [];
  return element("div", { class: "notice" }, element("span", {}, text), ...row);
}

/** One that offers something stays until the player acts. @param {string} text @param {Offer[]} offers @param {boolean} stays */
export function notify(text, offers = [], stays = offers.length > 0) {
  clearNotice();
  byId("notices").append(
    notice(
      text,
      offers.map(([label, act]) => [label, () => [clearNotice(), act()]]),
    ),
  );
  if (!stays) timer = setTimeout(clearNotice, SHOWN_MS);
}

/** A message that stays for as long as it is true. With no text, it goes. @param {string} name @param {string} [text] @param {Offer[]} offers */
export function standing(name, text, offers = []) {
  const old = byId("standing").querySelector(`[data-name="${name}"]`);
  if (old?.firstElementChild?.textContent === text) return;
  old?.remove();
  if (text) byId("standing").appendChild(notice(text, offers)).dataset.name = name;
}
