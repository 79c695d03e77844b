/** A strategy lesson. games/lessons.py gives its position, its texts and the outcome of every move. */

import { markDone } from "../lessons/progress.js";
import { createLessonBoard, instruction, leave, lessonGame } from "../lessons/table.js";
import { pageData } from "../shared/dom.js";
import { viewOf } from "../sync/game-copy.js";
import { highlightPlan } from "../table/draw/highlight.js";
import { setNotice, toast } from "../table/draw/messages.js";
import { emit } from "../table/play/events.js";
import { pilesOf } from "../table/play/rules.js";

/**
 * @typedef {{moves: Record<string, number | null>, hint: string | null}} LessonNode
 * @type {{cards: Cards, layout: Layout, nodes: LessonNode[], goal: string, mistakes: Record<string, string>,
 *   rule_of_thumb: string, next: string | null}}
 */
const lesson = pageData("lesson");
const dealt = lessonGame(lesson.cards);
const start = { ...dealt, state: { ...dealt.state, layout: lesson.layout } };

let copy = start;
/** The current position's node. There is none after a move that loses. @type {LessonNode | undefined} */
let node;
/** The move that "Show me" has highlighted, if any. */
let shown = "";
const board = createLessonBoard(() => copy, onMove, hintFor);

/** @param {string} card @returns {Intent | undefined} */
function hintFor(card) {
  if (shown.startsWith(card)) return { type: "move", card, piles: pilesOf(copy.state.layout, shown) };
}

/** @param {"glide" | "deal"} how */
function draw(how) {
  shown = "";
  toast();
  board.draw(copy.state.layout, how);
  highlightPlan(board, []);
  emit("changed", { view: viewOf(copy), copy });
}

function showGoal() {
  setNotice("lesson", lesson.goal, [[gettext("Show me"), showHint]]);
}

function showHint() {
  shown = node?.hint ?? "";
  if (!shown) return;
  toast();
  highlightPlan(board, [shown]);
  setNotice("lesson", `${lesson.goal} ${instruction(shown)}`);
}

function showEnding() {
  markDone();
  const { next } = lesson;
  setNotice("lesson", `${gettext("Well done!")} ${lesson.rule_of_thumb}`, [
    next ? [gettext("Next lesson"), () => leave(next)] : [gettext("Back to the game"), () => leave("/")],
  ]);
}

function begin() {
  copy = start;
  node = lesson.nodes[0];
  draw("deal");
  emit("opened", { view: viewOf(copy), how: "deal" });
  showGoal();
}

/** @param {ActionInput} play @param {GameCopy} played */
function onMove(play, played) {
  if (!node) return toast(gettext("This game can no longer be won. Choose “Try again”."));
  if (!node.hint) return toast(gettext("You have finished this lesson."));
  const { move = "" } = play;
  const before = copy;
  const index = node.moves[move];
  copy = played;
  node = index === null ? undefined : lesson.nodes[index];
  draw("glide");
  emit("acted", { play, before, copy });
  if (!node) setNotice("lesson", lesson.mistakes[move], [[gettext("Try again"), begin]]);
  else if (node.hint) showGoal();
  else showEnding();
}

begin();
