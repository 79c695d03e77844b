/** The review page: asks for a game's review, and switches between its summary and its mistakes. */

import { board, game, refuseMoves, resumeAt, showPosition } from "../review/game.js";
import { createGraph } from "../review/graph.js";
import { describePlan, describePlayed, markMoves } from "../review/marks.js";
import { endTry, showMistake, triedMoves } from "../review/mistake.js";
import { listParts, markPart, showPanel } from "../review/panel.js";
import { describeGame } from "../review/summary.js";
import { request } from "../shared/api.js";
import { helpWarning } from "../shared/format.js";
import { describeOthers } from "../shared/others.js";
import { syncAndReload } from "../sync/unsent-moves.js";

/** @type {NoticeButton} */
const watch = [gettext("Watch replay"), () => location.assign(`/games/${game.id}/replay/${location.search}`)];

/** @param {Review} review @param {string} others how other players did */
function showReview(review, others) {
  const { last_winnable: winnable, first_lost: lost } = review;
  const mistakes = [...review.mistakes].sort((a, b) => a.number - b.number);
  const graph = createGraph(review, showSummary);
  const opening = game.status === "won" ? 0 : (winnable ?? 0);
  /** Names what the panel holds while it has the summary, so that a screen reader does not repeat it at each step. */
  let summaryShown = "";
  let step = opening;

  /** @param {() => void} goBack @returns {NoticeButton[]} */
  const playOn = (goBack) =>
    game.status === "won" ? [] : [[gettext("Continue from here"), () => confirmPlayOn(goBack)]];

  /** @param {() => void} goBack */
  function confirmPlayOn(goBack) {
    const tried = triedMoves();
    if (winnable !== null && step <= winnable) return resumeAt(step, tried);
    endTry();
    summaryShown = "";
    const text =
      lost !== null && step >= lost
        ? gettext("From here, the game can no longer be won.")
        : gettext("From here, the game may not be winnable.");
    /** @type {NoticeButton[]} */
    const rewind = winnable === null ? [] : [[gettext("Back to a winnable position"), () => resumeAt(winnable)]];
    showPanel(
      [text],
      [...rewind, [gettext("Continue anyway"), () => resumeAt(step, tried)], [gettext("Not now"), goBack]],
    );
  }

  /** @param {number} wanted */
  function showSummary(wanted) {
    step = wanted;
    endTry();
    markPart(0);
    graph.show(step);
    showPosition(step);
    refuseMoves(mistakes.length ? gettext("To try other moves, first choose a mistake.") : "");
    // A move that lost by bad luck is not marked, because nothing was wrong with it.
    const played = step === winnable && !review.luck ? review.mistake : null;
    // If the move that lost is one of the mistakes, the player may want to look for the better one there.
    const isListed = mistakes.some(({ number }) => number === step + 1);
    const plan = played && review.better && !isListed ? [review.better] : [];
    markMoves(board, { played, plan, named: played && review.trapped ? [review.trapped] : [] });
    const contents = played ? "with the losing move" : "alone";
    if (summaryShown === contents) return;
    summaryShown = contents;
    const moves = played ? [describePlayed(board.layout(), played), ...describePlan(board.layout(), plan)] : [];
    const [accuracy, summary, ...rest] = describeGame(review, others);
    /** @type {NoticeButton[]} */
    const first = mistakes.length ? [[gettext("See my mistakes"), () => openMistake(0)]] : [];
    showPanel([accuracy, summary, ...moves, ...rest], [...first, ...playOn(() => showSummary(step)), watch]);
  }

  /** @param {number} index */
  function openMistake(index) {
    step = mistakes[index].number - 1;
    summaryShown = "";
    markPart(index + 1);
    graph.show(step);
    const onward = playOn(() => openMistake(index));
    showMistake(mistakes[index], review, onward);
  }

  listParts(
    mistakes.map(({ number }) => number),
    (part) => (part ? openMistake(part - 1) : showSummary(step)),
  );
  showSummary(opening);
}

async function load() {
  showPanel([gettext("Thinking…")]);
  const [reply, deal] = await Promise.all([
    request("POST", `games/${game.id}/review/`),
    game.deal ? request("GET", `deals/${game.deal}/?variant=${game.variant}&level=${game.level}`) : undefined,
  ]);
  if (reply.error) return showPanel([reply.error.message], [[gettext("Try again"), load], watch]);
  if (reply.game.version !== game.version) return location.reload();
  showReview(reply, describeOthers(deal?.others));
}

function confirmHelp() {
  const text = gettext("If you review this game now and win it later, the win counts as “with help”.");
  showPanel([text, !game.deal && helpWarning()], [[gettext("Review anyway"), load], watch]);
}

showPosition(game.depth);
syncAndReload().then(game.status === "won" || game.assisted ? load : confirmHelp);
