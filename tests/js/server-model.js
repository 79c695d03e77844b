// A model of the server for simulation.js. It mirrors games/services/outbox.py and `new_actions` in play.py, and plays
// tiny deals by the page's own rules, which test_rules.py holds to the engine's.
import { keyOf, readTicket, unsignedTicket } from "../../static/js/sync/game-copy.js";
import { applyAction, dealt, isWon, legalMoves } from "../../static/js/table/play/rules.js";

const DECK = ["AC", "2C", "3C", "4C", "AH", "2H", "3H"];
const fits = (one, other) => Math.abs(DECK.indexOf(one) - DECK.indexOf(other)) === 1 && one[1] === other[1];
export const RULES = {
  guests: Object.fromEntries(DECK.map((card) => [card, DECK.filter((other) => fits(card, other))])),
  spaces: DECK,
};
export const DAILY = "2027-01-01";
/** Deals are this many microseconds apart, so that a fork, which is dated a little earlier, can be traced to its game. */
export const BETWEEN_DEALS = 10 ** 9;

const written = ({ move, to }) => (move.endsWith("-E") ? move + (to + 1) : move);
const logged = ({ move, to }) => ({ type: "move", move, ...(move.endsWith("-E") && { column: to + 1 }) });

/** @param {(below: number) => number} random @param {(game: object, view: object) => void} changed */
export function createServer(random, changed) {
  const deals = new Map();
  /** A game's fields are replaced and never changed in place, so a shallow copy of each game is a backup. */
  let games = [];
  let [secret, moment, isJoined] = [0, 0, false];
  const resolved = (player) => (isJoined ? "1" : player);
  const gamesOf = (player) => games.filter((game) => game.player === resolved(player));

  function cardsOf(name) {
    if (!deals.has(name)) {
      const deck = [...DECK];
      const take = (count) => Array.from({ length: count }, () => deck.splice(random(deck.length), 1)[0]);
      deals.set(name, [take(2), take(2), take(3)]);
    }
    return deals.get(name);
  }

  function build(player, parts) {
    const cards = cardsOf(parts.cards);
    const counts = { depth: 0, version: 0, moves: 0, undos: 0, milliseconds: 0 };
    const state = { layout: dealt(cards), line: [], kept: [], ...counts };
    const key = keyOf({ ticket: unsignedTicket(parts) });
    return { id: "", key, player, parts, cards, state, ids: [], log: [], shared: 0, fingerprint: 0, assisted: false };
  }

  function newDeal(player, isDaily) {
    moment += BETWEEN_DEALS;
    const kind = isDaily ? { source: "daily", cards: DAILY } : { source: "dealt", cards: String(deals.size) };
    return build(resolved(player), { variant: "alaska", level: "normal", moment, ...kind });
  }

  /** As in a database, the ids of the games that a restore has lost are given out again. */
  function add(game) {
    game.id = String(games.push(game));
    return game;
  }

  function viewOf({ id, parts: { variant, level, source, cards }, state, fingerprint, assisted }) {
    const { version, depth, moves, undos, milliseconds } = state;
    const [deal, daily] = source === "daily" ? [null, cards] : [cards, null];
    const status = isWon(state.layout) ? "won" : "playing";
    const kind = { variant, level, source, deal, daily };
    return { id, version, depth, moves, undos, milliseconds, fingerprint, assisted, status, ...kind };
  }

  /** An open daily shows only the cards that its two lines have turned, and those that a logged move names. */
  function cardsSeen({ cards, state, log }) {
    const turned = (line, column) => line.filter((step) => step.turned && step.from === column).length;
    return cards.map((column, index) => {
      const hidden = index - Math.max(turned(state.line, index), turned(state.kept, index));
      return column.map((card, row) => (row >= hidden || log.some(({ move }) => move?.includes(card)) ? card : null));
    });
  }

  const copyOf = (game, withLog) => ({
    ticket: `${unsignedTicket(game.parts)}:${game.player}:${secret}`,
    game: viewOf(game),
    rules: RULES,
    cards: game.parts.source === "daily" ? cardsSeen(withLog ? game : { ...game, log: [] }) : game.cards,
    line: game.state.line.map(written),
    kept: game.state.kept.map(written),
    ...(withLog && { log: game.log }),
  });

  function record(game, id, state, actions) {
    game.state = { ...state, version: game.state.version + 1 };
    game.ids = [...game.ids, id];
    game.log = [...game.log, ...actions];
    for (const letter of id) game.fingerprint = (Math.imul(game.fingerprint, 16777619) + letter.charCodeAt(0)) >>> 0;
  }

  /** Returns the code of an error, if there is one. */
  function applyRun(game, run) {
    const { version } = game.state;
    if (version === run.version && (run.fingerprint ?? game.fingerprint) !== game.fingerprint) return "stale";
    const resent = run.actions.filter((action) => action.version < version);
    const [last, fresh] = [resent.at(-1), run.actions.slice(resent.length)];
    if (last && game.ids[last.version] !== last.action_id) return "stale";
    if (fresh.length && fresh[0].version !== version) return "stale";
    for (const action of fresh) {
      const state = applyAction(RULES, game.cards, game.state, action);
      if (!state) return "illegal";
      const { type, steps } = action;
      record(game, action.action_id, state, [type === "move" ? logged(state.line[game.state.depth]) : { type, steps }]);
      if (action.version < run.shared) game.shared = game.log.length;
    }
  }

  function createFrom(player, ticket) {
    const parts = readTicket(ticket);
    const keepsGrade = ticket.endsWith(`:${secret}`) || parts.source === "daily";
    return add(build(resolved(player), keepsGrade ? parts : { ...parts, level: "classic", source: "chosen" }));
  }

  function storeRun(player, run) {
    const key = keyOf(run);
    const game = gamesOf(player).find((each) => each.key === key) ?? createFrom(player, run.ticket);
    const before = game.state;
    game.assisted ||= !!run.assisted;
    const code = applyRun(game, run);
    if (game.state !== before) changed(game, viewOf(game));
    const needsLog = !!code || run.copy || game.state.version !== run.version + run.actions.length;
    const copy = needsLog || game.parts.source === "daily" ? copyOf(game, needsLog) : undefined;
    return { game: viewOf(game), copy, error: code && { code } };
  }

  /** One action of several moves, so that afterwards the game's version differs from the length of its log. */
  function autoPlay(game) {
    let { state } = game;
    const actions = [];
    while (actions.length < 3) {
      const next = applyAction(RULES, game.cards, state, { type: "move", move: legalMoves(RULES, state.layout)[0] });
      if (!next) break;
      actions.push(logged(next.line[state.depth]));
      state = next;
    }
    if (actions.length) record(game, "autoplay", state, actions);
  }

  return {
    games: () => games,
    outbox: (player, { outbox }) => ({ outbox: outbox.map((run) => storeRun(player, run)) }),
    reserve: (player) => copyOf(newDeal(player, false), false),
    /** @param {"new" | "daily" | "latest"} want */
    seat(player, want) {
      const own = gamesOf(player);
      const found = { daily: own.findLast(({ parts }) => parts.source === "daily"), latest: own.at(-1) }[want];
      const copy = copyOf(found ?? add(newDeal(player, want === "daily")), true);
      return { player_ids: isJoined ? ["1", "2"] : [player], copy, usual: {}, wins: {} };
    },
    /** Gives a hint, or else plays some moves. Returns the game, unless it cannot be helped. */
    help(player, { id, version }, isAutoPlay) {
      const game = gamesOf(player).find((each) => each.id === id);
      if (!game || isWon(game.state.layout)) return;
      game.assisted = true;
      if (isAutoPlay && game.state.version === version) autoPlay(game);
      changed(game, viewOf(game));
      return game;
    },
    viewOf,
    backUp: () => games.map((game) => ({ ...game })),
    restore(backup) {
      games = backup.map((game) => ({ ...game, player: resolved(game.player) }));
    },
    changeSecret: () => secret++,
    join() {
      isJoined = true;
      for (const game of games) game.player = "1";
    },
  };
}
