/** The replay page: steps through a game's moves on the board. */

import { byId, input, pageData, setText } from "../shared/dom.js";
import { settings } from "../shared/settings.js";
import { describeMove, format } from "../shared/format.js";
import { createBoard } from "../table/draw/board.js";
import { columnOf, seek } from "../table/play/rules.js";
import { copyFrom } from "../sync/game-copy.js";
import { syncAndReload } from "../sync/unsent-moves.js";

const STEP_MS = 800;

const { facts: game, cards, state: last } = copyFrom(pageData("replay"));
const moves = last.line.slice(0, last.depth).map(({ move }) => move);
const board = createBoard(byId("board"));
const slider = input("step");
const playLabel = byId("play-label").textContent;
let step = 0;
let timer = 0;
let state = last;

/** @param {number} wanted @param {"glide" | "still"} [how] */
function show(wanted, how) {
  const before = step;
  step = Math.max(0, Math.min(wanted, moves.length));
  state = seek(cards, state, step);
  board.draw(state.layout, how);
  const move = step && describeMove(moves[step - 1], columnOf(state.layout, moves[step - 1].slice(0, 2)));
  byId("caption").textContent = step
    ? format(gettext("Move %(step)s of %(count)s: %(move)s"), { step, count: moves.length, move })
    : (byId("caption").dataset.start ?? "");
  slider.value = String(step);
  // A step back shows the move that it takes back.
  const moved = moves[step === before - 1 ? step : step - 1];
  reveal(moved ? [moved] : []);
  if (step === moves.length) stop();
}

/**
 * Scrolls to the cards of these moves once they have landed, because a gliding card is measured where it is now.
 * @param {string[]} shown
 */
async function reveal(shown) {
  const requestedStep = step;
  const cards = shown.map((move) => board.card(move.slice(0, 2)));
  await Promise.allSettled(cards.flatMap((card) => card?.getAnimations().map(({ finished }) => finished) ?? []));
  if (step === requestedStep) board.scroll.reveal(cards);
}

function labelPlayButton() {
  setText("play-label", timer ? gettext("Pause") : playLabel);
  byId("play")
    .querySelector("use")
    ?.setAttribute("href", timer ? "#icon-pause" : "#icon-play");
}

function stop() {
  clearInterval(timer);
  timer = 0;
  labelPlayButton();
}

/** @param {number} wanted */
function goTo(wanted) {
  stop();
  show(wanted);
}

function play() {
  if (timer) return stop();
  timer = setInterval(() => show(step + 1), STEP_MS);
  labelPlayButton();
  show(step < moves.length ? step + 1 : 0);
}

slider.oninput = () => goTo(slider.valueAsNumber);
byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(step - 1);
byId("next").onclick = () => goTo(step + 1);
byId("play").onclick = play;
byId("review")?.addEventListener("click", () => location.assign(`/games/${game.id}/review/${location.search}`));
document.addEventListener("keydown", ({ key, target }) => {
  const shift = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (shift && target !== slider) goTo(step + shift);
});
board.configure(settings);
show(0, "still");
if (/\/(shortest|expert)\/$/.test(location.pathname)) setTimeout(() => step || timer || play(), 2 * STEP_MS);
syncAndReload();
