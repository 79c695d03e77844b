/** This device's copy of a game: playing on it, and squaring it with the server's. Each function returns a new one. */

import { act, after, beginsWith, dealt, isWon, legalMoves, seek, stepFor, UNKNOWN } from "./rules.js";

/** Saved actions are kept, to be sent again if the server is restored from a backup. */
const KEPT_ACTIONS = 1000;

/** crypto.randomUUID needs HTTPS, which a tablet on the home network lacks. */
const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** A ticket without its signature, which changes with the server's key. @param {{ticket: string}} copy */
export const keyOf = ({ ticket }) => `game ${ticket.split(":")[0]}`;

/** @param {Copy} copy */
export const unsaved = ({ log, base, saved }) => log.slice(saved - base.version);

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

/** @param {ServerCopy} theirs @returns {Copy} */
export function copyFrom(theirs) {
  const [{ ticket, rules, cards, game }, state] = [theirs, stateOf(theirs)];
  return { ticket, rules, cards, facts: game, base: state, log: [], state, saved: state.version, touched: 0 };
}

/** The game as the player sees it. @param {Copy} copy @returns {Shown} */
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

/** Nothing, if the rules refuse the action. @param {Copy} copy @param {Play} play @returns {Copy | undefined} */
export function withAction(copy, play) {
  const state = act(copy.rules, copy.cards, copy.state, play);
  const action = { action_id: randomId(), ...play, version: copy.state.version };
  // A win settles a choice between two lines.
  return state && { ...copy, state, log: [...copy.log, action], rival: isWon(state.layout) ? undefined : copy.rival };
}

/** The server has stored this device's actions up to the view's version. @param {Copy} copy @param {View} view @returns {Copy} */
export function withSaved(copy, view) {
  const next = { ...copy, facts: view, saved: Math.max(copy.saved, view.version) };
  return next.log.length > KEPT_ACTIONS && !unsaved(next).length ? { ...next, base: next.state, log: [] } : next;
}

/** Whether the server's view shows nothing that this copy has not been through. @param {Copy} copy @param {View} view */
export function expects({ state, saved }, view) {
  if (view.version !== state.version) return view.version >= saved && view.version < state.version;
  return view.depth === state.depth && JSON.stringify(view.columns) === JSON.stringify(state.layout.columns);
}

/** How many steps two lines share. @param {State} one @param {State} other */
function shared(one, other) {
  const parting = one.line.findIndex(({ move, to }, at) => move !== other.line[at]?.move || to !== other.line[at].to);
  return parting < 0 ? one.line.length : parting;
}

/** @param {State} whole @param {State} part */
const contains = (whole, part) => beginsWith(whole.line, part.line);
/** @param {State} one @param {State} other */
const alike = (one, other) => one.depth === other.depth && contains(one, other) && contains(other, one);

/** Names the cards that the server has now turned. @param {Copy} copy @param {Cards} known @returns {Copy} */
function withCards(copy, known) {
  const cards = known.map((column, index) => column.map((card, row) => card ?? copy.cards[index][row]));
  const columns = copy.state.layout.columns.map(({ down, up }, index) => ({
    down,
    up: up.map((card) => (card === UNKNOWN ? (cards[index][down] ?? card) : card)),
  }));
  return { ...copy, cards, state: { ...copy.state, layout: { ...copy.state.layout, columns } } };
}

/** The server's game in place of this device's. @param {Copy} copy @param {ServerCopy} theirs @returns {Copy} */
export function adopted(copy, theirs) {
  return {
    ...copyFrom(theirs),
    cards: withCards(copy, theirs.cards).cards,
    touched: copy.touched,
    inHand: copy.inHand,
  };
}

/** The server's game, played back to where the lines part and on along this device's. @param {Copy} copy @param {ServerCopy} theirs */
export function rebased(copy, theirs) {
  let next = adopted(copy, theirs);
  const [mine, server] = [copy.state, next.state];
  const fork = Math.min(shared(mine, server), mine.depth);
  /** @type {Play[]} */
  const plays = mine.line
    .slice(fork, mine.depth)
    .map(({ move, to }) => ({ type: "move", move, column: move.endsWith("E") ? Number(to) + 1 : undefined }));
  if (fork !== server.depth)
    plays.unshift({ type: fork < server.depth ? "undo" : "redo", steps: Math.abs(fork - server.depth) });
  const spent = unsaved(copy).reduce((sum, { active_ms = 0 }) => sum + active_ms, 0);
  const active_ms = Math.round(Math.max(spent, mine.milliseconds - server.milliseconds) / plays.length);
  // The moves with which the table cleared itself are refused, as it has done so again.
  for (const play of plays) next = withAction(next, { ...play, active_ms }) ?? next;
  return next;
}

/** This device's game as it was at a version, if it has that. @param {Copy} copy @param {number} version */
function stateAt({ rules, cards, base, log }, version) {
  if (version < base.version || version > base.version + log.length) return;
  return log
    .slice(0, version - base.version)
    .reduce((state, action) => act(rules, cards, state, action) ?? state, base);
}

/**
 * Squares the two copies. A line is given up only with word to the player; if neither is a win, they choose.
 * @param {Copy} old @param {ServerCopy} theirs
 * @returns {[Copy, ("wonElsewhere" | "wonHere")?]}
 */
export function reconciled(old, theirs) {
  const copy = {
    ...withCards(old, theirs.cards),
    ticket: theirs.ticket,
    facts: theirs.game,
    check: false,
    rival: undefined,
  };
  const [mine, server, waiting] = [copy.state, stateOf(theirs), unsaved(copy).length > 0];
  const then = stateAt(copy, server.version);
  if (then && alike(then, server) && !isWon(server.layout)) return [{ ...copy, saved: server.version }];
  const onlyTheyPlayed = !waiting && server.version > copy.saved;
  const coversMine = contains(server, mine) && mine.depth === mine.line.length && server.depth >= mine.depth;
  if (onlyTheyPlayed || coversMine || alike(mine, server)) return [adopted(copy, theirs)];
  if (isWon(server.layout)) return [adopted(copy, theirs), "wonElsewhere"];
  if (contains(mine, server)) return [rebased(copy, theirs)];
  if (isWon(mine.layout)) return [rebased(copy, theirs), "wonHere"];
  return [{ ...copy, rival: theirs }];
}
