/** Hint, Rewind and Auto Play, and the word that no move is left. */

import { request } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { remember, settings } from "../shared/settings.js";
import { fill } from "../shared/words.js";
import { loadOf, pilesOf } from "./cards.js";
import { keepClearOf, notify } from "./notice.js";

const SLOW_MS = 400;

/** @param {Layout} layout */
const faceDown = (layout) => layout.columns.reduce((sum, { down }) => sum + down, 0);

/**
 * @param {import("./game.js").Game} game
 * @param {import("./board.js").Board} board
 * @param {import("./dealer.js").Dealer} dealer
 */
export function wireHelp(game, board, dealer) {
  /** The hint on show, and the game and version it is for. @type {{intent: Intent, at: string} | undefined} */
  let shown;
  let [asking, stuckAt] = [false, ""];
  /** @param {View | undefined} view */
  const moment = (view) => `${view?.id}.${view?.version}`;
  const think = () => notify(gettext("Thinking…"), [], true);

  /** Says once what help costs in today's challenge, and returns whether it did. @param {() => void} proceed */
  function warned(proceed) {
    const view = game.view();
    if (!view?.daily || view.deal || view.assisted || settings.warnedOfHelpIn === view.id) return false;
    remember({ warnedOfHelpIn: view.id });
    notify(gettext("With help, a win still counts, but it ranks below every win made without."), [
      [gettext("Help me anyway"), proceed],
      [gettext("Not now"), () => {}],
    ]);
    return true;
  }

  /** @param {string} type */
  function askSolver(type) {
    if (warned(() => askSolver(type))) return;
    think();
    game.ask({ type });
  }

  /** @param {string} text @param {View} view */
  function offerWayBack(text, view) {
    /** @type {[string, () => void][]} */
    const back = [
      [gettext("Take me back to where I could still win"), () => askSolver("rewind")],
      [gettext("Undo"), () => game.ask({ type: "undo" })],
    ];
    notify(text, [...(view.can_undo ? back : []), [gettext("New Game"), dealer.choose]]);
  }

  /** @param {View} view @param {string} move @param {string} reason */
  function point(view, move, reason) {
    const [card, [pile]] = [move.slice(0, 2), pilesOf(view, move)];
    const intent = { type: "move", card, piles: [pile] };
    const [source, target] = [loadOf(view, card).map(board.card), board.end(pile, card[1])];
    shown = { intent, at: moment(view) };
    board.mark("hinted", source.slice(0, 1));
    board.mark("hinted-place", [target]);
    notify(reason, [[gettext("Play it"), () => game.ask(intent)]]);
    keepClearOf([source[0], target]);
    // So that Enter plays it.
    if (document.activeElement?.id !== "hint") source[0]?.focus({ preventScroll: true });
  }

  async function hint() {
    await game.settled();
    const view = game.view();
    if (asking || view?.status !== "playing" || warned(hint)) return;
    asking = true;
    const slow = setTimeout(think, SLOW_MS);
    const reply = await request("POST", `games/${view.id}/hint/`);
    clearTimeout(slow);
    asking = false;
    if (reply.error) return notify(reply.error.message);
    game.receive(reply.game);
    await game.settled();
    if (moment(game.view()) !== moment(view)) return;
    if (reply.move) point(view, reply.move, reply.reason);
    else offerWayBack(reply.reason, view);
  }

  function autoPlay() {
    const view = game.view();
    if (view?.status !== "playing") return;
    const count = faceDown(view);
    if (!count) return askSolver("autoplay");
    const text = ngettext(
      "Auto Play can finish the game once every card is face up. %(count)s card is still face down.",
      "Auto Play can finish the game once every card is face up. %(count)s cards are still face down.",
      count,
    );
    notify(fill(text, { count }));
  }

  byId("hint").onclick = hint;
  byId("auto").onclick = autoPlay;

  game.on("changed", (view) => {
    byId("hint").ariaDisabled = String(view.status === "won");
    byId("auto").classList.toggle("later", view.status === "won" || faceDown(view) > 0);
    if (shown && (shown.at !== moment(view) || game.busy())) {
      shown = undefined;
      board.mark("hinted", []);
      board.mark("hinted-place", []);
    }
  });
  game.on("answered", ({ action, answer, before }) => {
    if (action.type !== "rewind" || !answer.game || answer.error) return;
    const count = before.depth - answer.game.depth;
    const text = ngettext(
      "Back %(count)s move. You can win from here.",
      "Back %(count)s moves. You can win from here.",
      count,
    );
    notify(count ? fill(text, { count }) : gettext("You can still win from here."), [[gettext("Show me how"), hint]]);
  });
  game.on("idle", (view) => {
    if (view.status === "won" || view.legal.length || stuckAt === moment(view)) return;
    stuckAt = moment(view);
    offerWayBack(gettext("There are no moves left."), view);
  });

  return {
    /** While a hint is on show, a tap on its card follows it. @param {string} card */
    hintFor: (card) => (shown?.intent.card === card ? shown.intent : undefined),
  };
}
