/** What a win looks like: a fan of cards in the dialog, and a cascade out of the foundations. */

import { cardFaceSvg } from "../../shared/card-svg.js";
import { byId, dialog, element, wantsMotion } from "../../shared/dom.js";
import { on } from "../play/events.js";
import { RANKS, SUITS } from "../play/rules.js";

/** The last card is still gliding home when the win is announced. */
const START_MS = 250;
const LAUNCH_EVERY_MS = 80;
/** In window heights per second squared, so that the cascade takes as long on every screen. */
const GRAVITY = 3.2;
/** The share of its speed that a card keeps when it bounces. */
const BOUNCE = 0.74;
const KEYFRAMES_PER_SECOND = 60;

let wasOpenedWon = false;
// These are registered at import, so that they run before board-updates.js emits "won" for a game that was already won.
on("opened", ({ view }) => {
  wasOpenedWon = view.status === "won";
});
on("changed", ({ view }) => {
  wasOpenedWon &&= view.status === "won";
});

/** Whether the game was won while it was on this table, and not before it was opened. */
export const isNewWin = () => !wasOpenedWon;

export function celebrate() {
  byId("won-fan").innerHTML = ["JC", "QD", "KS", "AH"].map(cardFaceSvg).join("");
  if (isNewWin() && wantsMotion()) cascade();
}

/** Throws copies of the cards off the foundations, Kings first, until none is left or the dialog closes. */
function cascade() {
  const box = dialog("won");
  const layer = byId("cascade");
  const board = byId("board");
  let timer = setTimeout(start, START_MS);
  box.addEventListener("close", stop);

  function start() {
    const slots = [...board.querySelectorAll(".slot")].slice(-SUITS.length);
    const places = slots.map((slot) => slot.getBoundingClientRect());
    const tops = SUITS.map((_, pile) => addCard(RANKS.length - 1, pile));
    board.classList.add("cascading");
    launch(0);

    /**
     * Each card is made only when the one above it leaves, which spreads the work.
     * @param {number} rank
     * @param {number} pile
     */
    function addCard(rank, pile) {
      const { x, y, width } = places[pile];
      const card = element("div");
      card.innerHTML = cardFaceSvg(RANKS[rank] + SUITS[pile]);
      Object.assign(card.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
      layer.prepend(card);
      return card;
    }

    /** @param {number} count how many cards have already left */
    function launch(count) {
      const pile = count % SUITS.length;
      const rank = RANKS.length - 1 - Math.floor(count / SUITS.length);
      const card = tops[pile];
      if (rank > 0) tops[pile] = addCard(rank - 1, pile);
      card.className = "thrown";
      const transform = flight(places[pile], pile);
      card.animate({ transform }, (1000 * transform.length) / KEYFRAMES_PER_SECOND).onfinish = () => {
        card.remove();
        if (!layer.firstChild) stop();
      };
      if (count + 1 < RANKS.length * SUITS.length) timer = setTimeout(launch, LAUNCH_EVERY_MS, count + 1);
    }
  }

  function stop() {
    clearTimeout(timer);
    box.removeEventListener("close", stop);
    layer.replaceChildren();
    board.classList.remove("cascading");
  }
}

/**
 * A card's path, bouncing along the foot of the window and out at one side. It is worked out in advance so that the
 * browser can play it without the main thread.
 * @param {DOMRect} from @param {number} pile @returns {string[]} transforms at equal intervals
 */
function flight({ x, y, width }, pile) {
  const height = width * 1.4;
  const gravity = GRAVITY * innerHeight;
  const floor = Math.max(0, innerHeight - height - y);
  // A pile near one side throws towards the other. Piles in the middle take a side each.
  const across = (x + width / 2) / innerWidth;
  const goesLeft = Math.abs(across - 0.5) < 0.2 ? pile % 2 === 0 : across > 0.5;
  const distance = goesLeft ? -x - height : innerWidth - x + height / 2;
  const frames = Math.round((1.9 + Math.random() * 0.7) * KEYFRAMES_PER_SECOND);
  const tilt = (Math.random() - 0.5) * 50;

  // A pile that is low on the screen throws higher, so that every card has a long way to fall.
  const rise = Math.max(0, y - innerHeight * 0.2) + innerHeight * (0.01 + Math.random() * 0.08);
  let speed = -Math.sqrt(2 * gravity * rise);
  let drop = 0;
  return Array.from({ length: frames + 1 }, (_, frame) => {
    const part = frame / frames;
    const transform = `translate(${distance * part}px, ${drop}px) rotate(${tilt * part}deg)`;
    speed += gravity / KEYFRAMES_PER_SECOND;
    drop += speed / KEYFRAMES_PER_SECOND;
    if (drop > floor) [drop, speed] = [floor, -speed * BOUNCE];
    return transform;
  });
}
