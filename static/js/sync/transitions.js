/**
 * Every way in which the device's data can change. Each function is pure, and doing one twice is harmless, because the
 * store repeats them when another tab has written in between.
 *
 * A game is its log of actions, of which the server has the first `sent`. Its `status` is one of:
 *
 *   reserve     Dealt ahead for offline play. The server has not stored it.
 *   pending     It has actions that the server has not confirmed.
 *   synced      The server had exactly this log when it last answered.
 *   unverified  Nothing is waiting, but the server's game may differ, so the server is to be asked.
 *   imported    From 0.2.0, which did not keep the start of a log. The log's start is made up until the server gives it.
 *
 * Logs are never merged. When two have diverged, both are kept, as separate games of the same deal.
 */

import { isWon, UNKNOWN } from "../table/play/rules.js";
import {
  commonLength,
  contentOf,
  copyFrom,
  keyOf,
  logStartsWith,
  randomId,
  readTicket,
  unplayedCopy,
  unsavedActions,
  unsignedTicket,
  withAction,
  withCards,
} from "./game-copy.js";

/** These keep a message within the server's 64 KB. */
const [MOST_ACTIONS, MOST_RUNS] = [400, 40];
/** How many games stay on the device once the server has them. */
const [FINISHED_GAMES_KEPT, UNFINISHED_GAMES_KEPT] = [20, 50];

/** @type {Device} */
export const EMPTY = { games: {} };

/** The game that was opened or played last comes last. @param {Device} device */
export const copiesOf = ({ games }) => Object.values(games).sort((a, b) => a.touched - b.touched);

/** @param {Device} device @param {GameCopy} copy @returns {Device} */
const put = (device, copy) => ({ ...device, games: { ...device.games, [keyOf(copy)]: copy } });

/** @param {Device} device @param {string[]} keys @returns {Device} */
const without = (device, keys) => ({
  ...device,
  games: Object.fromEntries(Object.entries(device.games).filter(([key]) => !keys.includes(key))),
});

/** Order comes from a counter, because the device's clock may be wrong. @param {Device} device */
const nextTouch = ({ games }) => Math.max(0, ...Object.values(games).map(({ touched }) => touched)) + 1;

/** A game with neither an action nor help can be dealt again, so nothing is lost with it. @param {GameCopy} copy */
const isPlayed = ({ log, facts }) => log.length > 0 || facts.assisted;

/**
 * A join gives the player another cookie and id, while a tab may still have changes to store under the earlier ones.
 * @param {Device} device @param {string | undefined} name the owner in a cookie, or a player's id
 */
const isKnownAs = ({ player }, name) => player?.owner === name || !!player?.aliases?.includes(name ?? "");

/** @param {Device} device @param {Partial<Player>} changes @returns {Device} */
export const withPlayer = (device, changes) =>
  device.player ? { ...device, player: { ...device.player, ...changes } } : device;

/** @param {Device} device @param {SyncNotice} notice */
function withNotice(device, notice) {
  const others = device.player?.notices.filter(({ key, kind }) => key !== notice.key || kind !== notice.kind) ?? [];
  return withPlayer(device, { notices: [...others, notice] });
}

/** @param {Device} device @param {SyncNotice} notice */
export const dismissed = (device, { key, kind }) =>
  withPlayer(device, {
    notices: device.player?.notices.filter((each) => each.key !== key || each.kind !== kind) ?? [],
  });

/** The status of a copy whose log or facts have changed. @param {GameCopy} copy @param {GameCopy["status"]} otherwise @returns {GameCopy} */
const withStatus = (copy, otherwise) => ({
  ...copy,
  status: copy.status === "imported" ? "imported" : unsavedActions(copy).length ? "pending" : otherwise,
});

/** The mark of help is never lost. If the server lacks it, as after a restore, it is sent again. @param {GameCopy} copy @param {boolean} assisted */
const withHelp = (copy, assisted) =>
  assisted && !copy.facts.assisted ? withStatus({ ...copy, facts: { ...copy.facts, assisted } }, "unverified") : copy;

/**
 * Makes sure that the device has this copy's log: as part of the stored game, by adding to that game, or as a new game.
 * @param {Device} device @param {GameCopy} mine @returns {Device}
 */
function keep(device, mine) {
  const stored = device.games[keyOf(mine)];
  if (!stored) return put(device, withStatus(mine, mine.status));
  const common = commonLength(stored.log, mine.log);
  // The help may have come before the logs diverged, so both games have the mark.
  const marked = withHelp(stored, mine.facts.assisted);
  if (common < stored.log.length && common < mine.log.length) return fork(put(device, marked), mine, common);
  const [copy, complete] = withActions(withCards(marked, mine.cards), mine.log.slice(common));
  const next = put(device, {
    ...copy,
    touched: Math.max(stored.touched, mine.touched),
    playedAt: mine.playedAt ?? stored.playedAt,
  });
  return complete ? next : withNotice(next, { kind: "refused", key: keyOf(mine), about: mine.facts });
}

