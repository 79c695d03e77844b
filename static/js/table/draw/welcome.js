/** The welcome notice for a first visit. */

import { ownerId } from "../../shared/api.js";
import { byId } from "../../shared/dom.js";
import { onSettingsChange, saveSettings, settings } from "../../shared/settings.js";
import { setNotice } from "./messages.js";

/** @param {import("../play/game.js").Game} game */
export function initWelcome(game) {
  /** @type {Record<string, string>} */
  const rules = {
    alaska: gettext("Tap or drag any face-up card onto the next higher or lower card of its suit."),
    yukon: gettext("Tap or drag any face-up card onto the next higher card of the opposite colour."),
    russian: gettext("Tap or drag any face-up card onto the next higher card of its suit."),
  };
  // Before iOS 17.2, an app on the home screen starts without Safari's cookies, and so as a new player.
  const mayHavePlayed = navigator.standalone && !ownerId();

  function dismiss() {
    if (!settings.welcomed) saveSettings({ welcomed: true });
    setNotice("welcome");
  }

  game.on("opened", ({ view }) => {
    const text = `${rules[view.variant]} ${gettext("To win, fill the four foundations from Ace to King.")}`;
    /** @type {NoticeButton} */
    const learn =
      view.variant === "alaska"
        ? [gettext("Learn to play"), () => location.assign("/lesson/")]
        : [gettext("Read the rules"), () => location.assign("/rules/")];
    /** @type {NoticeButton[]} */
    const buttons = [learn, [gettext("Got it"), dismiss]];
    if (mayHavePlayed) buttons.push([gettext("I have a code"), () => location.assign("/transfer/")]);
    setNotice("welcome", !settings.welcomed && text, buttons);
  });
  game.on("acted", dismiss);
  // Someone who has played here needs no welcome, and it would hide the notice that explains the fresh start.
  game.on("forgotten", dismiss);
  onSettingsChange(() => settings.welcomed && setNotice("welcome"));
  for (const id of ["hint", "new"]) byId(id).addEventListener("click", dismiss);
}
