/** New Game. */

import { byId, dialog, element, input, showOnly } from "../../shared/dom.js";
import { fill } from "../../shared/words.js";
import { say, waitFor } from "../draw/messages.js";
import { isReachable } from "../play/link.js";
import { reserved } from "../play/reserve.js";
import { kindOf, labels } from "./this-deal.js";

/** @typedef {ReturnType<typeof wireNewGame>} NewGame */

/**
 * The same game and level as this one. The player did not choose a daily's level, so their usual game follows it. A
 * numbered deal has no level, so the next deal keeps its variant and its rule for spaces.
 * @param {View} view
 * @param {Order} usual
 * @returns {Order}
 */
function orderLike({ source, variant, level }, usual) {
  if (source === "daily") return usual;
  if (source === "dealt" || level === "easy") return { variant, level };
  return { variant, level: usual.level === "easy" ? "normal" : usual.level };
}

/** @param {import("../play/game.js").Game} game @param {import("../play/dealer.js").Dealer} dealer */
export function wireNewGame(game, dealer) {
  const [box, form] = [dialog("new-game"), /** @type {HTMLFormElement} */ (byId("by-number"))];
  const levels = [...byId("levels").querySelectorAll("button")];
  const variants = [...byId("variants").querySelectorAll("input")];
  const variant = () => variants.find((each) => each.checked)?.value ?? "alaska";
  const fold = /** @type {HTMLDetailsElement} */ (byId("number-fold"));
  let dealing = false;

  /** @param {Order} order */
  const isInReserve = (order) => reserved(order).some((copy) => copy !== game.copy());

  /** What "Play another" deals. Offline, that may have to be the usual game, which is the one kept in reserve. */
  function nextOrder() {
    const [view, usual] = [game.view(), dealer.usual()];
    const order = view ? orderLike(view, usual) : usual;
    return !isReachable() && !isInReserve(order) && isInReserve(usual) ? usual : order;
  }

  /** Makes a button read "Play another" above what it will deal, and returns that order. @param {HTMLElement} button */
  function labelAnother(button, order = nextOrder()) {
    const id = `${button.id}-kind`;
    button.replaceChildren(gettext("Play another"), element("small", { id, "aria-hidden": "true" }, kindOf(order)));
    button.setAttribute("aria-describedby", id);
    return order;
  }

  /** Beside what was pressed. @param {string} id */
  const complainAt = (id) => (/** @type {string} */ message) => {
    for (const error of box.querySelectorAll(".error")) error.textContent = error.id === id ? message : "";
    if (message) byId(id).scrollIntoView({ block: "nearest" });
  };
  const offline = () =>
    isInReserve(dealer.usual())
      ? fill(gettext("That needs the network. Without it, you can have your usual game: %(variant)s, %(level)s."), {
          variant: labels[dealer.usual().variant ?? ""],
          level: labels[dealer.usual().level ?? ""],
        })
      : gettext("A new game needs the network now: you have had all the deals kept on this device.");

  /** @param {Order} order @param {(message: string) => void} tell */
  async function deal(order, tell) {
    if (dealing) return;
    if (!isReachable() && (order.deal || !isInReserve(order))) return tell(offline());
    dealing = true;
    const error = await waitFor(dealer.deal(order), tell);
    dealing = false;
    if (error) return tell(error.code === "unavailable" ? offline() : error.message);
    box.close();
  }

  /** The main button follows the game that is chosen below it. */
  function showVariant() {
    const order = labelAnother(byId("deal-again"), { ...nextOrder(), variant: variant() });
    byId("deal-again").onclick = () => deal(order, complainAt("level-error"));
    showOnly(box, variant());
  }

  byId("variants").onchange = showVariant;
  for (const button of levels)
    button.onclick = () => deal({ level: button.value, variant: variant() }, complainAt("level-error"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const level = new FormData(form).has("easy") ? "easy" : "classic";
    deal({ deal: input("deal-box").value, level, variant: variant(), as_typed: true }, complainAt("deal-error"));
  };

  fold.ontoggle = () => fold.open && input("deal-box").focus();

  function choose() {
    complainAt("")("");
    form.reset();
    fold.open = false;
    for (const each of variants) each.checked = each.value === nextOrder().variant;
    showVariant();
    box.showModal();
  }
  byId("new").onclick = choose;

  return {
    choose,
    labelAnother,
    /** Deals without the dialog. @param {Order} order */
    deal: (order) => deal(order, say),
  };
}
