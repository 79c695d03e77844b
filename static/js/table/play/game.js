/** The game on the table. An action is drawn at once, stored on the device, and then sent to the server. */

import { afterFrame } from "../../shared/frame.js";
import { connectToGame, connection } from "../../sync/connection.js";
import * as device from "../../sync/device.js";
import { isSameDeal, keyOf, logStartsWith, randomId, viewOf, withAction } from "../../sync/game-copy.js";
import { played, viewed } from "../../sync/transitions.js";
import { persistClock, readClock, setClock } from "./clock.js";
import { emit, on } from "./events.js";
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

  /** If the moves on the table have become a game of their own, the table stays with them. @param {GameCopy} shown */
  function forkOf(shown) {
    const stored = device.get().games[key];
    if (!stored || stored === shown || logStartsWith(stored.log, shown.log)) return;
    return device
      .copies()
      .findLast((each) => isSameDeal(each.facts, shown.facts) && logStartsWith(each.log, shown.log));
  }

  /** @param {"deal" | "still"} [how] if it is another game than before */
  function refresh(how) {
    const before = how ? undefined : copy;
    const fork = before && forkOf(before);
    if (fork) key = keyOf(fork);
    copy = device.get().games[key];
    if (copy === before) return;
    view = copy && viewOf(copy);
    connectToGame(view?.id ?? "");
    if (!copy || !view) return emit("gone", undefined);
    setClock(view);
    if (how) emit("opened", { view, how });
    emit("changed", { view, copy, before });
  }

  /** Handles a view of this game from the server. No view means that the server does not know the game. @param {View} [theirs] */
  async function receive(theirs) {
    const shown = key;
    if (!copy || (theirs && theirs.id !== copy.facts.id)) return;
    device.update((data) => viewed(data, shown, theirs));
    await device.flush();
  }

  device.onChange(() => copy && refresh());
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
      const [before, owner, now] = [copy, device.player()?.owner, Date.now()];
      const play = { ...actionForIntent(view, intent), action_id: randomId(), active_ms: readClock() };
      const after = withAction(before, play);
      if (!after) return emit("refused", { intent, move: play.move });
      device.update((data) => played(data, owner, before, after, now));
      emit("acted", { play, before, copy: after });
      afterFrame(device.flush);
    },
    seconds() {
      const running = view?.status === "playing" && view.moves > 0;
      return persistClock(Math.floor(((view?.milliseconds ?? 0) + (running ? readClock() : 0)) / 1000));
    },
  };
}
