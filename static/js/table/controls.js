/** The bar and the tools around the felt. */

import { byId } from "../shared/dom.js";
import { duration } from "../shared/words.js";
import { start } from "./first.js";
import { clearNotice, notify } from "./notice.js";

/** @param {import("./game.js").Game} game @param {import("./dealer.js").Dealer} dealer */
export function wireControls(game, dealer) {
  byId("new").onclick = dealer.choose;
  for (const type of ["undo", "redo", "restart"]) byId(type).onclick = () => game.ask({ type });

  const showTime = () => (byId("time").textContent = duration(game.seconds()));
  setInterval(showTime, 250);

  let unwon = false;
  game.on("opened", (view) => {
    clearNotice();
    unwon = view.status === "playing";
  });
  game.on("changed", (view) => {
    const { wins } = start;
    if (unwon && view.status === "won")
      [wins[view.variant], unwon] = [(wins[view.variant] ?? 0) + Number(!view.repeat), false];
    showTime();
    byId("wins").textContent = String(wins[view.variant] ?? 0);
    byId("moves").textContent = String(view.moves);
    // Not `disabled`, which would drop the keyboard's focus and a press made while an answer is on its way.
    byId("undo").ariaDisabled = byId("restart").ariaDisabled = String(!view.can_undo);
    byId("redo").ariaDisabled = String(!view.can_redo);
  });
  game.on("answered", ({ action, answer, before }) => {
    if (answer.error) notify(answer.error.message);
    else if (action.type !== "restart") clearNotice();
    else
      notify(gettext("Back at the start."), [
        [gettext("Take that back"), () => game.ask({ type: "redo", steps: before.depth })],
      ]);
  });
  game.on("reachable", (reachable) => (byId("offline").hidden = reachable));
}
