/** Hint, Rewind, Auto Play and the outlook. The page finds a clear finish or a dead end itself; the rest needs the server. */

import { byId, pause, wantsMotion } from "../../shared/dom.js";
import { afterFrame } from "../../shared/frame.js";
import { local } from "../../shared/local.js";
import { describeMove, fill, helpCosts } from "../../shared/words.js";
import { notify, say, waitFor } from "../draw/messages.js";
import { pointAt } from "../draw/pointing.js";
import { clearFinish } from "../play/finish.js";
import { ask } from "../play/link.js";
import { faceDown, isDeadEnd, pilesOf, UNKNOWN } from "../play/rules.js";
import { needsNetwork } from "./tools.js";

const SLOW_MS = 400;
/** The moves of a clear finish come at the pace at which the table clears itself. */
const FINISH_MOVE_MS = 70;
/** The search for a dead end yields this often, so that it never delays a tap. */
const SEARCH_SLICE_MS = 4;
/** The search gives up after this many positions, and a dead end then goes unreported. */
const MOST_POSITIONS = 30_000;

/** @param {Shown | undefined} view */
const moment = (view) => `${view?.key} ${view?.version}`;
/** Whether a card of an open daily has turned that the server has yet to name. @param {Shown} view */
const awaitsCard = (view) => view.columns.some(({ up }) => up[0] === UNKNOWN);
/** Whether help would lower the player's place in a daily that is still open. @param {Shown} view */
const rankIsAtStake = (view) => view.daily && !view.deal && !view.assisted;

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
    if (hinted) pointAt(board, []);
    board.mark("mistake", []);
    [hinted, advisedAt] = [undefined, moment(game.view())];
    notify("cost");
    notify("advice", text, offers);
  }

  /** @param {Shown} view @param {string} text @param {() => void} proceed */
  function askBeforeHelp(view, text, proceed) {
    if (rankIsAtStake(view)) local.write("warned", { [view.key]: true });
    notify("cost", text, [
      [gettext("Help me anyway"), () => [notify("cost"), proceed()]],
      [gettext("Not now"), () => notify("cost")],
    ]);
  }

  /** The solver's reply or refusal, or nothing if there is none or the player has played on. @param {string} path @param {string} [type] of an action */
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
    const isVerdict = reply.error?.code === "illegal";
    if (reply.error && !isVerdict) return say(reply.error.code === "unavailable" ? offline : reply.error.message);
    say();
    return stillWanted ? reply : undefined;
  }

  /** @param {(view: Shown) => Promise<void>} help */
  const guarded = (help) =>
    function start() {
      const view = game.view();
      if (asking || view?.status !== "playing") return;
      if (rankIsAtStake(view) && !local.read("warned")[view.key]) askBeforeHelp(view, helpCosts(), start);
      else help(view);
    };

  const hint = guarded(async (view) => {
    const reply = await consult("hint");
    if (!reply || moment(game.view()) !== moment(view)) return;
    if (reply.move) point(view, reply.plan, reply.reason);
    else offerWaysOut(reply.reason ?? reply.error.message, !reply.lost_from_the_start);
  });

  const outlook = guarded(async (view) => {
    const reply = await consult("outlook");
    if (!reply || moment(game.view()) !== moment(view)) return;
    if (reply.verdict === "lost") offerWaysOut(reply.reason, !reply.lost_from_the_start);
    else advise(reply.reason);
  });

  const rewind = guarded(async (view) => {
    const reply = await consult("actions", "rewind");
    if (!reply) return;
    if (reply.error) return offerWaysOut(reply.error.message, false);
    const [count, next] = [view.depth - reply.game.depth, game.copy()?.state.line[reply.game.depth]];
    if (!count || !next) return advise(gettext("You can still win from here."), [[gettext("Show me how"), hint]]);
    const text = ngettext(
      "Back %(count)s move. You can win from here, but avoid the move in red: %(move)s.",
      "Back %(count)s moves. You can win from here, but avoid the move in red: %(move)s.",
      count,
    );
    advise(fill(text, { count, move: describeMove(next.move, next.to) }), [[gettext("Show me how"), hint]]);
    board.mark("mistake", [board.card(next.move.slice(0, 2))]);
    board.scroll.reveal([board.card(next.move.slice(0, 2))]);
  });

  async function finishBySolver() {
    if (asking) return;
    const reply = await consult("actions", "autoplay");
    if (reply?.error) offerWaysOut(reply.error.message, true);
  }

  /** Plays ordinary moves, and stops as soon as anything else changes the game. @param {Shown} start @param {string[]} moves */
  async function playInTurn(start, moves) {
    for (const [played, move] of moves.entries()) {
      const view = game.view();
      if (view?.key !== start.key || view.version !== start.version + played || view.status === "won") return;
      await game.ask({ type: "move", card: move.slice(0, 2), piles: pilesOf(view, move) });
      if (wantsMotion()) await pause(FINISH_MOVE_MS);
    }
  }

  /** @param {Shown} view @param {Rules} rules */
  function finish(view, rules) {
    const moves = clearFinish(rules, view);
    if (moves.length) return playInTurn(view, moves);
    if (view.assisted) return finishBySolver();
    const text = gettext("There is no clear finish from here, so Auto Play would count as help.");
    askBeforeHelp(view, rankIsAtStake(view) ? `${text} ${helpCosts()}` : text, finishBySolver);
  }

  /** @param {string} text @param {boolean} wasWinnable as far as is known */
  function offerWaysOut(text, wasWinnable) {
    /** @type {Offer[]} */
    const back = [
      [gettext("Back to where I could win"), rewind],
      [gettext("Review"), () => byId("review").click()],
    ];
    advise(text, [...(wasWinnable && game.view()?.can_undo ? back : []), [gettext("New Game"), newGame.choose]]);
  }

  /** @param {Shown} view @param {string[]} plan @param {string} reason */
  function point(view, plan, reason) {
    const intent = { type: "move", card: plan[0].slice(0, 2), piles: pilesOf(view, plan[0]).slice(0, 1) };
    advise(reason, [[gettext("Play it"), () => game.ask(intent)]]);
    hinted = intent;
    pointAt(board, plan);
    // So that Enter plays it.
    board.card(intent.card)?.focus({ preventScroll: true });
  }

  /** @param {Shown} view @param {Rules} rules */
  async function watchForDeadEnd(view, rules) {
    const search = isDeadEnd(rules, view);
    let sliceBegan = performance.now();
    for (let looked = 0; looked < MOST_POSITIONS && moment(game.view()) === moment(view); looked++) {
      const { done, value } = search.next();
      if (value)
        offerWaysOut(gettext("This is a dead end: no moves from here can turn a card or send one home."), true);
      if (done) return;
      if (performance.now() - sliceBegan < SEARCH_SLICE_MS) continue;
      await pause(0);
      sliceBegan = performance.now();
    }
  }

  function autoPlay() {
    const [view, copy] = [game.view(), game.copy()];
    if (!copy || view?.status !== "playing") return;
    const count = faceDown(view) + Number(awaitsCard(view));
    if (!count) return finish(view, copy.rules);
    const text = ngettext(
      "Auto Play can finish the game once every card is face up. %(count)s card is still face down.",
      "Auto Play can finish the game once every card is face up. %(count)s cards are still face down.",
      count,
    );
    say(fill(text, { count }));
  }

  byId("hint").onclick = hint;
  byId("outlook").onclick = outlook;
  byId("auto").onclick = autoPlay;

  game.on("changed", ({ view, copy }) => {
    const won = view.status === "won";
    byId("outlook").toggleAttribute("hidden", won);
    if (byId("hint").getAttribute("aria-disabled") !== String(won))
      byId("hint").setAttribute("aria-disabled", String(won));
    byId("auto").classList.toggle("later", won || faceDown(view) > 0 || awaitsCard(view));
    if (advisedAt === moment(view) && !waited) return;
    advise();
    waited = awaitsCard(view);
    if (!won && !waited) afterFrame(() => watchForDeadEnd(view, copy.rules));
  });

  return {
    /** While a hint is on show, a tap on its card follows it. @param {string} card */
    hintFor: (card) => (hinted?.card === card ? hinted : undefined),
  };
}