/** Also says whether every action was accounted for. @param {GameCopy} start @param {ActionInput[]} actions @returns {[GameCopy, boolean]} */
function withActions(start, actions) {
  let copy = start;
  for (const action of actions) {
    // In an open daily the server can clear the table before the device sees that it could. The rest is then played.
    if (isWon(copy.state.layout)) break;
    const next = withAction(copy, action);
    if (!next) return [copy, false];
    copy = withStatus(next, "pending");
  }
  return [copy, true];
}

/**
 * Keeps a diverged log as another game. Its identity follows from where it diverged, so that every tab and device that
 * holds this log makes the same game of it.
 * @param {Device} device @param {GameCopy} mine @param {number} common how many actions the two games share
 */
function fork(device, mine, common) {
  const parts = readTicket(mine.ticket);
  let hash = common;
  for (const letter of contentOf(mine.log[common])) hash = (hash * 131 + letter.charCodeAt(0)) % 999_983;
  const ticket = unsignedTicket({ ...parts, moment: parts.moment - 1 - hash });
  const start = {
    ...unplayedCopy({ ...mine, ticket }),
    shared: common,
    touched: mine.touched,
    playedAt: mine.playedAt,
  };
  const [copy] = withActions(start, mine.log);
  const isNew = !device.games[keyOf(copy)];
  const next = keep(device, copy);
  return isNew ? withNotice(next, { kind: "forked", key: keyOf(mine), fork: keyOf(copy), about: mine.facts }) : next;
}

/**
 * The player has made an action.
 * @param {Device} device @param {string | undefined} owner @param {GameCopy} before @param {GameCopy} after @param {number} [now] only for display
 */
export function played(device, owner, before, after, now) {
  if (!isKnownAs(device, owner)) return device;
  const stored = device.games[keyOf(before)];
  const changes = { log: after.log, state: after.state, touched: nextTouch(device), playedAt: now };
  if (stored === before) return put(device, withStatus({ ...stored, ...changes }, "pending"));
  return keep(device, { ...after, ...changes });
}

/** The player has opened a stored game. @param {Device} device @param {string} key @param {boolean} tellServer */
export function opened(device, key, tellServer) {
  const copy = device.games[key];
  if (!copy) return device;
  const { variant, level, source } = copy.facts;
  const isNewDeal = source === "dealt" && !copy.log.length;
  const changes = { toAnnounce: tellServer ? key : undefined, ...(isNewDeal && { usual: { variant, level } }) };
  return withPlayer(put(device, { ...copy, touched: nextTouch(device) }), changes);
}

/** Takes the server's copy of a game, and keeps whatever the device has beyond it. @param {Device} device @param {ServerCopy} server */
function received(device, server) {
  const mine = device.games[keyOf(server)];
  if (!mine) return put(device, copyFrom(server));
  const theirs = { ...copyFrom(server), touched: mine.touched, playedAt: mine.playedAt, shared: mine.shared };
  const next = keep(put(device, theirs), mine);
  // The server has lost actions that it had confirmed, so it may have lost some of other games too.
  return commonLength(theirs.log, mine.log) < mine.sent ? unverified(next, keyOf(mine)) : next;
}

/** Has every played game checked against the server, which may have been restored from a backup. @param {Device} device @param {string} [except] */
export function unverified(device, except) {
  const stale = Object.values(device.games).filter((copy) => copy.status === "synced" && keyOf(copy) !== except);
  return stale.filter(isPlayed).reduce((next, copy) => put(next, { ...copy, status: "unverified" }), device);
}

/**
 * The server has shown a game without being sent anything, as on a socket or with a hint. No view means that it does
 * not know the game.
 * @param {Device} device @param {string} key @param {View} [view]
 */
export function viewed(device, key, view) {
  const copy = device.games[key];
  if (!copy) return device;
  const { id, version, fingerprint, deal, daily } = copy.facts;
  const isThisGame = view?.id === id && (daily ? view.daily === daily : view.deal === deal);
  if (!view || !isThisGame) return put(device, withStatus(copy, "unverified"));
  if (view.version === version && view.fingerprint === fingerprint)
    return put(device, withHelp({ ...copy, facts: view }, copy.facts.assisted));
  return put(device, withStatus(withHelp(copy, view.assisted), "unverified"));
}

/**
 * The answer to POST /api/seat/. The games of any other player are removed first.
 * @param {Device} device @param {string} owner from the cookie @param {TableResponse} response
 */
export function seated(device, owner, { player_ids: ids, copy, usual, wins, daily, in_circles: inCircles }) {
  const kept = belongsTo(device, owner, ids) ? device : EMPTY;
  // Under a new cookie, as after a join, the table opened without checking these games.
  const own = kept.player?.owner === owner ? kept : unverified(kept);
  const aliases = [...new Set([...(own.player?.aliases ?? []), own.player?.owner ?? owner, owner, ...ids])];
  const next = { ...own, player: { notices: [], ...own.player, owner, aliases, usual, wins, daily, inCircles } };
  if (!copy) return next;
  // The next run asks for the server's copy of an imported game itself, when it can tell which actions are its own.
  return next.games[keyOf(copy)]?.status === "imported" ? next : received(next, copy);
}

