/** The game on the table. An action is stored on the device, then shown, and only then sent. */

import * as store from "../../shared/store.js";
import { afterFrame } from "../../shared/frame.js";
import { persistClock, readClock, setClock } from "./clock.js";
import { isConsistentWith, viewOf } from "./game-copy.js";
import { emit, on } from "./events.js";
import { connectToGame, connection } from "./connection.js";
import { markForSync, flush, enqueue } from "./outbox.js";
import { actionForIntent } from "./rules.js";

/**
 * @typedef {ReturnType<typeof createGame>} Game
 * @typedef {Pick<Game, "view" | "copy" | "dispatch" | "on">} Playable the part that the lesson also implements
 */

export function createGame() {
  let key = "";
  /** @type {GameCopy | undefined} */
  let copy;
  /** @type {LocalView | undefined} */
  let view;

  /** @param {"deal" | "still"} [how] if it is another game than before */
  function refresh(how) {
    const before = how ? undefined : copy;
    copy = store.get(key);
    if (copy === before) return;
    view = copy && viewOf(copy);
    connectToGame(view?.id ?? "");
    if (!copy || !view) return emit("gone", undefined);
    setClock(view);
    if (how) emit("opened", { view, how });
    emit("changed", { view, copy, before });
  }

  /**
   * Handles a view of this game from the server. No view means that the server does not know the game.
   * @param {View} [theirs]
   */
  async function receive(theirs) {
    if (!copy || (theirs && theirs.id !== copy.facts.id)) return;
    if (theirs && isConsistentWith(copy, theirs))
      return store.update([key], (kept) => [kept && { ...kept, facts: theirs }]);
    await markForSync([key]);
    await flush();
  }

  store.onChange(() => copy && refresh());
  connection.addEventListener("pushed", (event) => receive(/** @type {CustomEvent} */ (event).detail ?? undefined));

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
    async dispatch(intent) {
      if (!copy || !view) return;
      const before = copy;
      const play = { ...actionForIntent(view, intent), active_ms: readClock() };
      const played = await enqueue(before, play);
      if (!played) return emit("refused", { intent, move: play.move });
      emit("acted", { play, before, copy: played });
      afterFrame(flush);
    },
    seconds() {
      const running = view?.status === "playing" && view.moves > 0;
      return persistClock(Math.floor(((view?.milliseconds ?? 0) + (running ? readClock() : 0)) / 1000));
    },
  };
}
