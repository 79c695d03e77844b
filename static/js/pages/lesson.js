/** The lesson on the rules: a few moves on the real table. The site is told only that it began and ended. */

import * as device from "../sync/device.js";
import { markDone } from "../lessons/progress.js";
import { createLessonBoard, instruction, leave, lessonGame } from "../lessons/table.js";
import { ownerId, request } from "../shared/api.js";
import { byId, pageData, setText } from "../shared/dom.js";
import { saveSettings } from "../shared/settings.js";
import { format } from "../shared/format.js";
import { setNotice, toast } from "../table/draw/messages.js";
import { highlightPlan } from "../table/draw/highlight.js";
import { viewOf, withAction } from "../sync/game-copy.js";
import { emit } from "../table/play/events.js";
import { isWon } from "../table/play/rules.js";

/** Each string is a column, starting with its bottom card. "?" is a card that stays face down throughout the lesson. */
const CARDS = ["TD", "4C 8H", "? ? 9H", "? ? ? 5S", "? ? ? JC 6S", "? ? ? ? QS 3C JD 7H", "? ? ? ? ? 9D AH KC"];
const STEPS = [
  ["8H-9H", gettext("Put a card on the next higher card of the same suit: hearts go on hearts, and an 8 goes on a 9.")],
  ["6S-5S", gettext("A card turned over. In Alaska you can also use the next lower card: a 6 goes on a 5.")],
  ["3C-4C", gettext("You can move any face-up card. The cards that cover it move too.")],
  [
    "7H-8H",
    gettext("A card can only go on the last card of a column. The 10 of diamonds needs its Jack, which is covered."),
  ],
  ["TD-JD", gettext("Now the Jack is the last card in its column. You can drag cards or tap them.")],
  ["KC-E", gettext("Now a column is empty. Only a King can fill it.")],
  [
    "AH-F",
    gettext("The four boxes with suit signs are the foundations. To win, move all cards there, from Ace to King."),
  ],
];

const cards = CARDS.map((column) => column.split(" ").map((card) => (card === "?" ? null : card)));
let copy = lessonGame(cards);
for (const play of history.state ?? []) copy = withAction(copy, play) ?? copy; // after a reload
const board = createLessonBoard(() => copy, onMove);

/** @param {"glide" | "deal"} how */
function showStep(how) {
  const done = copy.state.depth;
  board.draw(copy.state.layout, how);
  emit("changed", { view: viewOf(copy), copy });
  highlightPlan(board, STEPS[done]?.slice(0, 1) ?? []);
  const caption = format(gettext("Step %(step)s of %(count)s"), { step: done + 1, count: STEPS.length });
  setText("caption", STEPS[done] ? caption : gettext("Well done"));
  byId("skip").hidden = !STEPS[done];
  if (STEPS[done]) return setNotice("lesson", `${STEPS[done][1]} ${instruction(STEPS[done][0])}`);
  showEnding();
}

/** Lets the site count how many new players finish the lesson. A failure is ignored. @param {boolean} finished */
function reportProgress(finished) {
  if (ownerId()) request("POST", "players/me/lesson/", { finished });
}

async function showEnding() {
  reportProgress(true);
  markDone();
  await device.load();
  const lastGame = device.copies().findLast(({ touched }) => touched);
  const canResume =
    lastGame && !isWon(lastGame.state.layout) && (lastGame.state.moves > 0 || lastGame.facts.source !== "dealt");
  const text = gettext(
    "Those are all the rules. Try to turn over the face-down cards first. If you get stuck, use Undo or Hint.",
  );
  /** @type {NoticeButton} */
  const next = [gettext("Next lesson"), () => leave(pageData("next-lesson"))];
  if (canResume) setNotice("lesson", text, [[gettext("Back to my game"), () => leave("/")], next]);
  else
    setNotice("lesson", `${text} ${gettext("On Easy, any card can fill an empty column.")}`, [
      [gettext("Play an Easy game"), () => leave("/?level=easy&variant=alaska")],
      next,
    ]);
}

/** @param {ActionInput} play @param {GameCopy} played */
function onMove(play, played) {
  const before = copy;
  const wanted = STEPS[copy.state.depth]?.[0];
  if (play.move !== wanted)
    return toast(
      wanted
        ? gettext("That move is allowed too, but for now, play the card marked in gold.")
        : gettext("Correct! Now try a real game."),
    );
  copy = played;
  history.replaceState(copy.log, "");
  toast();
  showStep("glide");
  emit("acted", { play, before, copy });
}

byId("skip").onclick = () => leave("/");
saveSettings({ welcomed: true });
reportProgress(false);
showStep("deal");