/** A player who recovers with a code has a new cookie, but is the same player. @param {Device} device @param {string} owner @param {string[]} ids */
export const belongsTo = (device, owner, ids) =>
  !device.player || [owner, ...ids].some((name) => isKnownAs(device, name));

/** Adds deals for offline play, leaving out any that the device already has. @param {Device} device @param {string | undefined} owner @param {GameCopy[]} copies */
export function reserved(device, owner, copies) {
  if (!isKnownAs(device, owner)) return device;
  const known = new Set(Object.values(device.games).map(({ facts }) => facts.deal));
  return copies
    .filter(({ facts }) => !known.has(facts.deal))
    .reduce((next, copy) => put(next, { ...copy, status: "reserve" }), device);
}

/** Removes the oldest of the games that the server has, and the deals that were passed over. @param {Device} device @param {string | undefined} onTable */
export function pruned(device, onTable) {
  const spare = copiesOf(device).filter((copy) => ![onTable, device.player?.toAnnounce].includes(keyOf(copy)));
  const synced = spare.filter((copy) => copy.status === "synced" && isPlayed(copy));
  const old = [
    ...spare.filter((copy) => copy.touched && !isPlayed(copy) && ["reserve", "synced"].includes(copy.status)),
    ...synced.filter(({ state }) => isWon(state.layout)).slice(0, -FINISHED_GAMES_KEPT),
    ...synced.filter(({ state }) => !isWon(state.layout)).slice(0, -UNFINISHED_GAMES_KEPT),
  ];
  return old.length ? without(device, old.map(keyOf)) : device;
}

/** What to send next, oldest game first, each run with the log that the server will then have. @param {Device} device @returns {Sending[]} */
export function nextRuns(device) {
  /** @type {Sending[]} */
  const runs = [];
  let room = MOST_ACTIONS;
  for (const copy of copiesOf(device)) {
    const { ticket, facts, status, state, log, sent, shared } = copy;
    const isCurrent = keyOf(copy) === device.player?.toAnnounce;
    if (["reserve", "synced"].includes(status) && !isCurrent) continue;
    const unsent = log.slice(sent, sent + room);
    const actions = unsent.map((play, at) => ({ action_id: randomId(), ...play, version: facts.version + at }));
    const needsCard = state.layout.columns.some(({ up }) => up[0] === UNKNOWN);
    const run = {
      ticket,
      game: facts.id || undefined,
      version: facts.version,
      fingerprint: facts.fingerprint,
      actions,
      shared,
      assisted: facts.assisted || undefined,
      in_hand: isCurrent || undefined,
      copy: needsCard || status === "imported" || undefined,
    };
    runs.push({ run, log: log.slice(0, sent + unsent.length) });
    room -= unsent.length;
    if (!room || runs.length === MOST_RUNS) break;
  }
  return runs;
}

/** The server has answered one run. @param {Device} device @param {Sending} sending @param {Receipt} receipt @returns {Device} */
export function answered(device, { run, log }, { game, copy: server, wins, error }) {
  const key = keyOf(run);
  const mine = device.games[key];
  if (!mine) return device;
  const announced = (run.in_hand || !game) && device.player?.toAnnounce === key;
  const next = withPlayer(device, { ...(wins && { wins }), ...(announced && { toAnnounce: undefined }) });
  const expected = run.version + run.actions.length;

  const isRefused = error && error.code !== "stale" && game?.status !== "won";
  if (!game || (isRefused && server)) {
    const rest = server ? put(next, { ...copyFrom(server), touched: mine.touched }) : without(next, [key]);
    return mine.log.length
      ? withNotice(rest, { kind: "refused", key, about: mine.facts, message: error?.message })
      : rest;
  }
  if (server?.log) {
    if (mine.status !== "imported" || error || game.version < expected) return received(next, server);
    // The server has all that was sent, so its log replaces the made-up one.
    const later = mine.log.slice(log.length);
    if (later.length && game.version > expected) return received(next, server);
    const [copy] = withActions({ ...copyFrom(server), touched: mine.touched }, later);
    return put(next, withHelp(copy, mine.facts.assisted));
  }
  // Another tab may have changed the game while this answer was on its way. The server is then asked again.
  if (!logStartsWith(mine.log, log) || log.length < mine.sent) return put(next, withStatus(mine, "unverified"));
  const state = { ...mine.state, version: game.version + mine.log.length - log.length };
  return put(
    next,
    withHelp(withStatus({ ...mine, state, facts: game, sent: log.length }, "synced"), mine.facts.assisted),
  );
}
