/** Reads what the browser has stored, and converts what 0.2.0 wrote. That may hold moves which were never sent. */

import { keyOf, unplayedCopy, withAction } from "./game-copy.js";
import { EMPTY, played } from "./transitions.js";

/** Actions that lead from the deal to this state. @param {State} state @returns {ActionInput[]} */
function actionsLeadingTo({ line, kept, depth }) {
  const movesOf = (/** @type {Step[]} */ steps) =>
    steps.map(({ move, to }) => ({ type: "move", move, column: move.endsWith("-E") ? Number(to) + 1 : undefined }));
  return [
    ...(kept.length ? [...movesOf(kept), { type: "restart" }] : []),
    ...movesOf(line),
    ...(depth < line.length ? [{ type: "undo", steps: line.length - depth }] : []),
  ];
}

/** @param {GameCopy} start @param {Action[] | ActionInput[]} actions @returns {GameCopy} */
function replay(start, actions) {
  let copy = start;
  for (const { version, ...action } of /** @type {Action[]} */ (actions)) copy = withAction(copy, action) ?? copy;
  return copy;
}

/**
 * In 0.2.0, `log` led from `base` to `state`, and the server had it up to the version `saved`.
 * @param {any} old @param {Action[]} noted actions that were stored, but not yet added to the log @returns {GameCopy}
 */
function convertGame(old, noted) {
  const savedCount = old.saved - old.base.version;
  const saved = replay(unplayedCopy(old), [...actionsLeadingTo(old.base), ...old.log.slice(0, savedCount)]);
  const copy = replay({ ...replay(saved, old.log.slice(savedCount)), state: old.state }, noted);
  const times = { touched: old.touched, playedAt: old.touched || undefined };
  // A `rival` was the server's game, which had diverged. Sending this log from its start therefore makes it a fork.
  if (old.rival) return { ...copy, ...times, status: "pending" };
  const isUnsent = copy.log.length > saved.log.length;
  return {
    ...copy,
    ...times,
    sent: saved.log.length,
    facts: { ...copy.facts, ...old.facts, version: old.saved },
    status: old.base.version ? "imported" : isUnsent ? "pending" : old.reserve ? "reserve" : "unverified",
  };
}

/** 0.2.0 stored each action as a note first. The notes' names sort in the order in which they were made. @param {Record<string, any>} records @param {string} key */
const notedActions = (records, key) =>
  Object.keys(records)
    .filter((name) => name.startsWith("note ") && records[name].key === key)
    .sort()
    .map((name) => records[name].action);

/** @param {Record<string, any>} records all that IndexedDB holds, by key @returns {Device} */
export function deviceFrom(records) {
  const { player } = records;
  /** @type {Device} */
  let device = { ...EMPTY, player: player?.news ? convertPlayer(player) : player };
  for (const [name, record] of Object.entries(records)) {
    if (!name.startsWith("game ")) continue;
    const copy = record.base ? convertGame(record, notedActions(records, name)) : record;
    const key = keyOf(copy);
    // 0.2.0 stored a game twice after a change of secret key. `played` keeps both logs.
    device = device.games[key]
      ? played(device, player?.owner, copy, copy, copy.playedAt)
      : { ...device, games: { ...device.games, [key]: copy } };
  }
  return device;
}

/** Only a refusal still has something to tell, since nothing is merged any more. @param {any} old @returns {Player} */
function convertPlayer({ news, ...player }) {
  const refusals = news.filter((/** @type {SyncNotice} */ { kind }) => kind === "refused");
  return {
    ...player,
    notices: refusals.map((/** @type {SyncNotice} */ each, /** @type {number} */ at) => ({ ...each, key: String(at) })),
  };
}
