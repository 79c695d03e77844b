/** The game on the table. An action is stored on the device, then shown, and only then sent. */

import * as device from "../../shared/device.js";
import { afterFrame } from "../../shared/frame.js";
import { keepClock, readClock, setClock } from "./clock.js";
import { expects, viewOf } from "./copy.js";
import { emit, on } from "./events.js";
import { follow, link } from "./link.js";
import { check, flush, post } from "./outbox.js";
import { playFor } from "./rules.js";

/**
 * @typedef {ReturnType<typeof createGame>} Game
 * @typedef {Pick<Game, "view" | "copy" | "ask" | "on">} Playable all that a hand needs, and that the lesson has
 */

export function createGame() {
  let key = "";
  /** @type {Copy | undefined} */
  let copy;
  /** @type {Shown | undefined} */
  let view;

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
    on,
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
      afterFrame(flush);
    },
    seconds() {
      const running = view?.status === "playing" && view.moves > 0;
      return keepClock(Math.floor(((view?.milliseconds ?? 0) + (running ? readClock() : 0)) / 1000));
    },
  };
}
