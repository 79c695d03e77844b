/** One action is in flight at a time. Later intents wait by card, and are read against the view that comes next. */

import { columnOf, moveTo, withMove } from "./cards.js";

/**
 * @typedef {object} Hooks
 * @property {(action: Action) => Promise<Answer>} send keeps trying until it has an answer
 * @property {() => number} activeMs the player's time since the last action
 * @property {() => void} changed
 * @property {(action: Action, answer: Answer, before: View) => void} answered
 * @property {(intent: Intent) => void} dropped an intent that cannot be acted on
 */

/** crypto.randomUUID needs HTTPS, which a tablet on the home network lacks. */
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {View} view @param {Intent} intent @returns {Pick<Action, "type" | "move" | "column" | "steps"> | undefined} */
function resolve(view, { type, card, piles, steps }) {
  if (view.status === "won") return;
  if (!card) {
    const possible = { undo: view.can_undo, restart: view.can_undo, redo: view.can_redo }[type] ?? true;
    return possible ? { type, steps } : undefined;
  }
  if (columnOf(view, card) < 0) return;
  if (!piles) return view.taps[card] ? { type, move: view.taps[card] } : undefined;
  // With no legal pile, the likeliest is sent all the same: the server's refusal says why.
  const pile = piles.find((each) => view.legal.includes(moveTo(view, card, each))) ?? piles[0];
  const move = moveTo(view, card, pile);
  return { type, move, column: pile !== "F" && move.endsWith("E") ? pile + 1 : undefined };
}

/** @param {View} view @param {Hooks} hooks */
export function createQueue(view, hooks) {
  /** @type {Intent[]} */
  let waiting = [];
  /** @type {Action | undefined} */
  let inFlight;
  let drained = Promise.resolve();

  async function drain() {
    for (let intent = waiting.shift(); intent; intent = waiting.shift()) {
      const resolved = resolve(view, intent);
      if (!resolved) {
        hooks.dropped(intent);
        continue;
      }
      const before = view;
      const action = { ...resolved, action_id: randomId(), version: view.version, active_ms: hooks.activeMs() };
      inFlight = action;
      hooks.changed();
      const answer = await hooks.send(action);
      inFlight = undefined;
      if (answer.game && answer.game.version >= view.version) view = answer.game;
      // What was asked of a table that has since changed elsewhere may no longer be wanted.
      if (answer.error?.code === "stale") waiting = [];
      hooks.answered(action, answer, before);
    }
    hooks.changed();
  }

  return {
    /** @param {Intent} intent */
    push(intent) {
      waiting.push(intent);
      if (inFlight) hooks.changed();
      else drained = drain();
    },
    /** Takes a view that came unasked. @param {View} pushed */
    receive(pushed) {
      if (pushed.version < view.version) return;
      view = pushed;
      hooks.changed();
    },
    /** What to draw: the server's view, with a legal move in flight already made. @returns {Layout} */
    shown() {
      const { move, column, version } = inFlight ?? {};
      return move && version === view.version && view.legal.includes(move) ? withMove(view, move, column) : view;
    },
    view: () => view,
    busy: () => inFlight !== undefined,
    settled: () => drained,
    waitingCards: () => waiting.flatMap(({ card }) => card ?? []),
  };
}
