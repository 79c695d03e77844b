/** This device's copy of one game. Every function is pure: it returns a new copy and leaves its arguments unchanged. */

import { after, applyAction, dealt, isWon, legalMoves, seek, stepFor, UNKNOWN } from "../table/play/rules.js";

/** crypto.randomUUID needs HTTPS, which a tablet on the home network lacks. */
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** A ticket reads `variant.level.source.cards.moment:player:signature`. @param {string} ticket */
export function readTicket(ticket) {
  const [variant, level, source, cards, moment] = ticket.split(":")[0].split(".");
  return { variant, level, source, cards, moment: Number(moment) };
}

/** The server accepts a ticket with no signature, but does not take its word for a grade. @param {ReturnType<typeof readTicket>} parts */
export const unsignedTicket = ({ variant, level, source, cards, moment }) =>
  [variant, level, source, cards, moment].join(".");

/**
 * A game's identity: its cards and the microsecond at which it was dealt. The rest of a ticket can change, after a join
 * or a change of the site's secret key, and the server's id can change after a restore.
 * @param {{ticket: string}} copy
 */
export function keyOf({ ticket }) {
  const { variant, cards, moment } = readTicket(ticket);
  return `game ${variant}.${cards}.${moment}`;
}

/** Whether two games count towards one result. @param {View} one @param {View} other */
export const isSameDeal = (one, other) =>
  one.variant === other.variant &&
  (one.level === "easy") === (other.level === "easy") &&
  (one.daily ? one.daily === other.daily : one.deal === other.deal);

/** @param {GameCopy} copy */
export const unsavedActions = ({ log, sent }) => log.slice(sent);

/** What an action does. Two devices that do the same thing at the same point have made one action. @param {ActionInput} action */
export const contentOf = ({ type, move, column, steps = 1 }) => `${type} ${move ?? steps} ${column ?? ""}`;

/** How many actions two logs have in common from their start. @param {ActionInput[]} one @param {ActionInput[]} other */
export function commonLength(one, other) {
  const shorter = Math.min(one.length, other.length);
  let length = 0;
  while (length < shorter && (one[length] === other[length] || contentOf(one[length]) === contentOf(other[length])))
    length++;
  return length;
}

/** @param {ActionInput[]} log @param {ActionInput[]} start */
export const logStartsWith = (log, start) => commonLength(log, start) === start.length;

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

/** @param {ServerCopy} theirs @returns {GameCopy} */
export function copyFrom({ ticket, rules, cards, game, line, kept, log = [] }) {
  const { version, depth, moves, undos, milliseconds } = game;
  const lines = { line: stepsOf(cards, line), kept: stepsOf(cards, kept) };
  const state = seek(cards, { layout: dealt(cards), ...lines, depth: 0, version, moves, undos, milliseconds }, depth);
  return { ticket, rules, cards, facts: game, state, log, sent: log.length, status: "synced", touched: 0 };
}

/** A game of these cards that has had no action, and that the server has not heard of. @param {Pick<GameCopy, "ticket" | "rules" | "cards" | "facts">} copy */
export function unplayedCopy({ ticket, rules, cards, facts }) {
  const counts = { version: 0, depth: 0, moves: 0, undos: 0, milliseconds: 0, other_moves: 0 };
  /** @type {View} */
  const game = { ...facts, ...counts, id: "", status: "playing", repeat: false, late: false, fingerprint: undefined };
  return copyFrom({ ticket, rules, cards, game, line: [], kept: [] });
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

/** Returns nothing if the rules refuse the action. @param {GameCopy} copy @param {ActionInput} play @returns {GameCopy | undefined} */
export function withAction(copy, play) {
  const state = applyAction(copy.rules, copy.cards, copy.state, play);
  if (!state) return;
  // The server's log always names the empty column that a card went to, so this one must too.
  const column = play.move?.endsWith("-E") ? Number(state.line[copy.state.depth].to) + 1 : undefined;
  return { ...copy, state, log: [...copy.log, { ...play, column }] };
}

/** Adds the face-down cards of an open daily that another copy knows. @param {GameCopy} copy @param {Cards} known @returns {GameCopy} */
export function withCards(copy, known) {
  const cards = copy.cards.map((column, index) => column.map((card, row) => card ?? known[index][row]));
  const columns = copy.state.layout.columns.map(({ down, up }, index) => ({
    down,
    up: up.map((card) => (card === UNKNOWN ? (cards[index][down] ?? card) : card)),
  }));
  return { ...copy, cards, state: { ...copy.state, layout: { ...copy.state.layout, columns } } };
}
