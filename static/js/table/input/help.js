/**
 * Hint, Rewind, Auto Play and "Can I still win?". Clear finishes and dead ends are found locally; the rest needs the
 * server.
 */

import { byId, sleep, wantsMotion } from "../../shared/dom.js";
import { afterFrame } from "../../shared/frame.js";
import { local } from "../../shared/local-storage.js";
import { describeMove, format, helpWarning } from "../../shared/format.js";
import { setNotice, toast, withSlowWarning } from "../draw/messages.js";
import { highlightPlan } from "../draw/highlight.js";
import { clearFinish } from "../play/finish.js";
import { trackedRequest } from "../../sync/connection.js";
import { faceDown, isDeadEnd, pilesOf, UNKNOWN } from "../play/rules.js";
import { ensureSynced } from "./toolbar.js";

const SLOW_MS = 400;
/** A clear finish is played at the same pace as the animation of a win. */
const FINISH_MOVE_MS = 70;
/** The search for a dead end yields this often, so that it never delays a tap. */
const SEARCH_SLICE_MS = 4;
/** The search gives up after this many positions, and a dead end then goes unreported. */
const MAX_POSITIONS = 30_000;

/** @param {LocalView | undefined} view */
const positionKey = (view) => `${view?.key} ${view?.version}`;
/** Whether a card of an open daily has turned that the server has yet to name. @param {LocalView} view */
const awaitsCard = (view) => view.columns.some(({ up }) => up[0] === UNKNOWN);
/** Whether help would lower the player's place in a daily that is still open. @param {LocalView} view */
const rankIsAtStake = (view) => view.daily && !view.deal && !view.assisted;

/**
 * @param {import("../play/game.js").Game} game
 * @param {import("../draw/board.js").Board} board
 * @param {import("../dialogs/new-game.js").NewGame} newGame
 */
