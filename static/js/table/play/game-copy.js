/** Pure functions that play on this device's copy of a game and reconcile it with the server's. */

import { applyAction, after, beginsWith, dealt, isWon, legalMoves, seek, stepFor, UNKNOWN } from "./rules.js";

/** Saved actions are kept, to be sent again if the server is restored from a backup. */
const KEPT_ACTIONS = 1000;

/** crypto.randomUUID needs HTTPS, which a tablet on the home network lacks. */
const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/**
 * Returns a game's storage key. It omits the ticket's signature, which changes with the server's secret key.
 * @param {{ticket: string}} copy
 */
export const keyOf = ({ ticket }) => `game ${ticket.split(":")[0]}`;

/** @param {GameCopy} copy */
export const unsavedActions = ({ log, base, saved }) => log.slice(saved - base.version);

/** @param {Cards} cards @param {string[]} written a line from the deal */
function stepsOf(cards, written) {
  let layout = dealt(cards);
  return written.map((text) => {
    const [, move = text, column] = text.match(/(.*-E)(\d)/) ?? [];
    const step = stepFor(layout, move, Number(column));
    layout = after(cards, layout, step);
    return step;
  });
}

/** @param {ServerCopy} theirs @returns {State} */
function stateOf({ cards, line, kept, game: { version, depth, moves, undos, milliseconds } }) {
  const lines = { line: stepsOf(cards, line), kept: stepsOf(cards, kept) };
  return seek(cards, { layout: dealt(cards), ...lines, depth: 0, version, moves, undos, milliseconds }, depth);
}

/** @param {ServerCopy} theirs @returns {GameCopy} */
export function copyFrom(theirs) {
  const { ticket, rules, cards, game } = theirs;
  const state = stateOf(theirs);
  return { ticket, rules, cards, facts: game, base: state, log: [], state, saved: state.version, touched: 0 };
}

/** The game as the player sees it. @param {GameCopy} copy @returns {LocalView} */
export function viewOf(copy) {
  const { layout, line, kept, ...counts } = copy.state;
  const won = isWon(layout);
  return {
    ...copy.facts,
    ...layout,
    ...counts,
    key: keyOf(copy),
    kept: won ? 0 : kept.length,
    status: won ? "won" : "playing",
    legal: legalMoves(copy.rules, layout),
    seconds: Math.floor(counts.milliseconds / 1000),
    can_undo: !won && counts.depth > 0,
    can_redo: !won && counts.depth < line.length,
  };
}

/**
 * Returns the copy after an action, or undefined if the action is illegal.
 * @param {GameCopy} copy
 * @param {ActionInput} play
 * @returns {GameCopy | undefined}
 */
export function withAction(copy, play) {
  const state = applyAction(copy.rules, copy.cards, copy.state, play);
  const action = { action_id: randomId(), ...play, version: copy.state.version };
  // A win resolves any conflict in this device's favour.
  return state && { ...copy, state, log: [...copy.log, action], rival: isWon(state.layout) ? undefined : copy.rival };
}

/**
 * The server has stored this device's actions up to the view's version.
 * @param {GameCopy} copy
 * @param {View} view
 * @returns {GameCopy}
 */
export function withSaved(copy, view) {
  const next = { ...copy, facts: view, saved: Math.max(copy.saved, view.version) };
  return next.log.length > KEPT_ACTIONS && !unsavedActions(next).length ? { ...next, base: next.state, log: [] } : next;
}

/**
 * Whether the server's view matches the current or an earlier state of this copy, so that no reconciling is needed.
 * @param {GameCopy} copy
 * @param {View} view
 */
export function isConsistentWith({ state, saved }, view) {
  if (view.version !== state.version) return view.version >= saved && view.version < state.version;
  return view.depth === state.depth && JSON.stringify(view.columns) === JSON.stringify(state.layout.columns);
}

/** How many steps two lines share. @param {State} one @param {State} other */
function commonPrefixLength(one, other) {
  const parting = one.line.findIndex(({ move, to }, at) => move !== other.line[at]?.move || to !== other.line[at].to);
  return parting < 0 ? one.line.length : parting;
}

