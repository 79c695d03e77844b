/** The lesson: a few moves on the real table. None of them is stored or sent. */

import * as device from "../sync/device.js";
import { byId, pageData, setText } from "../shared/dom.js";
import { saveSettings, settings } from "../shared/settings.js";
import { cardName, format } from "../shared/format.js";
import { createBoard } from "../table/draw/board.js";
import { setNotice, toast } from "../table/draw/messages.js";
import { highlightPlan } from "../table/draw/highlight.js";
import { initAnnouncer } from "../table/draw/announcer.js";
import { createController } from "../table/input/controller.js";
import { initKeyboard } from "../table/input/keyboard.js";
import { initPointer } from "../table/input/pointer.js";
import { copyFrom, viewOf, withAction } from "../sync/game-copy.js";
import { emit, on } from "../table/play/events.js";
import { isWon, actionForIntent } from "../table/play/rules.js";

/** Each string is a column, starting with its bottom card. "?" is a card that stays face down throughout the lesson. */
const CARDS = ["TD", "4C 8H", "? ? 9H", "? ? ? 5S", "? ? ? JC 6S", "? ? ? ? QS 3C JD 7H", "? ? ? ? ? 9D AH KC"];
const STEPS = [
  ["8H-9H", gettext("Cards build down in suit: an 8 goes onto a 9.")],
  ["6S-5S", gettext("A hidden card turned over. In Alaska, cards also build up: a 6 goes onto a 5.")],
  ["3C-4C", gettext("Any face-up card can move, and all on top of it come too, in any order.")],
  [
    "7H-8H",
    gettext("A card goes only onto a column’s last card. The 10 of diamonds needs its Jack, which is covered."),
  ],
  ["TD-JD", gettext("Now the Jack is last in its column. You can drag cards as well as tap them.")],
  ["KC-E", gettext("That emptied a column. A King may fill it.")],
  ["AH-F", gettext("You win by sending every suit home, from Ace up to King.")],
];

/** Says how to make a move, which takes one tap or two according to the player's settings. @param {string} move */
function instruction(move) {
  const card = cardName(move.slice(0, 2));
  const target = move.slice(3);
  if (!settings.twoTaps) return format(gettext("Tap the %(card)s."), { card });
  if (target === "E") return format(gettext("Tap the %(card)s, then the empty column."), { card });
  if (target === "F") return format(gettext("Tap the %(card)s, then its foundation."), { card });
  return format(gettext("Tap the %(card)s, then the %(base)s."), { card, base: cardName(target) });
}

const cards = CARDS.map((column) => column.split(" ").map((card) => (card === "?" ? null : card)));
const facts = /** @type {View} */ ({ variant: "alaska", version: 0, depth: 0, moves: 0, undos: 0, milliseconds: 0 });
let copy = copyFrom({ rules: pageData("rules"), ticket: "", cards, line: [], kept: [], game: facts });
for (const play of history.state ?? []) copy = withAction(copy, play) ?? copy; // after a reload
const board = createBoard(byId("board"));

/** @param {"glide" | "deal"} how */
function showStep(how) {
  const done = copy.state.depth;
  board.draw(copy.state.layout, how);
  emit("changed", { view: viewOf(copy), copy });
  highlightPlan(board, STEPS[done]?.slice(0, 1) ?? []);
  const caption = format(gettext("Lesson: %(step)s of %(count)s"), { step: done + 1, count: STEPS.length });
  setText("caption", STEPS[done] ? caption : gettext("Well done"));
  byId("skip").hidden = !STEPS[done];
  if (STEPS[done]) return setNotice("lesson", `${STEPS[done][1]} ${instruction(STEPS[done][0])}`);
  showEnding();
}

/**
 * Replaces the history entry, because a player who pressed Back would mistake the lesson for their game.
 * @param {string} url
 */
const leave = (url) => location.replace(url);

async function showEnding() {
  await device.load();
  const lastGame = device.copies().findLast(({ touched }) => touched);
  const canResume =
    lastGame && !isWon(lastGame.state.layout) && (lastGame.state.moves > 0 || lastGame.facts.source !== "dealt");
  const text = gettext("That is the whole game. Turn the hidden cards first, and use Undo and Hint freely.");
  if (canResume) setNotice("lesson", text, [[gettext("Back to my game"), () => leave("/")]]);
  else
    setNotice("lesson", `${text} ${gettext("On Easy, any card may fill an empty column.")}`, [
      [gettext("Play an Easy game"), () => leave("/?level=easy&variant=alaska")],
    ]);
}

const game = {
  on,
  copy: () => copy,
  view: () => viewOf(copy),
  /** @param {Intent} intent */
  async dispatch(intent) {
    const before = copy;
    const play = actionForIntent(viewOf(copy), intent);
    const played = withAction(copy, play);
    const wanted = STEPS[copy.state.depth]?.[0];
    if (!played) return emit("refused", { intent, move: play.move });
    if (play.move !== wanted)
      return toast(
        wanted
          ? gettext("That move is allowed too. For now, play the card in gold.")
          : gettext("Yes, that is a move. Now try a real game."),
      );
    copy = played;
    history.replaceState(copy.log, "");
    toast();
    showStep("glide");
    emit("acted", { play, before, copy });
  },
};

const controller = createController(game, board, () => undefined);
initPointer(board, controller);
initKeyboard(board, controller);
initAnnouncer(game);
byId("skip").onclick = () => leave("/");
board.configure(settings);
saveSettings({ welcomed: true });
showStep("deal");
