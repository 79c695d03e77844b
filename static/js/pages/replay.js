/** A game's line on the table, step by step, and its review. */

import { request } from "../shared/api.js";
import { byId, input, pageData } from "../shared/dom.js";
import { settings } from "../shared/settings.js";
import { describeMove, fill } from "../shared/words.js";
import { createBoard } from "../table/draw/board.js";
import { columnOf, pilesOf, seek } from "../table/play/rules.js";
import { notify, say } from "../table/draw/messages.js";
import { copyFrom } from "../table/play/copy.js";
import { catchUp } from "./catch-up.js";

const STEP_MS = 800;

const { facts: game, cards, state: last } = copyFrom(pageData("replay"));
const moves = last.line.slice(0, last.depth).map(({ move }) => move);
const board = createBoard(byId("board"));
const slider = input("step");
let [step, timer, state] = [0, 0, last];

/** @param {number} wanted @param {"glide" | "still"} [how] */
function show(wanted, how) {
  step = Math.max(0, Math.min(wanted, moves.length));
  state = seek(cards, state, step);
  board.draw(state.layout, how);
  for (const name of ["hinted", "hinted-place", "mistake"]) board.mark(name, []);
  const move = step && describeMove(moves[step - 1], columnOf(state.layout, moves[step - 1].slice(0, 2)));
  byId("caption").textContent = step
    ? fill(gettext("Move %(step)s of %(count)s: %(move)s"), { step, count: moves.length, move })
    : gettext("The deal");
  slider.value = String(step);
  if (step === moves.length) stop();
}

function stop() {
  clearInterval(timer);
  timer = 0;
  byId("play").setAttribute("aria-pressed", "false");
}

/** @param {number} wanted */
function goTo(wanted) {
  stop();
  show(wanted);
}

function play() {
  if (timer) return stop();
  timer = setInterval(() => show(step + 1), STEP_MS);
  byId("play").setAttribute("aria-pressed", "true");
  show(step < moves.length ? step + 1 : 0);
}

/** @param {View} view */
async function playOn(view) {
  const action = { action_id: "play-on", version: view.version, type: "rewind" };
  const answer = await request("POST", `games/${game.id}/actions/`, action);
  if (answer.error) say(answer.error.message);
  else location.assign(`/games/${game.id}/`);
}

async function review() {
  notify("review", gettext("Thinking…"));
  /** @type {Review & {error?: Refusal}} */
  const found = await request("POST", `games/${game.id}/review/`);
  if (found.error) return notify("review", found.error.message);
  game.assisted = found.game.assisted;
  if (found.game.version !== game.version) return location.reload();
  const canPlayOn = found.game.status === "playing" && found.last_winnable !== null;
  notify("review", found.summary, canPlayOn ? [[gettext("Play on from here"), () => playOn(found.game)]] : []);
  if (found.last_winnable === null) return;
  goTo(found.last_winnable);
  if (found.mistake) {
    const move = describeMove(found.mistake, pilesOf(state.layout, found.mistake)[0]);
    byId("caption").textContent = fill(gettext("You played: %(move)s"), { move });
    board.mark("mistake", [board.card(found.mistake.slice(0, 2))]);
  }
  if (!found.better) return;
  const [card, place] = [
    board.card(found.better.slice(0, 2)),
    board.end(pilesOf(state.layout, found.better)[0], found.better[1]),
  ];
  board.mark("hinted", [card]);
  board.mark("hinted-place", [place]);
  board.scroll.reveal([card, place]);
}

function askFirst() {
  if (game.status === "won" || game.assisted) return review();
  notify("review", gettext("This game is unfinished, so a review will mark it as assisted."), [
    [gettext("Review it"), review],
    [gettext("Not now"), () => notify("review")],
  ]);
}

slider.oninput = () => goTo(slider.valueAsNumber);
byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(step - 1);
byId("next").onclick = () => goTo(step + 1);
byId("play").onclick = play;
byId("review")?.addEventListener("click", askFirst);
document.addEventListener("keydown", ({ key, target }) => {
  const shift = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (shift && target !== slider) goTo(step + shift);
});
board.configure(settings);
show(0, "still");
catchUp();
