/** The status bar: wins, moves, time, and the indicator of unsaved moves. */

import * as device from "../../sync/device.js";
import { byId, setAttribute, setText, showOnly } from "../../shared/dom.js";
import { hasUnsentSettings, onSettingsChange } from "../../shared/settings.js";
import { duration } from "../../shared/format.js";
import { isSameDeal } from "../../sync/game-copy.js";
import { isReachable, connection } from "../../sync/connection.js";
import { isWon } from "../play/rules.js";
import { toast } from "./messages.js";

/** A save that takes less time than this is not worth showing. */
const SLOW_SAVE_MS = 1200;

/** "Saved" means that the server has confirmed everything. */
function savedState() {
  if (device.allSaved() && !hasUnsentSettings() && !device.player()?.toAnnounce) return "saved";
  if (isReachable() && !device.sendError()) return "saving";
  return device.isDurable() ? "device" : "unsaved";
}

function explanation() {
  return {
    saved: "",
    saving: gettext("Saving your latest moves."),
    device: gettext("Your moves are saved on this device, and will be uploaded when the connection is back."),
    unsaved: gettext("This browser cannot store your latest moves. Please keep the page open until they are saved."),
  }[savedState()];
}

/** @param {View} view @param {GameCopy[]} copies */
function isDailyWaiting(view, copies) {
  const date = device.player()?.daily;
  return !!date && view.daily !== date && !copies.some(({ facts, state }) => facts.daily === date && state.moves);
}

/**
 * Counts the wins that the server has stored, plus those that are still unsent.
 * @param {string} variant
 * @param {GameCopy[]} copies
 */
function winsIn(variant, copies) {
  const wins = copies.filter(({ facts, state }) => facts.variant === variant && isWon(state.layout));
  // A deal counts once, so a win is left out if the server, or an earlier game here, already has one of that deal.
  const unsent = wins.filter(
    ({ facts }, at) =>
      facts.status !== "won" &&
      !facts.repeat &&
      !wins.some((other, otherAt) => isSameDeal(other.facts, facts) && (other.facts.status === "won" || otherAt < at)),
  );
  return (device.player()?.wins[variant] ?? 0) + unsent.length;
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
    const progress = `${state} ${game.copy()?.sent}`;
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
    const copies = device.copies();
    if (!view) return;
    showState(savedState());
    setText("wins", winsIn(view.variant, copies));
    setText("moves", view.moves);
    document.body.classList.toggle("daily-waits", isDailyWaiting(view, copies));
  }

  // Every change to the game on the table is also a change to the device, so "changed" needs no listener of its own.
  device.onChange(show);
  game.on("opened", () => {
    show();
    showTime();
  });
  onSettingsChange(show);
  connection.addEventListener("reachable", show);
  indicator.onclick = () => toast(explanation());
}
