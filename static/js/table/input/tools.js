/** Undo, Redo and Restart, and the links that lead away from the table. */

import { byId } from "../../shared/dom.js";
import { clearNotice, notify } from "../draw/notice.js";
import { isReachable } from "../play/link.js";
import { flush } from "../play/outbox.js";

/** Says so at once if the network is missing. Otherwise waits until the server has every move. @param {string} text */
export async function needsNetwork(text) {
  const ready = isReachable() && (await flush());
  if (!ready) notify(text);
  return ready;
}

/** @param {import("../play/game.js").Game} game */
export function wireTools(game) {
  for (const type of ["undo", "redo", "restart"]) byId(type).onclick = () => game.ask({ type });

  game.on("opened", clearNotice);
  game.on("changed", ({ view }) => {
    // Not `disabled`, which would drop the keyboard's focus.
    const possible = { undo: view.can_undo, restart: view.can_undo, redo: view.can_redo };
    for (const [id, can] of Object.entries(possible)) byId(id).setAttribute("aria-disabled", String(!can));
  });
  game.on("acted", ({ play, before }) => {
    if (play.type !== "restart") return clearNotice();
    notify(gettext("Back at the start."), [
      [gettext("Take that back"), () => game.ask({ type: "redo", steps: before.state.depth })],
    ]);
  });

  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-network]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    link.closest("dialog")?.close();
    if (!(await needsNetwork(gettext("That page needs the network, which is missing just now. You can play on here."))))
      return;
    const id = game.view()?.id;
    if (link.dataset.network !== "replay") location.assign(link.href);
    else if (id) location.assign(`/games/${id}/replay/`);
    else notify(gettext("There is nothing to replay until you have made a move."));
  });
}
