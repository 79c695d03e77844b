/** Undo, Redo and Restart, the ways back, and the links that lead away from the table. */

import { leaveFor } from "../../shared/busy.js";
import { byId, setAttribute, setText } from "../../shared/dom.js";
import * as device from "../../shared/device.js";
import { fill } from "../../shared/words.js";
import { notify, say, waitFor } from "../draw/messages.js";
import { keyOf, withAction } from "../play/copy.js";
import { beginsWith, isWon, SLIP_MOVES } from "../play/rules.js";
import { isReachable } from "../play/link.js";
import { flush } from "../play/outbox.js";

const LAST_GAME_OFFER_MS = 10_000;

/** Says so at once if the network is missing. Otherwise waits until the server has every move. @param {string} text */
export async function needsNetwork(text) {
  const ready = isReachable() && (await waitFor(flush()));
  if (!ready) say(text);
  return ready;
}

/**
 * Offers the moves that Restart set aside: in a notice near the start of the game, and always in the menu.
 * @param {import("../play/game.js").Game} game
 */
function offerRecall(game) {
  let [kept, label] = [0, ""];
  game.on("changed", ({ view }) => {
    if (view.kept !== kept) {
      kept = view.kept;
      label = fill(ngettext("Back to my %(kept)s move", "Back to my %(kept)s moves", kept), { kept });
      setText("recall", label);
      byId("recall").hidden = !kept;
      // A notice with unchanged text is not drawn again, so its button would keep the old number.
      notify("recall");
    }
    const isNearStart = kept > view.depth && view.depth <= SLIP_MOVES;
    notify("recall", isNearStart && gettext("Game restarted. Moves and time keep counting."), [
      [label, () => game.ask({ type: "recall" })],
    ]);
  });
}

/**
 * Briefly offers the game that a new deal has replaced, in case the player did not mean to leave it.
 * @param {import("../play/game.js").Game} game
 * @param {import("../play/dealer.js").Dealer} dealer
 */
function offerLastGame(game, dealer) {
  let timer = 0;
  function withdraw() {
    clearTimeout(timer);
    notify("last game");
  }
  game.on("acted", withdraw);
  game.on("opened", ({ view, how }) => {
    withdraw();
    const last = device.copies().findLast((copy) => keyOf(copy) !== view.key && copy.state.moves);
    if (how !== "deal" || !last || isWon(last.state.layout)) return;
    notify("last game", gettext("Your last game is kept."), [
      [gettext("Back to my last game"), () => dealer.goBack(keyOf(last))],
    ]);
    timer = setTimeout(withdraw, LAST_GAME_OFFER_MS);
  });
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
    // These are not `disabled`, because that would drop the keyboard's focus.
    const possible = { undo: view.can_undo, restart: view.can_undo, redo: view.can_redo };
    for (const [id, can] of Object.entries(possible)) setAttribute(byId(id), "aria-disabled", !can);
  });
  game.on("acted", () => say());
  game.on("opened", () => say());
  offerRecall(game);
  offerLastGame(game, dealer);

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
