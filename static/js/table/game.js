/** The game on the table: joins the queue, the link and the board, and tells the page's other parts what happens. */

import { pause, wantsMotion } from "../shared/dom.js";
import { framesOf } from "./cards.js";
import { createClock } from "./clock.js";
import { createLink } from "./link.js";
import { createQueue } from "./queue.js";

const FRAME_MS = 70;

/**
 * @typedef {object} Events
 * @property {View} opened another game is on the table
 * @property {View} changed
 * @property {{action: Action, answer: Answer, before: View}} answered
 * @property {View} idle nothing is waiting for an answer
 * @property {Intent} dropped
 * @property {View} won the last card has been seen to go home
 * @property {boolean} reachable
 * @typedef {ReturnType<typeof createGame>} Game
 */

/** @param {import("./board.js").Board} board */
export function createGame(board) {
  const events = new EventTarget();
  const clock = createClock();
  /** @type {{queue: ReturnType<typeof createQueue>, leave: () => void} | undefined} */
  let current;

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} detail */
  const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

  /** @param {View} first @param {"deal" | "still"} how */
  function open(first, how) {
    current?.leave();
    let [onTable, filming, celebrated, version] = [true, false, false, first.version];

    function changed() {
      if (!onTable) return;
      const view = queue.view();
      if (view.version !== version) clock.reset();
      version = view.version;
      if (!filming) board.draw(queue.shown());
      board.mark("waiting", queue.waitingCards().map(board.card));
      board.root.ariaBusy = String(queue.busy());
      emit("changed", view);
      // After the answer's own listeners, so that what is said now is said last.
      queueMicrotask(() => onTable && !queue.busy() && emit("idle", queue.view()));
      if (view.status !== "won" || filming || celebrated || queue.busy()) return;
      celebrated = true;
      emit("won", view);
    }

    /** Shows a win, which is already stored, move by move. @param {Layout[]} frames */
    async function film(frames) {
      filming = true;
      for (const frame of frames) {
        if (onTable) board.draw(frame);
        await pause(FRAME_MS);
      }
      filming = false;
      changed();
    }

    const link = createLink(first.id, {
      pushed: (view) => queue.receive(view),
      reachable: (reachable) => emit("reachable", reachable),
    });
    const queue = createQueue(first, {
      send: link.send,
      activeMs: clock.read,
      changed,
      dropped: (intent) => onTable && emit("dropped", intent),
      answered(action, answer, before) {
        if (!onTable) return;
        if (answer.game?.status === "won" && answer.played && wantsMotion())
          film(framesOf(before, answer.played, action.column));
        changed();
        emit("answered", { action, answer, before });
      },
    });
    current = {
      queue,
      leave() {
        onTable = false;
        queue.settled().then(link.close);
      },
    };
    clock.reset();
    board.draw(first, how);
    emit("opened", first);
    changed();
  }

  return {
    open,
    view: () => current?.queue.view(),
    busy: () => current?.queue.busy(),
    settled: () => current?.queue.settled(),
    /** @param {Intent} intent */
    ask: (intent) => current?.queue.push(intent),
    /** Takes a newer view of the same game. @param {View} view */
    receive: (view) => view.id === current?.queue.view().id && current.queue.receive(view),
    seconds() {
      const view = current?.queue.view();
      const running = view?.status === "playing" && view.moves > 0;
      return Math.floor(((view?.milliseconds ?? 0) + (running ? clock.read() : 0)) / 1000);
    },
    /** @template {keyof Events} Name @param {Name} name @param {(detail: Events[Name]) => void} listener */
    on(name, listener) {
      events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
    },
  };
}
