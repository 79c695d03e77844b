/** New Game. */

import { byId, dialog, input, showOnly } from "../../shared/dom.js";
import { fill } from "../../shared/words.js";
import { say, waitFor } from "../draw/messages.js";
import { isReachable } from "../play/link.js";
import { reserved } from "../play/reserve.js";
import { labels } from "./this-deal.js";

/** @typedef {ReturnType<typeof wireNewGame>} NewGame */

/** @param {import("../play/game.js").Game} game @param {import("../play/dealer.js").Dealer} dealer */
export function wireNewGame(game, dealer) {
  const [box, form] = [dialog("new-game"), /** @type {HTMLFormElement} */ (byId("by-number"))];
  const levels = [...byId("levels").querySelectorAll("button")];
  const variants = [...byId("variants").querySelectorAll("input")];
  const variant = () => variants.find((each) => each.checked)?.value ?? "alaska";
  let dealing = false;

  /** Beside what was pressed. @param {string} id */
  const complainAt = (id) => (/** @type {string} */ message) => {
    for (const error of box.querySelectorAll(".error")) error.textContent = error.id === id ? message : "";
    if (message) byId(id).scrollIntoView({ block: "nearest" });
  };
  const offline = () =>
    reserved(dealer.usual()).some((copy) => copy !== game.copy())
      ? fill(gettext("That needs the network. Without it, you can have your usual game: %(variant)s, %(level)s."), {
          variant: labels[dealer.usual().variant ?? ""],
          level: labels[dealer.usual().level ?? ""],
        })
      : gettext("A new game needs the network now: you have had all the deals kept on this device.");

  /** @param {Order} order @param {(message: string) => void} tell */
  async function deal(order, tell) {
    if (dealing) return;
    if (!isReachable() && (order.deal || !reserved(order).some((copy) => copy !== game.copy()))) return tell(offline());
    dealing = true;
    const error = await waitFor(dealer.deal(order), tell);
    dealing = false;
    if (error) return tell(error.code === "unavailable" ? offline() : error.message);
    box.close();
  }

  byId("variants").onchange = () => showOnly(box, variant());
  for (const button of levels)
    button.onclick = () => deal({ level: button.value, variant: variant() }, complainAt("level-error"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const level = new FormData(form).has("easy") ? "easy" : "classic";
    deal({ deal: input("deal-box").value, level, variant: variant(), as_typed: true }, complainAt("deal-error"));
  };

  function choose() {
    const usual = dealer.usual();
    complainAt("")("");
    form.reset();
    for (const button of levels) button.setAttribute("aria-current", String(button.value === usual.level));
    for (const each of variants) each.checked = each.value === usual.variant;
    showOnly(box, variant());
    box.showModal();
    levels.find((button) => button.value === usual.level)?.focus();
  }
  byId("new").onclick = choose;

  return {
    choose,
    /** Another, by default at the level and variant that the player last chose. */
    again: (order = dealer.usual()) => deal(order, say),
  };
}
