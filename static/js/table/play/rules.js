/**
 * The game's rules, with no DOM. The server's `Rules` table says which cards fit on which, and which may fill a space.
 * The rest duplicates games/engine, and tests/js/test_rules.py checks that the two agree.
 */

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
/** A card of an open daily that has turned, but that the server has yet to name. Nothing fits on it. */
export const UNKNOWN = "??";
/** The most time that one action can add to a game's clock. */
export const LONGEST_GAP_MS = 5 * 60 * 1000;
/** So few moves after a Restart may be accidental, so they never replace a longer saved line. */
export const SLIP_MOVES = 2;

/** @param {string} card */
const rank = (card) => RANKS.indexOf(card[0]);
/** @param {Layout} layout @param {string} card */
export const isNextForFoundation = (layout, card) => layout.foundations[card[1]] === rank(card);

/** The card's column, or -1 if it is not face up in one. @param {Layout} layout @param {string} card */
export const columnOf = (layout, card) => layout.columns.findIndex(({ up }) => up.includes(card));

/** The card and all that lie on it. @param {Layout} layout @param {string} card */
export function stackFrom(layout, card) {
  const up = layout.columns[columnOf(layout, card)]?.up ?? [];
  return up.slice(up.indexOf(card));
}

/** @param {Layout} layout */
export const faceDown = (layout) => layout.columns.reduce((sum, { down }) => sum + down, 0);

/**
 * The move that would put a card on a pile, legal or not.
 * @param {Layout} layout
 * @param {string} card
 * @param {Pile} pile
 */
export function moveTo(layout, card, pile) {
  return `${card}-${pile === "F" ? "F" : (layout.columns[pile].up.at(-1) ?? "E")}`;
}

/** Where a move could land, leftmost first. @param {Layout} layout @param {string} move @returns {Pile[]} */
export function pilesOf(layout, move) {
  const target = move.slice(3);
  if (target === "F") return ["F"];
  if (target !== "E") return [columnOf(layout, target)];
  return layout.columns.flatMap(({ up }, index) => (up.length ? [] : [index]));
}

/**
 * In tap order: home, onto a higher card, into a space, onto a lower card.
 * @param {Rules} rules
 * @param {Layout} layout
 */
export function legalMoves(rules, layout) {
  /** @type {string[][]} */
  const [home, higher, lower] = [[], [], []];
  layout.columns.forEach(({ up }, index) => {
    const end = up.at(-1);
    if (!end || end === UNKNOWN) return;
    if (isNextForFoundation(layout, end)) home.push(`${end}-F`);
    for (const card of rules.guests[end])
      if (![-1, index].includes(columnOf(layout, card)))
        (rank(card) < rank(end) ? higher : lower).push(`${card}-${end}`);
  });
  const entering = layout.columns.some(({ up }) => !up.length) ? rules.spaces : [];
  const free = entering.filter((card) => layout.columns.some(({ down, up }) => up.includes(card, down ? 0 : 1)));
  return [...home, ...higher, ...free.map((card) => `${card}-E`), ...lower];
}

/** The move that a tap on the card makes. @param {string[]} legal @param {string} card */
export const moveForTap = (legal, card) => legal.find((move) => move.startsWith(card));

/**
 * Turns an intent into an action. If none of its piles is legal, the first is used, so that the error can name it.
 * @param {LocalView} view
 * @param {Intent} intent
 * @returns {ActionInput}
 */
export function actionForIntent(view, { type, card, piles, steps }) {
  if (!card) return { type, steps };
  if (!piles || columnOf(view, card) < 0) return { type, move: moveForTap(view.legal, card) };
  const pile = piles.find((each) => view.legal.includes(moveTo(view, card, each))) ?? piles[0];
  const move = moveTo(view, card, pile);
  return { type, move, column: pile !== "F" && move.endsWith("E") ? pile + 1 : undefined };
}

/** @param {Layout} layout @param {string} card */
const isHome = (layout, card) => layout.foundations[card[1]] > rank(card);

/**
 * The cards, not yet home, on which a card may lie.
 * @param {Rules} rules
 * @param {Layout} layout
 * @param {string} card
 */
export const basesOf = (rules, layout, card) =>
  Object.keys(rules.guests).filter((base) => rules.guests[base].includes(card) && !isHome(layout, base));

/**
 * Returns a card that can go to its foundation with no risk of losing a win, judging by the visible cards alone.
 * @param {Rules} rules
 * @param {Layout} layout
 */
export function safeCard(rules, layout) {
  for (const { up } of layout.columns) {
    const card = up.at(-1);
    const under = up.at(-2);
    if (!card || !isNextForFoundation(layout, card)) continue;
    const fitting = rules.guests[card].filter((other) => !isHome(layout, other));
    const onlyBeneath = [...fitting, ...basesOf(rules, layout, card)].every((each) => each === under);
    if (!fitting.length || (onlyBeneath && (rules.spaces.includes(fitting[0]) || !rules.spaces.includes(card))))
      return card;
  }
}

/**
 * Whether no sequence of moves can turn a card or send one home. It yields at each position, as there may be many.
 * @param {Rules} rules @param {Layout} start @returns {Generator<void, boolean>}
 */
export function* isDeadEnd(rules, start) {
  const keyOf = (/** @type {Layout} */ { columns }) => String(columns.map(({ down, up }) => down + up.join("")).sort());
  const met = new Map([[keyOf(start), start]]);
  for (const layout of met.values()) {
    for (const move of legalMoves(rules, layout)) {
      const step = stepFor(layout, move);
      if (step.turned || step.to === "F") return false;
      const next = after([], layout, step);
      if (!met.has(keyOf(next))) met.set(keyOf(next), next);
    }
    yield;
  }
  return true;
}

