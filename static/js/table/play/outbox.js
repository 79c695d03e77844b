/**
 * Sends this device's actions to the server in order, with retries. Any tab may send them, because actions are
 * idempotent.
 */

import { backoff, isTemporary, ownerId } from "../../shared/api.js";
import * as store from "../../shared/store.js";
import { sendSettings } from "../../shared/settings.js";
import {
  adoptServerCopy,
  isConsistentWith,
  keyOf,
  reconcile,
  unsavedActions,
  withAction,
  withSaved,
} from "./game-copy.js";
import { send } from "./connection.js";

/** These limits keep a message within the server's 64 KB. */
const [MAX_ACTIONS, MAX_RUNS] = [500, 40];
/** The store is polled this often, in case another tab closed before sending its moves. */
const POLL_MS = 3000;

/** Emits "refused" for an error that retrying cannot fix. */
export const syncErrors = new EventTarget();
/** @type {Promise<boolean> | undefined} */
let sending;
let failures = 0;
let timer = 0;
let stopped = false;

export const isStopped = () => stopped;
/** Whether the server has every action made on this device. */
export const allSaved = () => !store.copies().some((copy) => unsavedActions(copy).length || copy.rival);
const waiting = () =>
  store.copies().filter((copy) => !copy.rival && (unsavedActions(copy).length || copy.inHand || copy.check));

/** @param {GameCopy} copy @param {ActionInput} play */
function played(copy, play) {
  const next = withAction(copy, play);
  return next && { ...next, reserve: false, touched: Date.now() };
}

/** Moves the action in a journal entry into its game's log, and deletes the entry. @param {string} name */
function applyJournalEntry(name) {
  return store.update([name, store.get(name).key], (note, copy) => [
    undefined,
    (note && copy && played(copy, note.action)) || copy,
  ]);
}

/** Stores an action and shows it, unless the rules refuse it. @param {GameCopy} copy @param {ActionInput} play */
export async function enqueue(copy, play) {
  const key = keyOf(copy);
  const next = played(copy, play);
  const action = next?.log.at(-1);
  // Journal keys sort by version, which is the order in which they must be applied.
  if (action)
    await store.updateOptimistically(
      key,
      next,
      [`note ${1e6 + action.version} ${action.action_id}`, { key, action }],
      applyJournalEntry,
    );
  return next;
}

/** Reads what earlier visits have left on the device. */
export async function openOutbox() {
  await store.load();
  await Promise.all(store.keysOf("note").map(applyJournalEntry));
}

/** @returns {OutboxRun[]} */
function nextRuns() {
  let room = MAX_ACTIONS;
  return waiting()
    .slice(0, MAX_RUNS)
    .flatMap((copy) => {
      if (!room) return [];
      const { ticket, facts, saved, inHand, check } = copy;
      const actions = unsavedActions(copy).slice(0, room);
      room -= actions.length;
      return { ticket, game: facts.id || undefined, version: saved, actions, in_hand: inHand, copy: check };
    });
}

/**
 * @param {GameCopy} copy
 * @param {OutboxRun} run
 * @param {Receipt} receipt
 * @returns {[GameCopy | undefined, SyncNotice?]}
 */
function withReceipt(copy, run, { game, copy: theirs, error }) {
  const refused = error && error.code !== "stale" ? { kind: "refused", message: error.message } : undefined;
  if (!game) return [undefined, refused];
  const sent = { ...copy, inHand: copy.inHand && !run.in_hand };
  // Another tab has reconciled this copy in the meantime, so the receipt is out of date.
  const last = run.actions.at(-1);
  if (last && !copy.log.some(({ action_id }) => action_id === last.action_id)) return [sent];
  const confirmed = error ? sent : withSaved(sent, { ...game, version: run.version + run.actions.length });
  if (!theirs) return [{ ...confirmed, check: confirmed.check || !isConsistentWith(confirmed, game) }];
  if (refused && game.status !== "won") return [adoptServerCopy(confirmed, theirs), refused];
  const [next, kind] = reconcile(confirmed, theirs);
  return [next, kind && { kind }];
}

/** @param {OutboxRun} run @param {Receipt} receipt */
async function storeReceipt(run, receipt) {
  await store.update([keyOf(run), "player"], (/** @type {GameCopy=} */ copy, /** @type {Player=} */ player) => {
    if (!copy || !player) return [copy, player];
    const [next, news] = withReceipt(copy, run, receipt);
    const told = news ? [...player.news, { ...news, about: copy.facts }] : player.news;
    return [next, { ...player, wins: receipt.wins ?? player.wins, news: told }];
  });
  // The server has an older version than it confirmed, as after a restore from backup, so the other games are checked
  // too.
  if (receipt.game && receipt.game.version < run.version)
    await markForSync(
      store
        .copies()
        .filter((copy) => copy.log.length && keyOf(copy) !== keyOf(run))
        .map(keyOf),
    );
}

/** @returns {Promise<{error?: ApiError}>} */
async function drain() {
  for (let runs = nextRuns(); runs.length; runs = nextRuns()) {
    // These games must not be sent as someone else's.
    if (store.get("player")?.owner !== ownerId()) return { error: { code: "unauthenticated", message: "" } };
    const reply = await send({ outbox: runs });
    if (reply.error) return reply;
    for (const [index, receipt] of reply.outbox.entries()) {
      if (isTemporary(receipt)) return receipt;
      await storeReceipt(runs[index], receipt);
    }
  }
  return {};
}

/** Sends now. Resolves to whether all that could be sent was answered; if not, it tries again by itself. */
export function flush() {
  clearTimeout(timer);
  sending ??= drain().then((reply) => {
    sending = undefined;
    stopped = !!reply.error && !isTemporary(reply);
    failures = reply.error ? failures + 1 : 0;
    if (stopped) syncErrors.dispatchEvent(new CustomEvent("refused", { detail: reply.error }));
    else timer = setTimeout(flush, reply.error ? backoff(failures) : waiting().length ? 0 : POLL_MS);
    if (!reply.error) sendSettings();
    return !reply.error;
  });
  return sending;
}

/** Marks these games to be fetched from the server and reconciled at the next flush. @param {string[]} keys */
export const markForSync = (keys) =>
  store.update(keys, (...copies) => copies.map((copy) => copy && { ...copy, check: true }));
