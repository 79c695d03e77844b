/** Hint, Rewind and Auto Play, which the server works out, and the word that no move is left. */

import { byId } from "../../shared/dom.js";
import { local } from "../../shared/local.js";
import { fill } from "../../shared/words.js";
import { notify, say, waitFor } from "../draw/messages.js";
import { ask } from "../play/link.js";
import { faceDown, loadOf, pilesOf, UNKNOWN } from "../play/rules.js";
import { needsNetwork } from "./tools.js";

const SLOW_MS = 400;

/** @param {Shown | undefined} view */
const moment = (view) => `${view?.key} ${view?.version}`;

/**
 * @param {import("../play/game.js").Game} game
 * @param {import("../draw/board.js").Board} board
 * @param {import("../dialogs/new-game.js").NewGame} newGame
 * @param {import("../play/dealer.js").Dealer} dealer
 */
export function wireHelp(game, board, newGame, dealer) {
  /** @type {Intent | undefined} */
  let hinted;
  let [asking, advisedAt, waited] = [false, "", false];

  /** Advice is true of one position, and goes with it. @param {string} [text] @param {Offer[]} [offers] */
  function advise(text, offers) {
    if (hinted) for (const name of ["hinted", "hinted-place"]) board.mark(name, []);
    [hinted, advisedAt] = [undefined, moment(game.view())];
    notify("advice", text, offers);
  }

  /** Says once what help costs in today's challenge, and returns whether it did. @param {Shown} view @param {() => void} proceed */
  function warned(view, proceed) {
    if (!view.daily || view.deal || view.assisted || local.read("warned")[view.key]) return false;
    local.write("warned", { [view.key]: true });
    advise(gettext("With help, a win still counts, but it ranks below every win made without."), [
      [gettext("Help me anyway"), () => [advise(), proceed()]],
      [gettext("Not now"), () => advise()],
    ]);
    return true;
  }

  /** The solver's reply, or nothing if there is none or the player has played on. @param {string} path @param {string} [type] of an action */
  async function consult(path, type) {
    const asked = moment(game.view());
    const offline = gettext("Help needs the network, which is missing just now. You can play on without it.");
    asking = true;
    const slow = setTimeout(() => say(gettext("Thinking…")), SLOW_MS);
    await dealer.keepInHand();
    const view = (await needsNetwork(offline)) && moment(game.view()) === asked ? game.view() : undefined;
    const action = type && { type, version: view?.version, action_id: type, active_ms: game.activeMs() };
    const reply = view && (await waitFor(ask("POST", `games/${view.id}/${path}/`, action || undefined), say));
    clearTimeout(slow);
    asking = false;
    if (!reply) return;
    const stillWanted = moment(game.view()) === asked;
    if (reply.game) await game.receive(reply.game);
    if (reply.error) return say(reply.error.code === "unavailable" ? offline : reply.error.message);
    say();
    return stillWanted ? reply : undefined;
  }

  /** @param {(view: Shown) => Promise<void>} help */
  const guarded = (help) =>
    function start() {
      const view = game.view();
      if (!asking && view?.status === "playing" && !warned(view, start)) help(view);
    };

  const hint = guarded(async (view) => {
    const reply = await consult("hint");
    if (!reply || moment(game.view()) !== moment(view)) return;
    if (reply.move) point(view, reply.move, reply.reason);
    else offerWayBack(reply.reason, view);
  });

  const rewind = guarded(async (view) => {
    const reply = await consult("actions", "rewind");
    if (!reply) return;
    const count = view.depth - reply.game.depth;
    const text = ngettext(
      "Back %(count)s move. You can win from here.",
      "Back %(count)s moves. You can win from here.",
      count,
    );
    advise(count ? fill(text, { count }) : gettext("You can still win from here."), [[gettext("Show me how"), hint]]);
  });

  const finish = guarded(() => consult("actions", "autoplay"));

  /** @param {string} text @param {Shown} view */
  function offerWayBack(text, view) {
    advise(text, [
      view.can_undo ? [gettext("Back to where I could win"), rewind] : [gettext("New Game"), newGame.choose],
    ]);
  }

  /** @param {Shown} view @param {string} move @param {string} reason */
  function point(view, move, reason) {
    const [card, [pile]] = [move.slice(0, 2), pilesOf(view, move)];
    const intent = { type: "move", card, piles: [pile] };
    const [source, target] = [loadOf(view, card).map(board.card), board.end(pile, card[1])];
    advise(reason, [[gettext("Play it"), () => game.ask(intent)]]);
    hinted = intent;
    board.mark("hinted", source.slice(0, 1));
    board.mark("hinted-place", [target]);
    board.scroll.reveal([source[0], target]);
    // So that Enter plays it.
    source[0]?.focus({ preventScroll: true });
  }

  function autoPlay() {
    const view = game.view();
    if (view?.status !== "playing") return;
    const count = faceDown(view);
    if (!count) return finish();
    const text = ngettext(
      "Auto Play can finish the game once every card is face up. %(count)s card is still face down.",
      "Auto Play can finish the game once every card is face up. %(count)s cards are still face down.",
      count,
    );
    say(fill(text, { count }));
  }

  byId("hint").onclick = hint;
  byId("auto").onclick = autoPlay;

  game.on("changed", ({ view }) => {
    byId("hint").setAttribute("aria-disabled", String(view.status === "won"));
    byId("auto").classList.toggle("later", view.status === "won" || faceDown(view) > 0);
    if (advisedAt === moment(view) && !waited) return;
    advise();
    waited = view.columns.some(({ up }) => up[0] === UNKNOWN);
    if (view.status === "playing" && !view.legal.length && !waited)
      offerWayBack(gettext("There are no moves left."), view);
  });

  return {
    /** While a hint is on show, a tap on its card follows it. @param {string} card */
    hintFor: (card) => (hinted?.card === card ? hinted : undefined),
  };
}
