/** The replay page: steps through a game's moves on the board, and shows its review. */

import { request } from "../shared/api.js";
import { byId, input, pageData, setText } from "../shared/dom.js";
import { settings } from "../shared/settings.js";
import { describeMove, format, helpWarning } from "../shared/format.js";
import { createBoard } from "../table/draw/board.js";
import { columnOf, pilesOf, seek } from "../table/play/rules.js";
import { setNotice, toast } from "../table/draw/messages.js";
import { highlightPlan } from "../table/draw/highlight.js";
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
/** @type {Review | undefined} */
let gameReview;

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
  const marked = markReview();
  // A step back shows the move that it takes back.
  const moved = moves[step === before - 1 ? step : step - 1];
  reveal(marked.length ? marked : moved ? [moved] : []);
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

/** Highlights the review's mistake and better move if their position is being shown. Returns the highlighted moves. */
function markReview() {
  const since = step - (gameReview?.last_winnable ?? Number.NaN);
  const [mistake, better] = since === 0 ? [gameReview?.mistake, gameReview?.better] : [];
  highlightPlan(board, better ? [better] : []);
  board.mark("mistake", mistake ? [board.card(mistake.slice(0, 2))] : []);
  board.mark("trapped", gameReview?.trapped && [0, 1].includes(since) ? [board.card(gameReview.trapped)] : []);
  if (!mistake) return [];
  const move = describeMove(mistake, pilesOf(state.layout, mistake)[0]);
  byId("caption").textContent = format(gettext("You played, in red: %(move)s"), { move });
  return better ? [mistake, better] : [mistake];
}

/** Undoes the real game to the position being shown, and opens it on the table. */
async function playOn() {
  const recall = { type: "recall" };
  const undo = { type: "undo", steps: moves.length - step };
  const actions = [...(byId("review").dataset.restarted ? [recall] : []), ...(undo.steps ? [undo] : [])];
  for (const [index, action] of actions.entries()) {
    const sent = { ...action, action_id: Object.values(action).join(" "), version: game.version + index, active_ms: 0 };
    const { error } = await request("POST", `games/${game.id}/actions/`, sent);
    if (error) return toast(error.message);
  }
  location.assign(`/games/${game.id}/`);
}

async function review() {
  setNotice("review", gettext("Thinking…"));
  /** @type {Review & {error?: ApiError}} */
  const reply = await request("POST", `games/${game.id}/review/`);
  if (reply.error)
    return setNotice("review", reply.error.message, [
      [gettext("Try again"), review],
      [gettext("Not now"), () => setNotice("review")],
    ]);
  if (reply.game.version !== game.version) return location.reload();
  [gameReview, game.assisted] = [reply, reply.game.assisted];
  const canPlayOn = gameReview.game.status === "playing" && gameReview.last_winnable !== null;
  /** @type {NoticeButton} */
  const close = [gettext("OK"), () => setNotice("review")];
  setNotice("review", gameReview.summary, canPlayOn ? [[gettext("Play on from here"), playOn], close] : [close]);
  if (gameReview.last_winnable !== null && gameReview.game.status === "playing") goTo(gameReview.last_winnable);
}

function confirmReview() {
  if (game.status === "won" || game.assisted) return review();
  const text = gettext("This game is unfinished, so a review will mark it as played with help.");
  setNotice("review", game.daily && !game.deal ? `${text} ${helpWarning()}` : text, [
    [gettext("Review it"), review],
    [gettext("Not now"), () => setNotice("review")],
  ]);
}

slider.oninput = () => goTo(slider.valueAsNumber);
byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(step - 1);
byId("next").onclick = () => goTo(step + 1);
byId("play").onclick = play;
byId("review")?.addEventListener("click", confirmReview);
document.addEventListener("keydown", ({ key, target }) => {
  const shift = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (shift && target !== slider) goTo(step + shift);
});
board.configure(settings);
show(0, "still");
if (location.pathname.endsWith("/shortest/")) setTimeout(() => step || timer || play(), 2 * STEP_MS);
syncAndReload().then(() => location.hash === "#review" && game.status !== "won" && byId("review")?.click());
