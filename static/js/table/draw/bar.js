/** The bar's figures, and the sign that appears when the server lacks a move. */

import * as device from "../../shared/device.js";
import { byId, setAttribute, setText, showOnly } from "../../shared/dom.js";
import { hasUnsent, onSettings } from "../../shared/settings.js";
import { duration } from "../../shared/words.js";
import { unsaved } from "../play/copy.js";
import { isReachable, link } from "../play/link.js";
import { isStopped, refusals } from "../play/outbox.js";
import { isWon } from "../play/rules.js";
import { say } from "./messages.js";

/** A save that takes less time than this is not worth showing. */
const SLOW_SAVE_MS = 1200;

/** @param {Copy[]} copies */
const isContested = (copies) => copies.some(({ rival }) => rival);

/** @param {Copy[]} copies */
function savedState(copies) {
  const isWaiting = copies.some((copy) => unsaved(copy).length || copy.rival || copy.inHand) || hasUnsent();
  if (!isWaiting) return "saved";
  if (isReachable() && !isStopped() && !isContested(copies)) return "saving";
  return device.isDurable() ? "device" : "unsaved";
}

/** @param {Copy[]} copies */
function explanation(copies) {
  if (isContested(copies)) return gettext("Your moves are kept on this device until you choose which to keep.");
  return {
    saved: "",
    saving: gettext("What you did last is on its way to the site."),
    device: gettext("What you did last is kept on this device, and goes to the site as soon as it can. Play on."),
    unsaved: gettext("This browser cannot keep your latest moves. Please leave the page open until they are saved."),
  }[savedState(copies)];
}

/** @param {View} view @param {Copy[]} copies */
function isDailyWaiting(view, copies) {
  const date = device.get("player")?.daily;
  return !!date && view.daily !== date && !copies.some(({ facts, state }) => facts.daily === date && state.moves);
}

/** Wins that the server has counted, and those on their way to it. @param {string} variant @param {Copy[]} copies */
function winsIn(variant, copies) {
  const coming = copies.filter((copy) => unsaved(copy).length && isWon(copy.state.layout) && !copy.facts.repeat);
  return (device.get("player")?.wins[variant] ?? 0) + coming.filter(({ facts }) => facts.variant === variant).length;
}

/** @param {import("../play/game.js").Game} game */
export function wireBar(game) {
  const sign = byId("saved");
  const showTime = () => setText("time", duration(game.seconds()));
  setInterval(showTime, 250);
  let [timer, lastProgress] = [0, ""];

  function revealSign() {
    showOnly(sign, sign.dataset.state ?? "");
    sign.hidden = false;
  }

  /** @param {string} state */
  function showState(state) {
    // Each answer from the server restarts the wait, because a quick player nearly always has a move on its way.
    const progress = `${state} ${game.copy()?.saved}`;
    if (progress === lastProgress) return;
    lastProgress = progress;
    clearTimeout(timer);
    setAttribute(sign, "data-state", state);
    if (state === "saved") sign.toggleAttribute("hidden", true);
    else if (state === "saving" && sign.hidden) timer = setTimeout(revealSign, SLOW_SAVE_MS);
    else revealSign();
  }

  function show() {
    const [view, copies] = [game.view(), device.copies()];
    if (!view) return;
    showState(savedState(copies));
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
  onSettings(show);
  link.addEventListener("reachable", show);
  refusals.addEventListener("refused", show);
  sign.onclick = () => say(explanation(device.copies()));
}