/** @param {Layout} layout @param {string} move @param {number} [column] the space to fill, from 1 @returns {Step} */
export function stepFor(layout, move, column) {
  const from = columnOf(layout, move.slice(0, 2));
  const { down, up } = layout.columns[from];
  return { move, from, to: column ? column - 1 : pilesOf(layout, move)[0], turned: down > 0 && move.startsWith(up[0]) };
}

/**
 * Moves a card, and those on top of it, between two piles.
 * @param {Layout} layout
 * @param {string} card
 * @param {Pile} from
 * @param {Pile} to
 */
function shift(layout, card, from, to) {
  const stack = from === "F" ? [card] : stackFrom(layout, card);
  const home = layout.foundations[card[1]] + Number(to === "F") - Number(from === "F");
  return {
    columns: layout.columns.map(({ down, up }, index) => ({
      down,
      up: index === from ? up.slice(0, -stack.length) : index === to ? [...up, ...stack] : up,
    })),
    foundations: { ...layout.foundations, [card[1]]: home },
  };
}

/** @param {Cards} cards @param {Layout} layout @param {Step} step @returns {Layout} */
export function after(cards, layout, { move, from, to, turned }) {
  const next = shift(layout, move.slice(0, 2), from, to);
  const down = layout.columns[from].down - 1;
  if (turned) next.columns[from] = { down, up: [cards[from][down] ?? UNKNOWN] };
  return next;
}

/** @param {Layout} layout @param {Step} step @returns {Layout} */
function before(layout, { move, from, to, turned }) {
  const next = shift(layout, move.slice(0, 2), to, from);
  const { down, up } = next.columns[from];
  if (turned) next.columns[from] = { down: down + 1, up: up.slice(1) };
  return next;
}

/** @param {Cards} cards @returns {Layout} */
export const dealt = (cards) => ({
  columns: cards.map((column, down) => ({ down, up: /** @type {string[]} */ (column.slice(down)) })),
  foundations: { C: 0, D: 0, H: 0, S: 0 },
});

/** The foundation moves that finish the game, if no card is face down and they alone would. @param {Layout} layout */
function finishingSteps(layout) {
  const steps = [];
  if (faceDown(layout)) return [];
  for (let left = layout; !isWon(left); ) {
    const ready = left.columns.flatMap(({ up }) => up.slice(-1)).filter((card) => isNextForFoundation(left, card));
    if (!ready.length) return [];
    const [card] = ready.sort((a, b) => rank(a) - rank(b) || SUITS.indexOf(a[1]) - SUITS.indexOf(b[1]));
    steps.push(stepFor(left, `${card}-F`));
    left = after([], left, steps[steps.length - 1]);
  }
  return steps;
}

/** @param {Layout} layout */
export const isWon = (layout) => layout.columns.every(({ up }) => !up.length);

/** @param {Step[]} line @param {Step[]} start */
const beginsWith = (line, start) => start.every(({ move, to }, at) => move === line[at]?.move && to === line[at].to);

/**
 * Returns the state after undoing or redoing moves until `depth` of them are played.
 * @param {Cards} cards
 * @param {State} state
 * @param {number} depth
 * @returns {State}
 */
export function seek(cards, state, depth) {
  const forward = state.line.slice(state.depth, depth).reduce((at, step) => after(cards, at, step), state.layout);
  return { ...state, layout: state.line.slice(depth, state.depth).reduceRight(before, forward), depth };
}

/**
 * @param {Rules} rules
 * @param {Cards} cards
 * @param {State} state
 * @param {ActionInput} action
 * @returns {State | undefined}
 */
function moved(rules, cards, state, { type, move = "", column, steps = 1 }) {
  const { layout, line, depth, kept } = state;
  if (type === "move") {
    if (!legalMoves(rules, layout).includes(move) || (column && layout.columns[column - 1].up.length)) return;
    const step = stepFor(layout, move, column);
    const longer = [...line.slice(0, depth), step, ...finishingSteps(after(cards, layout, step))];
    return seek(cards, { ...state, line: longer }, longer.length);
  }
  const played = line.slice(0, depth);
  if (type === "recall" && kept.length)
    return beginsWith(line, kept)
      ? { ...seek(cards, state, kept.length), kept: played }
      : seek(cards, { ...seek(cards, state, 0), line: kept, kept: depth ? played : line }, kept.length);
  if (type === "restart" && depth) {
    const addsLittle = depth <= SLIP_MOVES || beginsWith(kept, played);
    return { ...seek(cards, state, 0), kept: addsLittle && kept.length > depth ? kept : played };
  }
  const wanted = { undo: depth - steps, redo: depth + steps }[type] ?? -1;
  if (wanted >= 0 && wanted <= line.length) return seek(cards, state, wanted);
}

/**
 * The game after an action, or nothing if the rules refuse it.
 * @param {Rules} rules @param {Cards} cards @param {State} state @param {ActionInput} action
 * @returns {State | undefined}
 */
export function applyAction(rules, cards, state, action) {
  const next = isWon(state.layout) ? undefined : moved(rules, cards, state, action);
  if (!next) return;
  const gained = action.type === "recall" ? 0 : next.depth - state.depth;
  return {
    ...next,
    version: state.version + 1,
    moves: state.moves + Math.max(gained, 0),
    undos: state.undos - (action.type === "undo" ? gained : 0),
    milliseconds: state.milliseconds + (state.moves && Math.min(action.active_ms ?? 0, LONGEST_GAP_MS)),
  };
}
