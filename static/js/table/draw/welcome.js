/** What a first visit is told. */

import { owner } from "../../shared/api.js";
import { byId } from "../../shared/dom.js";
import { onSettings, remember, settings } from "../../shared/settings.js";
import { notify } from "./messages.js";

/** @param {import("../play/game.js").Game} game */
export function wireWelcome(game) {
  /** @type {Record<string, string>} */
  const rules = {
    alaska: gettext("Tap or drag any face-up card onto the next higher or lower card of its suit."),
    yukon: gettext("Tap or drag any face-up card onto the next higher card of the other colour."),
    russian: gettext("Tap or drag any face-up card onto the next higher card of its suit."),
  };
  // Before iOS 17.2, an app on the home screen starts without Safari's cookies, and so as a new player.
  const mayHavePlayed = navigator.standalone && !owner();

  function dismiss() {
    if (!settings.welcomed) remember({ welcomed: true });
    notify("welcome");
  }

  game.on("opened", ({ view }) => {
    const text = `${rules[view.variant]} ${gettext("Send every suit home, Ace to King.")}`;
    /** @type {Offer} */
    const learn =
      view.variant === "alaska"
        ? [gettext("Teach me, in a minute"), () => location.assign("/lesson/")]
        : [gettext("Read the rules"), () => location.assign("/rules/")];
    /** @type {Offer[]} */
    const offers = [learn, [gettext("Got it"), dismiss]];
    if (mayHavePlayed) offers.push([gettext("Played before? I have a code"), () => location.assign("/transfer/")]);
    notify("welcome", !settings.welcomed && text, offers);
  });
  game.on("acted", dismiss);
  onSettings(() => settings.welcomed && notify("welcome"));
  for (const id of ["hint", "new"]) byId(id).addEventListener("click", dismiss);
}
