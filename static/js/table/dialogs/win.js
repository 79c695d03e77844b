/** The win screen. */

import * as device from "../../sync/device.js";
import { byId, dialog, setText } from "../../shared/dom.js";
import { shareResult } from "../../shared/share.js";
import { duration, format } from "../../shared/format.js";
import { celebrate } from "../draw/celebration.js";
import { setNotice } from "../draw/messages.js";
import { unsavedActions } from "../../sync/game-copy.js";
import { trackedRequest, isReachable, connection } from "../../sync/connection.js";
import {
  describeShortestWin,
  describeAchievements,
  describeResult,
  compareWithOthers,
  levelToTry,
  resultMoves,
} from "./win-summary.js";
import { labels } from "./this-deal.js";

/** @param {import("../play/game.js").Game} game @param {import("./new-game.js").NewGame} newGame */
export function initWin(game, newGame) {
  const box = dialog("won");
  let statsShownFor = "";
  /** The daily's result as the server counts it, over all games of the deal. @type {DailyResult | undefined} */
  let dailyResult;

  byId("share").onclick = () => {
    const view = game.view();
    const copy = game.copy();
    if (!view?.daily || !copy) return;
    // A daily's number is known only once its day has closed, so a win that is still unsent by then will be late.
    const late = view.late || Boolean(view.deal && unsavedActions(copy).length);
    shareResult(view.daily, dailyResult ?? { ...view, late, moves: resultMoves(view) }, byId("shared"));
  };

  /** @param {string} id @param {DealOptions} options */
  function dealOnClick(id, options) {
    byId(id).onclick = () => {
      box.close();
      newGame.deal(options);
    };
  }

  game.on("won", (view) => {
    setText("won-time", duration(view.seconds));
    setText("won-moves", view.moves);
    byId("won-board").setAttribute("href", `/daily/${view.daily}/`);
    byId("won-daily").hidden = !view.daily;
    for (const id of ["shared", "move-up", "watch-shortest"]) byId(id).hidden = true;
    for (const id of ["won-yours", "won-shortest", "won-compared"]) setText(id, "");
    const next = newGame.nextOptions();
    newGame.labelAnother(byId("play-again"), next);
    dealOnClick("play-again", next);
    showResult(view);
    box.showModal();
    celebrate();
    statsShownFor = "";
    dailyResult = undefined;
    showStats();
  });
  game.on("opened", () => {
    box.close();
    setNotice("won");
  });
  // A stray tap can close the dialog, and would otherwise leave an empty table with no word about the win.
  box.addEventListener("close", () =>
    setNotice("won", game.view()?.status === "won" && gettext("You won!"), [
      [gettext("See result"), () => box.showModal()],
    ]),
  );

  /** Only the server knows of lateness and of help in other games, so this can change. @param {View} view */
  function showResult(view) {
    setText("won-help", view.assisted ? gettext("Won with help.") : gettext("Won without help."));
    setText("won-result", describeResult(view));
  }

  /** Fetches and shows the statistics once the server has stored this win, since they must include it. */
  function showStats() {
    const view = game.view();
    const copy = game.copy();
    if (!box.open || !view || !copy || statsShownFor) return;
    const isKept = unsavedActions(copy).length && !isReachable() && device.isDurable();
    const kept = gettext("This win is saved on your device, and will be uploaded when you are back online.");
    setText("won-compared", isKept ? kept : "");
    if (unsavedActions(copy).length) return;
    statsShownFor = view.key;
    const isWanted = (/** @type {{error?: ApiError}} */ reply) => !reply.error && statsShownFor === view.key;
    /** @type {ReturnType<typeof trackedRequest>} */
    const daily = view.daily ? trackedRequest("GET", `daily/${view.daily}/`) : Promise.resolve({});
    daily.then(async (leaderboard) => {
      if (isWanted(leaderboard))
        dailyResult = leaderboard.me?.result && { ...leaderboard.me.result, par: leaderboard.par };
      const par = leaderboard.par ? format(gettext("The computer won in %(par)s moves."), leaderboard) : "";
      // A circle's standings are live, so a count of other players that is read only once would come to contradict them.
      const inCircle = !view.daily && byId("won-circles").hasChildNodes();
      const text = inCircle ? "" : await compareWithOthers(view, leaderboard);
      if (isWanted({})) setText("won-compared", `${text} ${par}`.trim());
    });
    trackedRequest("GET", `stats/me/?variant=${view.variant}`).then((record) => {
      if (!isWanted(record)) return;
      setText("won-yours", describeAchievements(view, record));
      const level = levelToTry(view, record);
      byId("move-up").hidden = !level;
      setText("move-up", level ? format(gettext("Ready for more? Try %(level)s"), { level: labels[level] }) : "");
      dealOnClick("move-up", { level, variant: view.variant });
    });
    trackedRequest("GET", `games/${view.id}/shortest/`).then((shortest) => {
      if (!isWanted(shortest)) return;
      setText("won-shortest", describeShortestWin(view, shortest.moves));
      byId("watch-shortest").hidden = !shortest.line || shortest.moves >= view.depth;
    });
  }
  game.on("changed", ({ view }) => box.open && showResult(view));
  game.on("changed", showStats);
  connection.addEventListener("reachable", showStats);
}
