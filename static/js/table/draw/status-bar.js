/** The status bar: wins, moves, time, and the indicator of unsaved moves. */

import * as store from "../../shared/store.js";
import { byId, setAttribute, setText, showOnly } from "../../shared/dom.js";
import { hasUnsentSettings, onSettingsChange } from "../../shared/settings.js";
import { duration } from "../../shared/format.js";
import { unsavedActions } from "../play/game-copy.js";
import { isReachable, connection } from "../play/connection.js";
import { isStopped, syncErrors } from "../play/outbox.js";
import { isWon } from "../play/rules.js";
import { toast } from "./messages.js";

/** A save that takes less time than this is not worth showing. */
const SLOW_SAVE_MS = 1200;

/** @param {GameCopy[]} copies */
const hasConflict = (copies) => copies.some(({ rival }) => rival);

/** @param {GameCopy[]} copies */
function savedState(copies) {
  const isWaiting =
    copies.some((copy) => unsavedActions(copy).length || copy.rival || copy.inHand) || hasUnsentSettings();
  if (!isWaiting) return "saved";
  if (isReachable() && !isStopped() && !hasConflict(copies)) return "saving";
  return store.isDurable() ? "device" : "unsaved";
}

/** @param {GameCopy[]} copies */
function explanation(copies) {
  if (hasConflict(copies)) return gettext("Your moves are kept on this device until you choose which to keep.");
  return {
    saved: "",
    saving: gettext("What you did last is on its way to the site."),
    device: gettext("What you did last is kept on this device, and goes to the site as soon as it can. Play on."),
    unsaved: gettext("This browser cannot keep your latest moves. Please leave the page open until they are saved."),
  }[savedState(copies)];
}

/** @param {View} view @param {GameCopy[]} copies */
function isDailyWaiting(view, copies) {
  const date = store.get("player")?.daily;
  return !!date && view.daily !== date && !copies.some(({ facts, state }) => facts.daily === date && state.moves);
}

/**
 * Counts the wins that the server has stored, plus those that are still unsent.
 * @param {string} variant
 * @param {GameCopy[]} copies
 */
function winsIn(variant, copies) {
  const coming = copies.filter((copy) => unsavedActions(copy).length && isWon(copy.state.layout) && !copy.facts.repeat);
  return (store.get("player")?.wins[variant] ?? 0) + coming.filter(({ facts }) => facts.variant === variant).length;
}

/** @param {import("../play/game.js").Game} game */
export function initStatusBar(game) {
  const indicator = byId("saved");
  const showTime = () => setText("time", duration(game.seconds()));
  setInterval(showTime, 250);
  let timer = 0;
  let lastProgress = "";

  function showIndicator() {
    showOnly(indicator, indicator.dataset.state ?? "");
    indicator.hidden = false;
  }

  /** @param {string} state */
  function showState(state) {
    // Each answer from the server restarts the wait, because a quick player nearly always has a move on its way.
    const progress = `${state} ${game.copy()?.saved}`;
    if (progress === lastProgress) return;
    lastProgress = progress;
    clearTimeout(timer);
    setAttribute(indicator, "data-state", state);
    if (state === "saved") indicator.toggleAttribute("hidden", true);
    else if (state === "saving" && indicator.hidden) timer = setTimeout(showIndicator, SLOW_SAVE_MS);
    else showIndicator();
  }

  function show() {
    const view = game.view();
    const copies = store.copies();
    if (!view) return;
    showState(savedState(copies));
    setText("wins", winsIn(view.variant, copies));
    setText("moves", view.moves);
    document.body.classList.toggle("daily-waits", isDailyWaiting(view, copies));
  }

  // Every change to the game on the table is also a change to the device, so "changed" needs no listener of its own.
  store.onChange(show);
  game.on("opened", () => {
    show();
    showTime();
  });
  onSettingsChange(show);
  connection.addEventListener("reachable", show);
  syncErrors.addEventListener("refused", show);
  indicator.onclick = () => toast(explanation(store.copies()));
}