/** @param {State} whole @param {State} part */
const contains = (whole, part) => beginsWith(whole.line, part.line);
/** @param {State} one @param {State} other */
const alike = (one, other) => one.depth === other.depth && contains(one, other) && contains(other, one);

/** Names the cards that the server has now turned. @param {GameCopy} copy @param {Cards} known @returns {GameCopy} */
function withCards(copy, known) {
  const cards = known.map((column, index) => column.map((card, row) => card ?? copy.cards[index][row]));
  const columns = copy.state.layout.columns.map(({ down, up }, index) => ({
    down,
    up: up.map((card) => (card === UNKNOWN ? (cards[index][down] ?? card) : card)),
  }));
  return { ...copy, cards, state: { ...copy.state, layout: { ...copy.state.layout, columns } } };
}

/**
 * Replaces this device's moves with the server's.
 * @param {GameCopy} copy
 * @param {ServerCopy} theirs
 * @returns {GameCopy}
 */
export function adoptServerCopy(copy, theirs) {
  return {
    ...copyFrom(theirs),
    cards: withCards(copy, theirs.cards).cards,
    touched: copy.touched,
    inHand: copy.inHand,
  };
}

/**
 * Takes the server's game, undoes it to where the two lines diverge, and replays this device's moves from there.
 * @param {GameCopy} copy
 * @param {ServerCopy} theirs
 */
export function rebase(copy, theirs) {
  let next = adoptServerCopy(copy, theirs);
  const mine = copy.state;
  const server = next.state;
  const fork = Math.min(commonPrefixLength(mine, server), mine.depth);
  /** @type {ActionInput[]} */
  const plays = mine.line
    .slice(fork, mine.depth)
    .map(({ move, to }) => ({ type: "move", move, column: move.endsWith("E") ? Number(to) + 1 : undefined }));
  if (fork !== server.depth)
    plays.unshift({ type: fork < server.depth ? "undo" : "redo", steps: Math.abs(fork - server.depth) });
  const spent = unsavedActions(copy).reduce((sum, { active_ms = 0 }) => sum + active_ms, 0);
  const active_ms = Math.round(Math.max(spent, mine.milliseconds - server.milliseconds) / plays.length);
  // The automatic moves that end a win have already been made again, so replaying them fails harmlessly.
  for (const play of plays) next = withAction(next, { ...play, active_ms }) ?? next;
  return next;
}

/** This device's game as it was at a version, if it has that. @param {GameCopy} copy @param {number} version */
function stateAt({ rules, cards, base, log }, version) {
  if (version < base.version || version > base.version + log.length) return;
  return log
    .slice(0, version - base.version)
    .reduce((state, action) => applyAction(rules, cards, state, action) ?? state, base);
}

/**
 * Reconciles the two copies. If they conflict, a win is kept and the player is told; with no win, the player chooses.
 * @param {GameCopy} old @param {ServerCopy} theirs
 * @returns {[GameCopy, ("wonElsewhere" | "wonHere")?]}
 */
export function reconcile(old, theirs) {
  const copy = {
    ...withCards(old, theirs.cards),
    ticket: theirs.ticket,
    facts: theirs.game,
    check: false,
    rival: undefined,
  };
  const mine = copy.state;
  const server = stateOf(theirs);
  const waiting = unsavedActions(copy).length > 0;
  const then = stateAt(copy, server.version);
  if (then && alike(then, server) && !isWon(server.layout)) return [{ ...copy, saved: server.version }];
  const onlyTheyPlayed = !waiting && server.version > copy.saved;
  const coversMine = contains(server, mine) && mine.depth === mine.line.length && server.depth >= mine.depth;
  if (onlyTheyPlayed || coversMine || alike(mine, server)) return [adoptServerCopy(copy, theirs)];
  if (isWon(server.layout)) return [adoptServerCopy(copy, theirs), "wonElsewhere"];
  if (contains(mine, server)) return [rebase(copy, theirs)];
  if (isWon(mine.layout)) return [rebase(copy, theirs), "wonHere"];
  return [{ ...copy, rival: theirs }];
}
