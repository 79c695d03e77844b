/**
 * Holds the device's data in memory and keeps storage up to date with it. A change shows at once, and stays in a queue
 * until it has been written. If another tab has written meanwhile, the queue is applied again on top of its data.
 */

import { randomId } from "./game-copy.js";
import { EMPTY } from "./transitions.js";
import { deviceFrom } from "./upgrade.js";

/**
 * @typedef {Record<string, any>} Records
 * @typedef {(device: Device) => Device} Transition
 * @typedef {(revision: string | undefined, change: (records?: Records) => Records) => Promise<void>} Transact
 *   One transaction. `change` gets all the records, or nothing if the stored "revision" is the one given, and returns
 *   the records to write, with undefined for one to delete.
 */

/** @param {Device} device @returns {Records} */
const recordsOf = ({ player, games }) => ({ ...(player && { player }), ...games });

/** @param {Records} old @param {Records} next */
function differences(old, next) {
  const keys = [...new Set([...Object.keys(old), ...Object.keys(next)])].filter((key) => key !== "revision");
  return Object.fromEntries(keys.filter((key) => old[key] !== next[key]).map((key) => [key, next[key]]));
}

/**
 * @param {Transact} transact
 * @param {{changed: () => void, written: () => void, retryLater: (retry: () => void, failures: number) => void}} hooks
 */
export function createStore(transact, { changed, written, retryLater }) {
  let device = EMPTY;
  /** What storage held when it was last read or written, and its revision. With no revision, it must be read. */
  let stored = EMPTY;
  /** @type {string | undefined} */
  let revision;
  let mustRead = true;
  /** @type {Transition[]} */
  const queue = [];
  /** @type {Promise<void> | undefined} */
  let working;
  let failures = 0;

  /** @param {Device} start @param {Transition[]} transitions */
  const applyAll = (start, transitions) => transitions.reduce((next, transition) => transition(next), start);

  async function writeOnce() {
    const batch = [...queue];
    const known = mustRead ? undefined : revision;
    let [result, next, wasRead, wrote] = [device, known, false, false];
    mustRead = false;
    await transact(known, (records) => {
      if (records) [result, wasRead] = [applyAll(deviceFrom(records), batch), true];
      const changes = differences(records ?? recordsOf(stored), recordsOf(result));
      wrote = Object.keys(changes).length > 0;
      next = wrote ? randomId() : (records?.revision ?? known);
      return wrote ? { ...changes, revision: next } : {};
    });
    [stored, revision] = [result, next];
    queue.splice(0, batch.length);
    if (wasRead) device = applyAll(result, queue);
    if (wrote) written();
    return wasRead;
  }

  async function work() {
    while (queue.length || mustRead) {
      const failed = failures > 0;
      /** @type {boolean} */
      let isChanged;
      try {
        isChanged = (await writeOnce()) || failed;
        failures = 0;
      } catch {
        // The write may have happened all the same, so storage is read again before the next one.
        mustRead = true;
        retryLater(start, ++failures);
        return changed();
      }
      if (isChanged) changed();
    }
  }

  function start() {
    working ??= work().finally(() => {
      working = undefined;
      if ((queue.length || mustRead) && !failures) start();
    });
    return working;
  }

  return {
    get: () => device,
    /** Resolves when the change is stored, or when storing it has failed for now. @param {Transition} transition */
    update(transition) {
      const next = transition(device);
      if (next === device && !mustRead && !working) return Promise.resolve();
      device = next;
      queue.push(transition);
      const done = start();
      changed();
      return done;
    },
    /** Reads what other tabs, or earlier visits, have written. */
    load() {
      mustRead = true;
      return start();
    },
    /** Whether what is in memory would outlast the page. A write counts as good until it has failed or timed out. */
    isDurable: () => failures === 0,
  };
}
