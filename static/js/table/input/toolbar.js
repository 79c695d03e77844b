/** Undo, Redo and Restart, the offers to return to earlier moves or the last game, and links that need the network. */

import { navigateTo } from "../../shared/request-button.js";
import { byId, setAttribute, setText } from "../../shared/dom.js";
import * as device from "../../sync/device.js";
import { format } from "../../shared/format.js";
import { setNotice, toast, withSlowWarning } from "../draw/messages.js";
import { keyOf } from "../../sync/game-copy.js";
import { isWon, SLIP_MOVES } from "../play/rules.js";
import { checkReachable, isReachable } from "../../sync/connection.js";
import { flush } from "../../sync/device.js";

const LAST_GAME_OFFER_MS = 10_000;

/**
 * Waits until the server has every move, and returns true. Otherwise it says why not, and returns false.
 * @param {string} text what to say if the network is the reason
 */
export async function ensureSynced(text) {
  const ready = await withSlowWarning(flush().then((sent) => sent && (isReachable() || checkReachable())));
  const error = device.sendError();
  if (!ready) toast(error && error.code !== "unavailable" ? error.message : text);
  return ready;
}

/**
 * Offers the moves that Restart set aside: in a notice near the start of the game, and always in the menu.
 * @param {import("../play/game.js").Game} game
 */
function offerRecall(game) {
  let kept = 0;
  let label = "";
  game.on("changed", ({ view }) => {
    if (view.kept !== kept) {
      kept = view.kept;
      label = format(ngettext("Restore %(kept)s move", "Restore %(kept)s moves", kept), { kept });
      setText("recall", label);
      byId("recall").hidden = !kept;
      // A notice with unchanged text is not drawn again, so its button would keep the old number.
      setNotice("recall");
    }
    const isNearStart = kept > view.depth && view.depth <= SLIP_MOVES;
    setNotice("recall", isNearStart && gettext("Game restarted. Moves and time keep counting."), [
      [label, () => game.dispatch({ type: "recall" })],
    ]);
  });
}

/**
 * Briefly offers the game that a new deal has replaced, in case the player did not mean to leave it.
 * @param {import("../play/game.js").Game} game
 * @param {import("../play/game-loader.js").GameLoader} loader
 */
function offerLastGame(game, loader) {
  let timer = 0;
  function withdraw() {
    clearTimeout(timer);
    setNotice("last game");
  }
  game.on("acted", withdraw);
  game.on("opened", ({ view, how }) => {
    withdraw();
    const last = device.copies().findLast((copy) => keyOf(copy) !== view.key && copy.state.moves);
    if (how !== "deal" || !last || isWon(last.state.layout)) return;
    setNotice("last game", gettext("Your last game is saved."), [
      [gettext("Back to my last game"), () => loader.resume(keyOf(last))],
    ]);
    timer = setTimeout(withdraw, LAST_GAME_OFFER_MS);
  });
}

/** @param {import("../play/game.js").Game} game @param {import("../play/game-loader.js").GameLoader} loader */
export function initToolbar(game, loader) {
  for (const type of ["undo", "redo", "restart", "recall"]) byId(type).onclick = () => game.dispatch({ type });

  game.on("changed", ({ view }) => {
    // These are not `disabled`, because that would drop the keyboard's focus.
    const possible = { undo: view.can_undo, restart: view.can_undo, redo: view.can_redo };
    for (const [id, can] of Object.entries(possible)) setAttribute(byId(id), "aria-disabled", !can);
  });
  game.on("acted", () => toast());
  game.on("opened", () => toast());
  offerRecall(game);
  offerLastGame(game, loader);

  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-network]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    link.closest("dialog")?.close();
    if (!(await ensureSynced(gettext("You need to be online to open that page. You can keep playing here.")))) return;
    const id = game.view()?.id;
    // A non-empty `data-network` is a path under the current game's URL, such as "replay/".
    if (!link.dataset.network) withSlowWarning(navigateTo(link.href));
    else if (id) withSlowWarning(navigateTo(`/games/${id}/${link.dataset.network}`));
    else toast(gettext("Make a move first. There is nothing to review yet."));
  });
}
