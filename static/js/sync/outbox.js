/** Sends the server what has been played on this device, until it has answered. Any tab may send: a resend acts once. */

import { answered, nextRuns } from "./transitions.js";

/** These say nothing about the game, so the same run is sent again later. */
const TEMPORARY = ["unavailable", "throttled", "internal"];

/**
 * @param {Pick<ReturnType<typeof import("./store.js").createStore>, "get" | "update">} store
 * @param {(message: {outbox: OutboxRun[]}) => Promise<{outbox: Receipt[], error?: ApiError}>} send
 * @param {(error: ApiError | undefined, failures: number) => void} finished is called after each attempt, to plan the next
 */
export function createOutbox(store, send, finished) {
  /** @type {Promise<boolean> | undefined} */
  let sending;
  let failures = 0;

  /** @returns {Promise<ApiError | undefined>} */
  async function sendAll() {
    for (let runs = nextRuns(store.get()); runs.length; runs = nextRuns(store.get())) {
      const reply = await send({ outbox: runs.map(({ run }) => run) });
      if (reply.error) return reply.error;
      const isTemporary = (/** @type {Receipt} */ { error }) => TEMPORARY.includes(error?.code ?? "");
      store.update((device) =>
        reply.outbox.reduce(
          (next, receipt, at) => (isTemporary(receipt) ? next : answered(next, runs[at], receipt)),
          device,
        ),
      );
      const error = reply.outbox.find(isTemporary)?.error;
      if (error) return error;
    }
  }

  async function attempt() {
    /** @type {ApiError | undefined} */
    let error = { code: "internal", message: "" };
    try {
      error = await sendAll();
    } finally {
      sending = undefined;
      failures = error ? failures + 1 : 0;
      finished(error, failures);
    }
    return !error;
  }

  return {
    /** Sends now. Resolves to whether the server has everything. */
    flush() {
      sending ??= attempt();
      return sending;
    },
  };
}