export function initHelp(game, board, newGame) {
  /** @type {Intent | undefined} */
  let hinted;
  let isRequesting = false;
  let advisedAt = "";
  let waited = false;

  /**
   * Shows advice for the current position, in place of any earlier advice. It is removed when the position changes.
   * @param {string} [text]
   * @param {NoticeButton[]} [buttons]
   */
  function showAdvice(text, buttons) {
    if (hinted) highlightPlan(board, []);
    board.mark("mistake", []);
    [hinted, advisedAt] = [undefined, positionKey(game.view())];
    setNotice("cost");
    setNotice("advice", text, buttons);
  }

  /** @param {LocalView} view @param {string} text @param {() => void} proceed */
  function confirmHelp(view, text, proceed) {
    if (rankIsAtStake(view)) local.write("warned", { [view.key]: true });
    setNotice("cost", text, [
      [gettext("Use help"), () => [setNotice("cost"), proceed()]],
      [gettext("Not now"), () => setNotice("cost")],
    ]);
  }

  /**
   * Asks the server's solver. Returns nothing if the request failed or the player has moved in the meantime.
   * @param {string} path
   * @param {string} [type] of an action
   */
  async function askSolver(path, type) {
    const requestedAt = positionKey(game.view());
    const offline = gettext("You need to be online to get help. You can keep playing without it.");
    isRequesting = true;
    const slow = setTimeout(() => toast(gettext("Thinking…")), SLOW_MS);
    const view = (await ensureSynced(offline)) && positionKey(game.view()) === requestedAt ? game.view() : undefined;
    const action = type && { type, version: view?.version, action_id: type, active_ms: game.activeMs() };
    const reply =
      view && (await withSlowWarning(trackedRequest("POST", `games/${view.id}/${path}/`, action || undefined), toast));
    clearTimeout(slow);
    isRequesting = false;
    if (!reply) return;
    const stillWanted = positionKey(game.view()) === requestedAt;
    if (reply.game) await game.receive(reply.game);
    const isVerdict = reply.error?.code === "illegal";
    if (reply.error && !isVerdict) return toast(reply.error.code === "unavailable" ? offline : reply.error.message);
    toast();
    return stillWanted ? reply : undefined;
  }

  /** @param {(view: LocalView) => Promise<void>} help */
  const guarded = (help) =>
    function start() {
      const view = game.view();
      if (isRequesting || view?.status !== "playing") return;
      if (rankIsAtStake(view) && !local.read("warned")[view.key]) confirmHelp(view, helpWarning(), start);
      else help(view);
    };

  const hint = guarded(async (view) => {
    const reply = await askSolver("hint");
    if (!reply || positionKey(game.view()) !== positionKey(view)) return;
    if (reply.move) showHint(view, reply.plan, reply.reason);
    else showLostAdvice(reply.reason ?? reply.error.message, !reply.lost_from_the_start);
  });

  const outlook = guarded(async (view) => {
    const reply = await askSolver("outlook");
    if (!reply || positionKey(game.view()) !== positionKey(view)) return;
    if (reply.verdict === "lost") showLostAdvice(reply.reason, !reply.lost_from_the_start);
    else showAdvice(reply.reason);
  });

  const rewind = guarded(async (view) => {
    const reply = await askSolver("actions", "rewind");
    if (!reply) return;
    if (reply.error) return showLostAdvice(reply.error.message, false);
    const count = view.depth - reply.game.depth;
    const next = game.copy()?.state.line[reply.game.depth];
    if (!count || !next) return showAdvice(gettext("You can still win from here."), [[gettext("Show me how"), hint]]);
    const text = ngettext(
      "Went back %(count)s move. You can win from here, but avoid the move shown in red: %(move)s.",
      "Went back %(count)s moves. You can win from here, but avoid the move shown in red: %(move)s.",
      count,
    );
    showAdvice(format(text, { count, move: describeMove(next.move, next.to) }), [[gettext("Show me how"), hint]]);
    board.mark("mistake", [board.card(next.move.slice(0, 2))]);
    board.scroll.reveal([board.card(next.move.slice(0, 2))]);
  });

  async function finishBySolver() {
    if (isRequesting) return;
    const reply = await askSolver("actions", "autoplay");
    if (reply?.error) showLostAdvice(reply.error.message, true);
  }

  /**
   * Plays ordinary moves, and stops as soon as anything else changes the game.
   * @param {LocalView} start
   * @param {string[]} moves
   */
  async function playInTurn(start, moves) {
    for (const [played, move] of moves.entries()) {
      const view = game.view();
      if (view?.key !== start.key || view.version !== start.version + played || view.status === "won") return;
      await game.dispatch({ type: "move", card: move.slice(0, 2), piles: pilesOf(view, move) });
      if (wantsMotion()) await sleep(FINISH_MOVE_MS);
    }
  }

  /** @param {LocalView} view @param {Rules} rules */
  function finish(view, rules) {
    const moves = clearFinish(rules, view);
    if (moves.length) return playInTurn(view, moves);
    if (view.assisted) return finishBySolver();
    const text = gettext("The finish is not obvious, so Auto Play will count as help.");
    confirmHelp(view, rankIsAtStake(view) ? `${text} ${helpWarning()}` : text, finishBySolver);
  }

  /** @param {string} text @param {boolean} wasWinnable as far as is known */
  function showLostAdvice(text, wasWinnable) {
    /** @type {NoticeButton[]} */
    const back = [
      [gettext("Back to a winnable position"), rewind],
      [gettext("Review"), () => byId("review").click()],
    ];
    showAdvice(text, [...(wasWinnable && game.view()?.can_undo ? back : []), [gettext("New Game"), newGame.choose]]);
  }

  /** @param {LocalView} view @param {string[]} plan @param {string} reason */
  function showHint(view, plan, reason) {
    const intent = { type: "move", card: plan[0].slice(0, 2), piles: pilesOf(view, plan[0]).slice(0, 1) };
    showAdvice(reason, [[gettext("Play it"), () => game.dispatch(intent)]]);
    hinted = intent;
    highlightPlan(board, plan);
    // The hinted card is focused so that Enter plays it.
    board.card(intent.card)?.focus({ preventScroll: true });
  }

  /** @param {LocalView} view @param {Rules} rules */
  async function watchForDeadEnd(view, rules) {
    const search = isDeadEnd(rules, view);
    let sliceBegan = performance.now();
    for (let looked = 0; looked < MAX_POSITIONS && positionKey(game.view()) === positionKey(view); looked++) {
      const { done, value } = search.next();
      if (value) showLostAdvice(gettext("There are no useful moves left."), true);
      if (done) return;
      if (performance.now() - sliceBegan < SEARCH_SLICE_MS) continue;
      await sleep(0);
      sliceBegan = performance.now();
    }
  }

  function autoPlay() {
    const view = game.view();
    const copy = game.copy();
    if (!copy || view?.status !== "playing") return;
    const count = faceDown(view) + Number(awaitsCard(view));
    if (!count) return finish(view, copy.rules);
    const text = ngettext(
      "Auto Play works when all cards are face up. %(count)s card is still face down.",
      "Auto Play works when all cards are face up. %(count)s cards are still face down.",
      count,
    );
    toast(format(text, { count }));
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
    if (advisedAt === positionKey(view) && !waited) return;
    showAdvice();
    waited = awaitsCard(view);
    if (!won && !waited) afterFrame(() => watchForDeadEnd(view, copy.rules));
  });

  return {
    /**
     * Returns the hinted move if it is this card's, so that a tap on the card follows the hint.
     * @param {string} card
     */
    hintFor: (card) => (hinted?.card === card ? hinted : undefined),
  };
}
