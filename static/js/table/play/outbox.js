/** Sends the server what has been played on this device, in order, until it has answered. Any tab may: a resend acts once. */

import { backoff, isTemporary, owner } from "../../shared/api.js";
import * as device from "../../shared/device.js";
import { sendSettings } from "../../shared/settings.js";
import { adopted, expects, keyOf, reconciled, unsaved, withAction, withSaved } from "./copy.js";
import { send } from "./link.js";

/** So that a message stays within the server's 64 KB. */
const [MOST_ACTIONS, MOST_RUNS] = [500, 40];
/** Another tab may have closed before it sent. */
const LOOK_AGAIN_MS = 3000;

/** Tells of a refusal that no resend will cure. */
export const refusals = new EventTarget();
/** @type {Promise<boolean> | undefined} */
let sending;
let [failures, timer, stopped] = [0, 0, false];

export const isStopped = () => stopped;
/** Whether the server has every action made on this device. */
export const allSaved = () => !device.copies().some((copy) => unsaved(copy).length || copy.rival);
const waiting = () =>
  device.copies().filter((copy) => !copy.rival && (unsaved(copy).length || copy.inHand || copy.check));

/** @param {Copy} copy @param {Play} play */
function played(copy, play) {
  const next = withAction(copy, play);
  return next && { ...next, reserve: false, touched: Date.now() };
}

/** Moves a noted action into its game's log. @param {string} name */
function workIn(name) {
  return device.change([name, device.get(name).key], (note, copy) => [
    undefined,
    (note && copy && played(copy, note.action)) || copy,
  ]);
}

/** Stores an action and shows it, unless the rules refuse it. @param {Copy} copy @param {Play} play */
export async function post(copy, play) {
  const [key, next] = [keyOf(copy), played(copy, play)];
  const action = next?.log.at(-1);
  // Names sort by version, which is the order in which to work them in.
  if (action)
    await device.foresee(key, next, [`note ${1e6 + action.version} ${action.action_id}`, { key, action }], workIn);
  return next;
}

/** Reads what earlier visits have left on the device. */
export async function openOutbox() {
  await device.load();
  await Promise.all(device.keysOf("note").map(workIn));
}

/** @returns {Run[]} */
function nextRuns() {
  let room = MOST_ACTIONS;
  return waiting()
    .slice(0, MOST_RUNS)
    .flatMap((copy) => {
      if (!room) return [];
      const [{ ticket, facts, saved, inHand, check }, actions] = [copy, unsaved(copy).slice(0, room)];
      room -= actions.length;
      return { ticket, game: facts.id || undefined, version: saved, actions, in_hand: inHand, copy: check };
    });
}

/** @param {Copy} copy @param {Run} run @param {Receipt} receipt @returns {[Copy | undefined, News?]} */
function withReceipt(copy, run, { game, copy: theirs, error }) {
  const refused = error && error.code !== "stale" ? { kind: "refused", message: error.message } : undefined;
  if (!game) return [undefined, refused];
  const sent = { ...copy, inHand: copy.inHand && !run.in_hand };
  // Another tab has squared the copy with the server meanwhile, so the receipt is out of date.
  const last = run.actions.at(-1);
  if (last && !copy.log.some(({ action_id }) => action_id === last.action_id)) return [sent];
  const confirmed = error ? sent : withSaved(sent, { ...game, version: run.version + run.actions.length });
  if (!theirs) return [{ ...confirmed, check: confirmed.check || !expects(confirmed, game) }];
  if (refused && game.status !== "won") return [adopted(confirmed, theirs), refused];
  const [next, kind] = reconciled(confirmed, theirs);
  return [next, kind && { kind }];
}

/** @param {Run} run @param {Receipt} receipt */
async function take(run, receipt) {
  await device.change([keyOf(run), "player"], (/** @type {Copy=} */ copy, /** @type {Player=} */ player) => {
    if (!copy || !player) return [copy, player];
    const [next, news] = withReceipt(copy, run, receipt);
    const told = news ? [...player.news, { ...news, about: copy.facts }] : player.news;
    return [next, { ...player, wins: receipt.wins ?? player.wins, news: told }];
  });
  // The server has gone back in time, and may have lost other games too.
  if (receipt.game && receipt.game.version < run.version)
    await check(
      device
        .copies()
        .filter((copy) => copy.log.length && keyOf(copy) !== keyOf(run))
        .map(keyOf),
    );
}

/** @returns {Promise<{error?: Refusal}>} */
async function drain() {
  for (let runs = nextRuns(); runs.length; runs = nextRuns()) {
    // These games must not be sent as someone else's.
    if (device.get("player")?.owner !== owner()) return { error: { code: "unauthenticated", message: "" } };
    const reply = await send({ outbox: runs });
    if (reply.error) return reply;
    for (const [index, receipt] of reply.outbox.entries()) {
      if (isTemporary(receipt)) return receipt;
      await take(runs[index], receipt);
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
    if (stopped) refusals.dispatchEvent(new CustomEvent("refused", { detail: reply.error }));
    else timer = setTimeout(flush, reply.error ? backoff(failures) : waiting().length ? 0 : LOOK_AGAIN_MS);
    if (!reply.error) sendSettings();
    return !reply.error;
  });
  return sending;
}

/** Has the server's copies of these games fetched, and squared with this device's. @param {string[]} keys */
export const check = (keys) =>
  device.change(keys, (...copies) => copies.map((copy) => copy && { ...copy, check: true }));
