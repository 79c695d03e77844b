/** Notices about sync: a game that went two ways, moves that were refused, and cards that only the server can turn. */

import * as device from "../../sync/device.js";
import { format } from "../../shared/format.js";
import { isReachable, connection } from "../../sync/connection.js";
import { dismissed } from "../../sync/transitions.js";
import { UNKNOWN } from "../play/rules.js";
import { setNotice } from "./messages.js";

/** If the server names a turned card within this time, no waiting message is shown. */
const SLOW_MS = 700;

/** @param {SyncNotice} notice */
function noticeText({ kind, message = "", about }) {
  const game = about.daily ? gettext("the daily challenge") : format(gettext("deal %(deal)s"), { deal: about.deal });
  const text =
    kind === "forked"
      ? gettext("You played %(game)s differently in two places. Both games are kept.")
      : gettext("Your latest moves in %(game)s could not be saved. %(message)s");
  return format(text, { game, message });
}

/** @param {import("../play/game.js").Game} game @param {import("../play/game-loader.js").GameLoader} loader */
export function initSyncNotices(game, loader) {
  let shownNotice = "";
  /** A notice stays in storage until it is dismissed, so that closing the page cannot lose it. */
  function showOldestNotice() {
    const notice = game.view() && device.player()?.notices[0];
    if (!notice) return setNotice(shownNotice);
    const dismiss = () => device.update((data) => dismissed(data, notice));
    function switchGame() {
      const other = game.view()?.key === notice?.key ? notice?.fork : notice?.key;
      dismiss();
      if (other && device.get().games[other]) loader.resume(other);
    }
    /** @type {NoticeButton[]} */
    const buttons = notice.kind === "forked" ? [[gettext("Open the other game"), switchGame]] : [];
    // The name changes with the notice, because two notices can have the same text but need their own buttons.
    const name = `sync ${notice.kind} ${notice.key}`;
    if (name !== shownNotice) setNotice(shownNotice);
    shownNotice = name;
    setNotice(name, noticeText(notice), [[gettext("OK"), dismiss], ...buttons]);
  }

  let hiddenError = "";
  function showSendError() {
    const { code = "", message = "" } = device.sendError() ?? {};
    const text = gettext("Something went wrong on our side. Your latest moves have not been uploaded yet.");
    const isFault = code && !["unavailable", "throttled", "unauthenticated"].includes(code) && !device.allSaved();
    if (!isFault) hiddenError = "";
    const hide = () => {
      hiddenError = code;
      setNotice("stopped");
    };
    const shown = !!isFault && code !== hiddenError && (code === "cookies" ? message : text);
    setNotice("stopped", shown, [[gettext("OK"), hide]]);
  }

  device.onChange(showOldestNotice);
  device.onChange(showSendError);
  game.on("opened", showOldestNotice);
  game.on("forgotten", ({ hadUnsentMoves }) => {
    const text = hadUnsentMoves
      ? gettext("Your cookies were cleared or your games were deleted. Some moves were not saved.")
      : gettext("Your cookies were cleared or your games were deleted, so you are starting as a new player.");
    setNotice("forgotten", text, [[gettext("OK"), () => setNotice("forgotten")]]);
  });

  let timer = 0;
  const isWaiting = () => game.view()?.columns.some(({ up }) => up[0] === UNKNOWN);
  const showWaiting = () =>
    setNotice(
      "waiting",
      gettext("Waiting for a connection. In today’s challenge, you must be online to turn over a card."),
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
