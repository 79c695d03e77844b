/** Hint, Rewind, Auto Play and the outlook, which the server works out, and the word that a game is at a dead end. */

import { byId, pause } from "../../shared/dom.js";
import { local } from "../../shared/local.js";
import { describeMove, fill, helpCosts } from "../../shared/words.js";
import { notify, say, waitFor } from "../draw/messages.js";
import { pointAt } from "../draw/pointing.js";
import { ask } from "../play/link.js";
import { faceDown, isDeadEnd, pilesOf, UNKNOWN } from "../play/rules.js";
import { needsNetwork } from "./tools.js";

const SLOW_MS = 400;
/** Positions looked at between frames, and in all. Past that, a dead end goes unsaid. */
const [AT_ONCE, MOST_POSITIONS] = [50, 30_000];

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
    if (hinted) pointAt(board, []);
    board.mark("mistake", []);
    [hinted, advisedAt] = [undefined, moment(game.view())];
    notify("cost");
    notify("advice", text, offers);
  }

  /** Says once what help costs in today's challenge, and returns whether it did. @param {Shown} view @param {() => void} proceed */
  function warned(view, proceed) {
    if (!view.daily || view.deal || view.assisted || local.read("warned")[view.key]) return false;
    local.write("warned", { [view.key]: true });
    notify("cost", helpCosts(), [
      [gettext("Help me anyway"), () => [notify("cost"), proceed()]],
      [gettext("Not now"), () => notify("cost")],
    ]);
    return true;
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
      if (!asking && view?.status === "playing" && !warned(view, start)) help(view);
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

  const finish = guarded(async () => {
    const reply = await consult("actions", "autoplay");
    if (reply?.error) offerWaysOut(reply.error.message, true);
  });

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
    for (let looked = 0; looked < MOST_POSITIONS && moment(game.view()) === moment(view); looked++) {
      const { done, value } = search.next();
      if (value)
        offerWaysOut(gettext("This is a dead end: no moves from here can turn a card or send one home."), true);
      if (done) return;
      if (looked % AT_ONCE === 0) await pause(0);
    }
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
  byId("outlook").onclick = outlook;
  byId("auto").onclick = autoPlay;

  game.on("changed", ({ view, copy }) => {
    byId("outlook").hidden = view.status === "won";
    byId("hint").setAttribute("aria-disabled", String(view.status === "won"));
    byId("auto").classList.toggle("later", view.status === "won" || faceDown(view) > 0);
    if (advisedAt === moment(view) && !waited) return;
    advise();
    waited = view.columns.some(({ up }) => up[0] === UNKNOWN);
    if (view.status === "playing" && !waited) watchForDeadEnd(view, copy.rules);
  });

  return {
    /** While a hint is on show, a tap on its card follows it. @param {string} card */
    hintFor: (card) => (hinted?.card === card ? hinted : undefined),
  };
}
