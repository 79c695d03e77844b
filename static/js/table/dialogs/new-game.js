/** The New Game dialog. */

import { byId, dialog, element, input, showOnly } from "../../shared/dom.js";
import { toast, withSlowWarning } from "../draw/messages.js";
import { isReachable } from "../../sync/connection.js";
import * as device from "../../sync/device.js";
import { variantAndLevel } from "./this-deal.js";

/** @typedef {ReturnType<typeof initNewGame>} NewGame */

/**
 * Returns the options for another game like this one. After a daily, those are the player's usual options. A deal
 * chosen by number has no level, so the player's usual level applies, unless it was played by Easy's rule.
 * @param {View} view
 * @param {DealOptions} usual
 * @returns {DealOptions}
 */
function optionsLike({ source, variant, level }, usual) {
  if (source === "daily") return usual;
  return { variant, level: source === "dealt" || level === "easy" ? level : usual.level };
}

/** @param {import("../play/game.js").Game} game @param {import("../play/game-loader.js").GameLoader} loader */
export function initNewGame(game, loader) {
  const box = dialog("new-game");
  const form = /** @type {HTMLFormElement} */ (byId("by-number"));
  const levels = [...byId("levels").querySelectorAll("button")];
  const variants = [...byId("variants").querySelectorAll("input")];
  const variant = () => variants.find((each) => each.checked)?.value ?? "alaska";
  const fold = /** @type {HTMLDetailsElement} */ (byId("number-fold"));
  let dealing = false;

  /** What "Play another" deals. Offline, that may have to be the usual game, which is the one kept in reserve. */
  function nextOptions() {
    const view = game.view();
    const usual = loader.usual();
    const options = view ? optionsLike(view, usual) : usual;
    return !isReachable() && !loader.canDealOffline(options) && loader.canDealOffline(usual) ? usual : options;
  }

  /** Makes a button read "Play another" above what it will deal. @param {HTMLElement} button @param {DealOptions} options */
  function labelAnother(button, options) {
    const id = `${button.id}-kind`;
    button.replaceChildren(
      gettext("Play another"),
      element("small", { id, "aria-hidden": "true" }, variantAndLevel(options)),
    );
    button.setAttribute("aria-describedby", id);
  }

  /**
   * Returns a function that shows an error in the element with this id, and clears the dialog's other errors.
   * @param {string} id
   */
  const showErrorAt = (id) => (/** @type {string} */ message) => {
    for (const error of box.querySelectorAll(".error")) error.textContent = error.id === id ? message : "";
    if (message) byId(id).scrollIntoView({ block: "nearest" });
  };
  /** @param {DealOptions} options @param {ApiError} error */
  function explain({ deal, variant }, { code, message }) {
    if (code !== "unavailable") return message;
    if (deal) return gettext("You need to be online to open a deal by its number.");
    // Until the reserve has been fetched, the device may not be able to deal Classic either.
    if (!loader.canDealOffline({ variant, level: "classic" })) return message;
    return gettext("There are no more offline deals at this level. Try another level. Classic is always available.");
  }

  /** @param {DealOptions} options @param {(message: string) => void} showMessage */
  async function deal(options, showMessage) {
    if (dealing) return;
    dealing = true;
    const error = await withSlowWarning(loader.deal(options), showMessage);
    dealing = false;
    if (error) return showMessage(explain(options, error));
    box.close();
  }

  /** Updates the "Play another" button and the descriptions to match the selected variant. */
  function showVariant() {
    const options = { ...nextOptions(), variant: variant() };
    labelAnother(byId("deal-again"), options);
    byId("deal-again").onclick = () => deal(options, showErrorAt("level-error"));
    showOnly(box, variant());
  }

  /**
   * Ticks the box for a number that the player last played on Easy, because under the other rule it would be another
   * deal in their record. Changing the box's default leaves it alone once the player has set it.
   */
  function suggestRule() {
    const number = input("deal-box").value.replace(/\D/g, "");
    const played = device.copies().filter(({ log, facts }) => log.length && facts.variant === variant());
    input("any-card").defaultChecked = played.findLast(({ facts }) => facts.deal === number)?.facts.level === "easy";
  }

  box.oninput = suggestRule;
  byId("variants").onchange = showVariant;
  for (const button of levels)
    button.onclick = () => deal({ level: button.value, variant: variant() }, showErrorAt("level-error"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const level = new FormData(form).has("easy") ? "easy" : "classic";
    deal({ deal: input("deal-box").value, level, variant: variant(), as_typed: true }, showErrorAt("deal-error"));
  };

  fold.ontoggle = () => fold.open && input("deal-box").focus();

  function openDialog() {
    showErrorAt("")("");
    form.reset();
    suggestRule();
    fold.open = false;
    for (const each of variants) each.checked = each.value === nextOptions().variant;
    showVariant();
    box.showModal();
  }
  byId("new").onclick = openDialog;

  return {
    choose: openDialog,
    nextOptions,
    labelAnother,
    /** Deals without the dialog. @param {DealOptions} options */
    deal: (options) => deal(options, toast),
  };
}
