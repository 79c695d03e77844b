/** The lesson: a few moves on the real table. None of them is stored or sent. */

import * as device from "../shared/device.js";
import { byId, pageData, setText } from "../shared/dom.js";
import { remember, settings } from "../shared/settings.js";
import { cardName, fill } from "../shared/words.js";
import { createBoard } from "../table/draw/board.js";
import { notify, say } from "../table/draw/messages.js";
import { pointAt } from "../table/draw/pointing.js";
import { wireSpeech } from "../table/draw/speech.js";
import { createHand } from "../table/input/hand.js";
import { watchKeyboard } from "../table/input/keyboard.js";
import { watchPointer } from "../table/input/pointer.js";
import { copyFrom, viewOf, withAction } from "../table/play/copy.js";
import { emit, on } from "../table/play/events.js";
import { isWon, playFor } from "../table/play/rules.js";

/** Deepest first, as a deal is. Those that stay face down need no name. */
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
  const [card, target] = [cardName(move.slice(0, 2)), move.slice(3)];
  if (!settings.twoTaps) return fill(gettext("Tap the %(card)s."), { card });
  if (target === "E") return fill(gettext("Tap the %(card)s, then the empty column."), { card });
  if (target === "F") return fill(gettext("Tap the %(card)s, then its foundation."), { card });
  return fill(gettext("Tap the %(card)s, then the %(base)s."), { card, base: cardName(target) });
}

const cards = CARDS.map((column) => column.split(" ").map((card) => (card === "?" ? null : card)));
const facts = /** @type {View} */ ({ variant: "alaska", version: 0, depth: 0, moves: 0, undos: 0, milliseconds: 0 });
let copy = copyFrom({ rules: pageData("rules"), ticket: "", cards, line: [], kept: [], game: facts });
for (const play of history.state ?? []) copy = withAction(copy, play) ?? copy; // after a reload
const board = createBoard(byId("board"));

/** @param {"glide" | "deal"} how */
function teach(how) {
  const done = copy.state.depth;
  board.draw(copy.state.layout, how);
  emit("changed", { view: viewOf(copy), copy });
  pointAt(board, STEPS[done]?.slice(0, 1) ?? []);
  const caption = fill(gettext("Lesson: %(step)s of %(count)s"), { step: done + 1, count: STEPS.length });
  setText("caption", STEPS[done] ? caption : gettext("Well done"));
  byId("skip").hidden = !STEPS[done];
  if (STEPS[done]) return notify("lesson", `${STEPS[done][1]} ${instruction(STEPS[done][0])}`);
  offerWaysOn();
}

/** The lesson looks like the table, so Back must not lead to it once it is left. @param {string} url */
const leave = (url) => location.replace(url);

async function offerWaysOn() {
  await device.load();
  const held = device.copies().findLast(({ reserve }) => !reserve);
  const awaited = held && !isWon(held.state.layout) && (held.state.moves > 0 || held.facts.source !== "dealt");
  const text = gettext("That is the whole game. Turn the hidden cards first, and use Undo and Hint freely.");
  if (awaited) notify("lesson", text, [[gettext("Back to my game"), () => leave("/")]]);
  else
    notify("lesson", `${text} ${gettext("On Easy, any card may fill an empty column.")}`, [
      [gettext("Play an Easy game"), () => leave("/?level=easy&variant=alaska")],
    ]);
}

const game = {
  on,
  copy: () => copy,
  view: () => viewOf(copy),
  /** @param {Intent} intent */
  async ask(intent) {
    const [before, play] = [copy, playFor(viewOf(copy), intent)];
    const [played, wanted] = [withAction(copy, play), STEPS[copy.state.depth]?.[0]];
    if (!played) return emit("refused", { intent, move: play.move });
    if (play.move !== wanted)
      return say(
        wanted
          ? gettext("That move is allowed too. For now, play the card in gold.")
          : gettext("Yes, that is a move. Now try a real game."),
      );
    copy = played;
    history.replaceState(copy.log, "");
    say();
    teach("glide");
    emit("acted", { play, before, copy });
  },
};

const hand = createHand(game, board, () => undefined);
watchPointer(board, hand);
watchKeyboard(board, hand);
wireSpeech(game);
byId("skip").onclick = () => leave("/");
board.configure(settings);
remember({ welcomed: true });
teach("deal");
