/** Tells the player what the server has made of their moves, where that is not simply "saved". */

import * as device from "../../shared/device.js";
import { fill } from "../../shared/words.js";
import { isReachable, link } from "../play/link.js";
import { flush, refusals } from "../play/outbox.js";
import { UNKNOWN } from "../play/rules.js";
import { notify } from "./messages.js";

/** A turned card that comes sooner than this needs no word. */
const SLOW_MS = 700;

/** @param {News} news */
function wording({ kind, message, about }) {
  const game = about?.daily ? gettext("the daily challenge") : fill(gettext("deal %(deal)s"), { deal: about?.deal });
  const texts = {
    forgotten: gettext("The games on this device were deleted, or its cookies were cleared. Here is a fresh start."),
    wonElsewhere: gettext("You also won %(game)s on another device. That win stands, in place of the moves made here."),
    wonHere: gettext("Your win of %(game)s stands, in place of the moves made on another device."),
    refused: gettext("The site could not keep your latest moves in %(game)s. %(message)s"),
  };
  return fill(Reflect.get(texts, kind), { game, message });
}

/** @param {import("../play/game.js").Game} game */
export function wireNews(game) {
  // It stays on the device until it has been read, so that closing the page cannot swallow it.
  const dismiss = () => device.change(["player"], (player) => [player && { ...player, news: player.news.slice(1) }]);
  function showNews() {
    const news = game.view() && device.get("player")?.news[0];
    notify("news", news && wording(news), [[gettext("OK"), dismiss]]);
  }
  device.onChange(showNews);
  game.on("opened", showNews);

  refusals.addEventListener("refused", (event) => {
    const { code, message } = /** @type {CustomEvent} */ (event).detail;
    const text = gettext("Something went wrong on our side, so your latest moves are not saved on the site yet.");
    const retry = () => flush().then((sent) => sent && notify("stopped"));
    if (code !== "unauthenticated")
      notify("stopped", code === "cookies" ? message : text, [
        [gettext("Try again"), retry],
        [gettext("Not now"), () => notify("stopped")],
      ]);
  });
  game.on("changed", ({ copy }) => copy.saved === copy.state.version && notify("stopped"));

  let timer = 0;
  const isWaiting = () => game.view()?.columns.some(({ up }) => up[0] === UNKNOWN);
  const sayWaiting = () =>
    notify("waiting", gettext("Waiting for the site to turn the card. In today’s challenge, only the site knows it."), [
      [gettext("OK"), () => notify("waiting")],
    ]);
  function watchWaiting() {
    clearTimeout(timer);
    if (!isWaiting()) notify("waiting");
    else if (isReachable()) timer = setTimeout(sayWaiting, SLOW_MS);
    else sayWaiting();
  }
  game.on("changed", watchWaiting);
  link.addEventListener("reachable", watchWaiting);
}
