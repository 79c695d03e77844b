/** The lesson: a few moves on the real table. None of them is stored or sent. */

import * as device from "../shared/device.js";
import { byId, pageData, setText } from "../shared/dom.js";
import { remember, settings } from "../shared/settings.js";
import { fill } from "../shared/words.js";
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
  ["8H-9H", gettext("Cards build down in suit. Tap the 8 of hearts, and it goes onto the 9.")],
  [
    "6S-5S",
    gettext("A hidden card turned over. In Alaska, cards also build up: tap the 6 of spades to put it on the 5."),
  ],
  ["3C-4C", gettext("Any face-up card can move, and all on top of it come too, in any order. Tap the 3 of clubs.")],
  [
    "7H-8H",
    gettext(
      "A card goes only onto a column’s last card. The 10 of diamonds needs its Jack, so first move the 7 of hearts off.",
    ),
  ],
  ["TD-JD", gettext("Now the Jack is last in its column. Tap the 10 of diamonds, or drag it there.")],
  ["KC-E", gettext("That emptied a column. A King may fill it: tap the King of clubs.")],
  ["AH-F", gettext("You win by sending every suit home, from Ace up to King. Tap the Ace of hearts.")],
];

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
  if (STEPS[done]) return notify("lesson", STEPS[done][1]);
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
