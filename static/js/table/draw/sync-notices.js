/** Notices about sync: rejected moves, wins on another device, and cards that only the server can turn. */

import * as store from "../../shared/store.js";
import { format } from "../../shared/format.js";
import { isReachable, connection } from "../play/connection.js";
import { flush, syncErrors } from "../play/outbox.js";
import { UNKNOWN } from "../play/rules.js";
import { setNotice } from "./messages.js";

/** If the server names a turned card within this time, no waiting message is shown. */
const SLOW_MS = 700;

/** @param {SyncNotice} news */
function noticeText({ kind, message, about }) {
  const game = about?.daily ? gettext("the daily challenge") : format(gettext("deal %(deal)s"), { deal: about?.deal });
  const texts = {
    forgotten: gettext("The games on this device were deleted, or its cookies were cleared. Here is a fresh start."),
    wonElsewhere: gettext("You also won %(game)s on another device. That win stands, in place of the moves made here."),
    wonHere: gettext("Your win of %(game)s stands, in place of the moves made on another device."),
    refused: gettext("The site could not keep your latest moves in %(game)s. %(message)s"),
  };
  return format(Reflect.get(texts, kind), { game, message });
}

/** @param {import("../play/game.js").Game} game */
export function initSyncNotices(game) {
  // A notice stays in storage until it is dismissed, so that closing the page cannot lose it.
  const dismiss = () => store.update(["player"], (player) => [player && { ...player, news: player.news.slice(1) }]);
  function showOldestNotice() {
    const notice = game.view() && store.get("player")?.news[0];
    setNotice("news", notice && noticeText(notice), [[gettext("OK"), dismiss]]);
  }
  store.onChange(showOldestNotice);
  game.on("opened", showOldestNotice);

  syncErrors.addEventListener("refused", (event) => {
    const { code, message } = /** @type {CustomEvent} */ (event).detail;
    const text = gettext("Something went wrong on our side, so your latest moves are not saved on the site yet.");
    const retry = () => flush().then((sent) => sent && setNotice("stopped"));
    if (code !== "unauthenticated")
      setNotice("stopped", code === "cookies" ? message : text, [
        [gettext("Try again"), retry],
        [gettext("Not now"), () => setNotice("stopped")],
      ]);
  });
  game.on("changed", ({ copy }) => copy.saved === copy.state.version && setNotice("stopped"));

  let timer = 0;
  const isWaiting = () => game.view()?.columns.some(({ up }) => up[0] === UNKNOWN);
  const showWaiting = () =>
    setNotice(
      "waiting",
      gettext("Waiting for the site to turn the card. In today’s challenge, only the site knows it."),
      [[gettext("OK"), () => setNotice("waiting")]],
    );
  function watchWaiting() {
    clearTimeout(timer);
    if (!isWaiting()) setNotice("waiting");
    else if (isReachable()) timer = setTimeout(showWaiting, SLOW_MS);
    else showWaiting();
  }
  game.on("changed", watchWaiting);
  connection.addEventListener("reachable", watchWaiting);
}
