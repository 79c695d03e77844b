/** The game on the table. An action is stored on the device, then shown, and only then sent. */

import * as device from "../../shared/device.js";
import { keepClock, readClock, setClock } from "./clock.js";
import { expects, viewOf } from "./copy.js";
import { follow, link } from "./link.js";
import { check, flush, post } from "./outbox.js";
import { columnOf, moveTo, tapOf } from "./rules.js";

/**
 * @typedef {object} Events
 * @property {{view: Shown, how: "deal" | "still"}} opened another game is on the table
 * @property {{view: Shown, copy: Copy, before?: Copy}} changed by any hand, here or elsewhere
 * @property {{play: Play, copy: Copy, before: Copy}} acted by the player, on this page
 * @property {{intent: Intent, move?: string}} refused
 * @property {Shown} won the last card has been seen to go home
 * @property {undefined} gone the game is no longer on the device
 * @typedef {ReturnType<typeof createGame>} Game
 */

/** With no legal pile it is the likeliest, so that the refusal can say why. @param {Shown} view @param {Intent} intent @returns {Play} */
function playFor(view, { type, card, piles, steps }) {
  if (!card) return { type, steps };
  if (!piles || columnOf(view, card) < 0) return { type, move: tapOf(view.legal, card) };
  const pile = piles.find((each) => view.legal.includes(moveTo(view, card, each))) ?? piles[0];
  const move = moveTo(view, card, pile);
  return { type, move, column: pile !== "F" && move.endsWith("E") ? pile + 1 : undefined };
}

export function createGame() {
  const events = new EventTarget();
  let key = "";
  /** @type {Copy | undefined} */
  let copy;
  /** @type {Shown | undefined} */
  let view;

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} detail */
  const emit = (name, detail) => void events.dispatchEvent(new CustomEvent(name, { detail }));

  /** @param {"deal" | "still"} [how] if it is another game than before */
  function refresh(how) {
    const before = how ? undefined : copy;
    copy = device.get(key);
    if (copy === before) return;
    view = copy && viewOf(copy);
    follow(view?.id ?? "");
    if (!copy || !view) return emit("gone", undefined);
    setClock(view);
    if (how) emit("opened", { view, how });
    emit("changed", { view, copy, before });
  }

  /** Takes the server's view of this game. None means that the server does not know it. @param {View} [theirs] */
  async function receive(theirs) {
    if (!copy || (theirs && theirs.id !== copy.facts.id)) return;
    if (theirs && expects(copy, theirs)) return device.change([key], (kept) => [kept && { ...kept, facts: theirs }]);
    await check([key]);
    await flush();
  }

  device.onChange(() => copy && refresh());
  link.addEventListener("pushed", (event) => receive(/** @type {CustomEvent} */ (event).detail ?? undefined));

  return {
    emit,
    receive,
    activeMs: readClock,
    view: () => view,
    copy: () => copy,
    /** @param {string} chosen a game on the device @param {"deal" | "still"} how */
    open(chosen, how) {
      key = chosen;
      refresh(how);
    },
    /** @param {Intent} intent */
    async ask(intent) {
      if (!copy || !view) return;
      const [before, play] = [copy, { ...playFor(view, intent), active_ms: readClock() }];
      const played = await post(before, play);
      if (!played) return emit("refused", { intent, move: play.move });
      emit("acted", { play, before, copy: played });
      setTimeout(flush); // after the frame
    },
    seconds() {
      const running = view?.status === "playing" && view.moves > 0;
      return keepClock(Math.floor(((view?.milliseconds ?? 0) + (running ? readClock() : 0)) / 1000));
    },
    /** @template {keyof Events} Name @param {Name} name @param {(detail: Events[Name]) => void} listener */
    on(name, listener) {
      events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
    },
  };
}
