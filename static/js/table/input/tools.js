/** Undo, Redo and Restart, the ways back, and the links that lead away from the table. */

import { leaveFor } from "../../shared/busy.js";
import { byId } from "../../shared/dom.js";
import * as device from "../../shared/device.js";
import { fill } from "../../shared/words.js";
import { notify, offerWay, say, waitFor } from "../draw/messages.js";
import { keyOf, withAction } from "../play/copy.js";
import { beginsWith, isWon, SLIP_MOVES } from "../play/rules.js";
import { isReachable } from "../play/link.js";
import { flush } from "../play/outbox.js";

/** Says so at once if the network is missing. Otherwise waits until the server has every move. @param {string} text */
export async function needsNetwork(text) {
  const ready = isReachable() && (await waitFor(flush()));
  if (!ready) say(text);
  return ready;
}

/** @param {import("../play/game.js").Game} game @param {import("../play/dealer.js").Dealer} dealer */
export function wireTools(game, dealer) {
  for (const type of ["undo", "redo", "recall"]) byId(type).onclick = () => game.ask({ type });

  // Only one line can be set aside, and one tap must not cost the one before.
  byId("restart").onclick = () => {
    const [copy, restart] = [game.copy(), { type: "restart" }];
    const [had = [], has] = [copy, copy && withAction(copy, restart)].map((each) => each?.state.kept);
    if (!has || had.length <= SLIP_MOVES || beginsWith(has, had)) return game.ask(restart);
    const text = gettext("Restart would keep these %(has)s moves for you, in place of your earlier %(had)s.");
    notify("restart", fill(text, { has: has.length, had: had.length }), [
      [gettext("Not now"), () => notify("restart")],
      [gettext("Restart anyway"), () => game.ask(restart)],
    ]);
  };
  game.on("changed", ({ copy, before }) => copy.state.version !== before?.state.version && notify("restart"));

  game.on("changed", ({ view }) => {
    // Not `disabled`, which would drop the keyboard's focus.
    const possible = { undo: view.can_undo, restart: view.can_undo, redo: view.can_redo };
    for (const [id, can] of Object.entries(possible)) byId(id).setAttribute("aria-disabled", String(!can));
    byId("recall").hidden = !view.kept;
    const label = ngettext("Back to my %(kept)s move", "Back to my %(kept)s moves", view.kept);
    offerWay("recall", view.kept > view.depth && [fill(label, view), () => game.ask({ type: "recall" })]);
  });
  game.on("acted", ({ play }) => say(play.type === "restart" ? gettext("Back at the start.") : ""));
  game.on("opened", () => say());

  /** The game left last stays on offer until it is finished, or the player has got further in this one. */
  function offerLastGame() {
    const view = game.view();
    const last = device.copies().findLast((copy) => keyOf(copy) !== view?.key && copy.state.moves);
    const worthIt = view?.status === "playing" && last && !isWon(last.state.layout) && last.state.moves > view.moves;
    offerWay("last game", worthIt && [gettext("Back to my last game"), () => dealer.goBack(keyOf(last))]);
  }
  device.onChange(offerLastGame);
  game.on("opened", offerLastGame);

  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-network]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    link.closest("dialog")?.close();
    if (!(await needsNetwork(gettext("That page needs the network, which is missing just now. You can play on here."))))
      return;
    const id = game.view()?.id;
    // A link to a page of this game names that page.
    if (!link.dataset.network) waitFor(leaveFor(link.href));
    else if (id) waitFor(leaveFor(`/games/${id}/${link.dataset.network}`));
    else say(gettext("There is nothing to replay until you have made a move."));
  });
}
