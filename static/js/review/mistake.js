/** One mistake of a review. Its answer stays hidden until the player has found a better move, or asks to be shown. */

import { request } from "../shared/api.js";
import { element, pageData } from "../shared/dom.js";
import { format, number } from "../shared/format.js";
import { isWon, UNKNOWN } from "../table/play/rules.js";
import { allowMoves, board, game, refuseMoves, showPosition } from "./game.js";
import { describePlan, describePlayed, markMoves } from "./marks.js";
import { lead, showPanel } from "./panel.js";

/** The moves of the current try. Each move replaces the array, by which a late reply is recognised. @type {string[]} */
let tried = [];

export const triedMoves = () => tried;

/** Makes sure that a reply which is still on its way is ignored. */
export function endTry() {
  tried = [];
}

/** @param {string | null} slug */
function lessonLink(slug) {
  if (!slug) return null;
  const { title, url } = pageData("lessons")[slug];
  return element("p", {}, element("a", { href: url }, format(gettext("Lesson: %(title)s"), { title })));
}

/**
 * A move is judged from the face-up cards alone, so its figures can differ from what the summary says about it.
 * @param {CostlyMove} mistake @param {Review} review
 */
function explainFigures({ number: move, loss }, { chances, first_lost: lost }) {
  if (lost !== null && move > lost)
    return gettext("The game was already lost. These numbers are based only on the cards that you could see.");
  if (move === lost || Math.abs(chances[move] - (chances[move - 1] - loss)) < 0.005) return "";
  const text = gettext("The card that turned over then changed it to %(chance)s.");
  return format(text, { chance: number(chances[move], "percent") });
}

/**
 * @param {CostlyMove} mistake
 * @param {Review} review
 * @param {NoticeButton[]} onward the actions that lead away from this mistake
 */
export function showMistake(mistake, review, onward) {
  const { move: played, better: plan, cards: named } = mistake;
  const chance = review.chances[mistake.number - 1];
  const notes = explainFigures(mistake, review);
  const loss = format(gettext("Move %(number)s lowered your chance to win from %(before)s to %(after)s."), {
    number: mistake.number,
    before: number(chance, "percent"),
    after: number(Math.max(chance - mistake.loss, 0), "percent"),
  });
  /** @type {Record<string, NoticeButton>} */
  const { again, over, show } = {
    again: [gettext("Try a move"), beginTry],
    over: [gettext("Start again"), beginTry],
    show: [gettext("Show me"), showAnswer],
  };

  function reset() {
    endTry();
    showPosition(mistake.number - 1);
    allowMoves(judge);
  }

  function showAnswer() {
    reset();
    refuseMoves(gettext("To move the cards, choose “Try a move”."));
    markMoves(board, { played, plan, named });
    const moves = [describePlayed(board.layout(), played), ...describePlan(board.layout(), plan)];
    showPanel([lead(loss), notes, mistake.reason, lessonLink(mistake.lesson), ...moves], [again, ...onward]);
  }

  function beginTry() {
    reset();
    const task = gettext("Move the cards as usual. This does not change your game.");
    showPanel([lead(gettext("Find a better move.")), task, describePlayed(board.layout(), played)], [over, show]);
  }

  /** @param {string} move */
  function judge(move) {
    tried = [...tried, move];
    if (board.layout().columns.some(({ up }) => up.includes(UNKNOWN))) stopMoves();
    askServer(tried);
  }

  function stopMoves() {
    refuseMoves(gettext("Choose “Start again” to try another move."));
  }

  /** @param {string[]} moves @returns {Promise<void>} */
  async function askServer(moves) {
    showPanel([gettext("Thinking…")], [over, show]);
    const reply = await request("POST", `games/${game.id}/review/attempts/`, { number: mistake.number, moves });
    if (moves !== tried) return;
    if (reply.error) return showPanel([reply.error.message], [[gettext("Try again"), () => askServer(moves)], over]);
    if (reply.game.version !== game.version) return location.reload();
    if (reply.result === "unfinished" && !isWon(board.layout()))
      return showPanel([lead(gettext("Good so far. Keep going."))], [over, show]);
    stopMoves();
    if (reply.result === "unknown") return showPanel([gettext("We could not rate this move.")], [over, show]);
    const compared = format(gettext("This gives a %(chance)s chance to win. The best move gives %(best)s."), {
      chance: number(reply.chance, "percent"),
      best: number(Math.max(reply.best, reply.chance), "percent"),
    });
    if (reply.result === "worse" && moves[0] === played)
      return showPanel([lead(gettext("That is the move that you played.")), compared], [over, show]);
    if (reply.result === "worse") return showPanel([lead(gettext("There is a better move.")), compared], [over, show]);
    const chanceNow = format(gettext("This gives a %(chance)s chance to win."), {
      chance: number(reply.chance, "percent"),
    });
    showPanel([lead(gettext("You found it!")), chanceNow, lessonLink(mistake.lesson)], [show, over, ...onward]);
  }

  reset();
  markMoves(board, { played });
  const question = gettext("Can you find a better move?");
  showPanel([lead(loss), notes, describePlayed(board.layout(), played), question], [again, show, ...onward]);
}
