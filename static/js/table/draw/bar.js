/** The bar's figures, and the sign that says whether the server has every move. */

import * as device from "../../shared/device.js";
import { byId, setText, showOnly } from "../../shared/dom.js";
import { hasUnsent, onSettings } from "../../shared/settings.js";
import { duration } from "../../shared/words.js";
import { unsaved } from "../play/copy.js";
import { isReachable, link } from "../play/link.js";
import { allSaved, isStopped, refusals } from "../play/outbox.js";
import { isWon } from "../play/rules.js";
import { say } from "./messages.js";

const isContested = () => device.copies().some(({ rival }) => rival);

function savedState() {
  if (allSaved() && !hasUnsent() && !device.copies().some(({ inHand }) => inHand)) return "saved";
  if (isReachable() && !isStopped() && !isContested()) return "saving";
  return device.isDurable() ? "device" : "unsaved";
}

function explanation() {
  if (isContested()) return gettext("Your moves are kept on this device until you choose which to keep.");
  return {
    saved: gettext("Every move is saved on the site."),
    saving: gettext("What you did last is on its way to the site."),
    device: gettext("What you did last is kept on this device, and goes to the site as soon as it can. Play on."),
    unsaved: gettext("This browser cannot keep your latest moves. Please leave the page open until they are saved."),
  }[savedState()];
}

/** @param {View} view */
function isDailyWaiting(view) {
  const date = device.get("player")?.daily;
  return (
    !!date && view.daily !== date && !device.copies().some(({ facts, state }) => facts.daily === date && state.moves)
  );
}

/** Wins that the server has counted, and those on their way to it. @param {string} variant */
function winsIn(variant) {
  const coming = device
    .copies()
    .filter((copy) => unsaved(copy).length && isWon(copy.state.layout) && !copy.facts.repeat);
  return (device.get("player")?.wins[variant] ?? 0) + coming.filter(({ facts }) => facts.variant === variant).length;
}

/** @param {import("../play/game.js").Game} game */
export function wireBar(game) {
  const sign = byId("saved");
  const showTime = () => setText("time", duration(game.seconds()));
  setInterval(showTime, 250);

  function show() {
    const view = game.view();
    sign.hidden = !view || savedState() === "saved";
    if (!view) return;
    sign.dataset.state = savedState();
    showOnly(sign, sign.dataset.state);
    showTime();
    setText("wins", winsIn(view.variant));
    setText("moves", view.moves);
    document.body.classList.toggle("daily-waits", isDailyWaiting(view));
  }

  game.on("changed", show);
  device.onChange(show);
  onSettings(show);
  link.addEventListener("reachable", show);
  refusals.addEventListener("refused", show);
  sign.onclick = () => say(explanation());
}
