/** The win screen. */

import * as device from "../../shared/device.js";
import { byId, dialog, setText } from "../../shared/dom.js";
import { shareResult } from "../../shared/share.js";
import { duration, fill } from "../../shared/words.js";
import { celebrate } from "../draw/celebration.js";
import { unsaved } from "../play/copy.js";
import { ask, isReachable, link } from "../play/link.js";
import { aboutTheLine, aboutThePlayer, amongOthers, levelToTry } from "./praise.js";
import { labels } from "./this-deal.js";

/** @param {import("../play/game.js").Game} game @param {import("./new-game.js").NewGame} newGame */
export function wireWin(game, newGame) {
  const box = dialog("won");
  let told = "";

  /** @param {string} id @param {Order} order */
  function dealsAt(id, order) {
    byId(id).onclick = () => {
      box.close();
      newGame.deal(order);
    };
  }

  game.on("won", (view) => {
    setText("won-time", duration(view.seconds));
    setText("won-moves", view.moves);
    setText("won-help", view.assisted ? gettext("Won with help.") : gettext("Won without help."));
    byId("won-board").setAttribute("href", `/daily/${view.daily}/`);
    byId("won-daily").hidden = !view.daily;
    byId("share").onclick = () => shareResult(view.daily ?? "", view, byId("shared"));
    for (const id of ["shared", "move-up", "watch-shortest"]) byId(id).hidden = true;
    for (const id of ["won-yours", "won-shortest", "won-compared"]) setText(id, "");
    dealsAt("play-again", newGame.labelAnother(byId("play-again")));
    box.showModal();
    celebrate();
    told = "";
    tell();
  });
  game.on("opened", () => box.close());

  /** The figures mean something only once the server has this win. */
  function tell() {
    const [view, copy] = [game.view(), game.copy()];
    if (!box.open || !view || !copy || told) return;
    const isKept = unsaved(copy).length && !isReachable() && device.isDurable();
    const kept = gettext("This win is kept on your device, and goes to the site when it can be reached.");
    setText("won-compared", isKept ? kept : "");
    if (unsaved(copy).length) return;
    told = view.key;
    const isWanted = (/** @type {{error?: Refusal}} */ reply) => !reply.error && told === view.key;
    amongOthers(view).then((text) => isWanted({}) && setText("won-compared", text));
    ask("GET", `stats/me/?variant=${view.variant}`).then((record) => {
      if (!isWanted(record)) return;
      setText("won-yours", aboutThePlayer(view, record));
      const level = levelToTry(view, record);
      byId("move-up").hidden = !level;
      setText("move-up", level ? fill(gettext("Ready for more? Try %(level)s"), { level: labels[level] }) : "");
      dealsAt("move-up", { level, variant: view.variant });
    });
    ask("GET", `games/${view.id}/shortest/`).then((shortest) => {
      if (!isWanted(shortest)) return;
      setText("won-shortest", aboutTheLine(view, shortest.moves));
      byId("watch-shortest").hidden = !shortest.line || shortest.moves >= view.depth;
    });
  }
  game.on("changed", tell);
  link.addEventListener("reachable", tell);
}
