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

/** In 0.2.0, `log` led from `base` to `state`, and the server had it up to the version `saved`. @param {any} old @returns {GameCopy} */
function convertGame(old) {
  /** @param {GameCopy} start @param {ActionInput[]} actions */
  const play = (start, actions) => actions.reduce((copy, action) => withAction(copy, action) ?? copy, start);
  const withoutVersion = (/** @type {Action} */ { version, ...action }) => action;
  const actions = old.log.map(withoutVersion);
  const savedCount = old.saved - old.base.version;
  const saved = play(unplayedCopy(old), [...actionsLeadingTo(old.base), ...actions.slice(0, savedCount)]);
  const { log } = play(saved, actions.slice(savedCount));
  const isUnsent = log.length > saved.log.length;
  return {
    ...saved,
    log,
    sent: saved.log.length,
    state: old.state,
    facts: { ...old.facts, version: old.saved },
    status: old.base.version ? "imported" : isUnsent ? "pending" : old.reserve ? "reserve" : "unverified",
    touched: old.touched,
    playedAt: old.touched || undefined,
  };
}

/** @param {Record<string, any>} records all that IndexedDB holds, by key @returns {Device} */
export function deviceFrom(records) {
  const { player } = records;
  /** @type {Device} */
  let device = { ...EMPTY, player: player?.news ? convertPlayer(player) : player };
  for (const [name, record] of Object.entries(records)) {
    if (!name.startsWith("game ")) continue;
    const copy = record.base ? convertGame(record) : record;
    const twin = device.games[keyOf(copy)];
    // 0.2.0 stored a game twice after a change of secret key. `played` keeps both logs.
    device = twin
      ? played(device, player?.owner, copy, copy, copy.playedAt)
      : { ...device, games: { ...device.games, [keyOf(copy)]: copy } };
  }
  // 0.2.0 stored each action as a note first. The notes' names sort in the order in which they were made.
  for (const name of Object.keys(records).sort()) {
    const { key, action } = name.startsWith("note ") ? records[name] : { key: "", action: undefined };
    const before = records[key] && device.games[keyOf(records[key])];
    const after = before?.state.version === action?.version && before && withAction(before, action);
    if (after) device = played(device, player?.owner, before, after, before.playedAt);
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
