/** The game under review, and the board on which its positions are shown and other moves are tried. */

import { createLessonBoard } from "../lessons/table.js";
import { request } from "../shared/api.js";
import { pageData } from "../shared/dom.js";
import { copyFrom, viewOf } from "../sync/game-copy.js";
import { toast } from "../table/draw/messages.js";
import { emit } from "../table/play/events.js";
import { seek } from "../table/play/rules.js";
import { markMoves, UNSEEN } from "./marks.js";

const whole = copyFrom(pageData("replay"));
export const game = whole.facts;

let shown = whole;
/** @type {((move: string) => void) | undefined} */
let onMove;
let refusal = "";

export const board = createLessonBoard(
  () => shown,
  (play, played) => {
    if (!onMove) return toast(refusal);
    const before = shown;
    draw(played, "glide");
    emit("acted", { play, before, copy: played });
    onMove(play.move ?? "");
  },
);

/** @param {GameCopy} copy @param {"glide" | "still"} how */
function draw(copy, how) {
  shown = copy;
  toast();
  board.draw(copy.state.layout, how);
  markMoves(board, {});
  emit("changed", { view: viewOf(copy), copy });
}

/** Shows the position after this many moves. @param {number} step */
export function showPosition(step) {
  const how = Math.abs(step - shown.state.depth) === 1 ? "glide" : "still";
  draw({ ...whole, cards: UNSEEN, state: seek(whole.cards, whole.state, step) }, how);
}

/** Lets the player move cards. The moves change only what is shown. @param {(move: string) => void} listener */
export function allowMoves(listener) {
  onMove = listener;
}

/** @param {string} reason shown to a player who moves a card */
export function refuseMoves(reason) {
  [onMove, refusal] = [undefined, reason];
}

/**
 * Undoes the real game to this many moves, plays any further moves, and opens it on the table.
 * @param {number} step @param {string[]} moves
 */
export async function resumeAt(step, moves = []) {
  const undo = { type: "undo", steps: whole.state.depth - step };
  const actions = [
    ...(pageData("restarted") ? [{ type: "recall" }] : []),
    ...(undo.steps ? [undo] : []),
    ...moves.map((move) => ({ type: "move", move })),
  ];
  for (const [index, action] of actions.entries()) {
    const version = game.version + index;
    const sent = { ...action, action_id: [version, ...Object.values(action)].join(" "), version, active_ms: 0 };
    const { error } = await request("POST", `games/${game.id}/actions/`, sent);
    if (error) return toast(error.message);
  }
  location.assign(`/games/${game.id}/`);
}
