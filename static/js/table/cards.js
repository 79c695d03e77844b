/** Finds and shifts cards in a layout. It knows no rules: the server says what is legal. */

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];

/** The card's column, or -1 if it is not face up in one. @param {Layout} layout @param {string} card */
export const columnOf = (layout, card) => layout.columns.findIndex(({ up }) => up.includes(card));

/** The card and all that lie on it. @param {Layout} layout @param {string} card */
export function loadOf(layout, card) {
  const up = layout.columns[columnOf(layout, card)]?.up ?? [];
  return up.slice(up.indexOf(card));
}

/** @param {Column} column */
const isSpace = ({ down, up }) => !down && !up.length;

/** The move that would put a card on a pile, legal or not. @param {Layout} layout @param {string} card @param {Pile} pile */
export function moveTo(layout, card, pile) {
  return `${card}-${pile === "F" ? "F" : (layout.columns[pile].up.at(-1) ?? "E")}`;
}

/** Where a move could land, leftmost first. @param {Layout} layout @param {string} move @returns {Pile[]} */
export function pilesOf(layout, move) {
  const target = move.slice(3);
  if (target === "F") return ["F"];
  if (target !== "E") return [columnOf(layout, target)];
  return layout.columns.flatMap((column, index) => (isSpace(column) ? [index] : []));
}

/**
 * The layout after a legal move. A card that it uncovers stays face down: only the server knows it.
 * @param {Layout} layout
 * @param {string} move
 * @param {number} [column] the space to fill, counted from 1
 * @returns {Layout}
 */
export function withMove(layout, move, column) {
  const card = move.slice(0, 2);
  const [load, source] = [loadOf(layout, card), columnOf(layout, card)];
  const pile = column ? column - 1 : pilesOf(layout, move)[0];
  return {
    columns: layout.columns.map(({ down, up }, index) => ({
      down,
      up: index === source ? up.slice(0, -load.length) : index === pile ? [...up, ...load] : up,
    })),
    foundations: { ...layout.foundations, [card[1]]: layout.foundations[card[1]] + Number(pile === "F") },
  };
}

/**
 * The layouts that a winning run of moves passes through. Its first move may turn the last face-down card.
 * @param {Layout} layout
 * @param {string[]} moves
 * @param {number} [column] the space that the first move fills
 */
export function framesOf(layout, moves, column) {
  const turned = moves.map((move) => move.slice(0, 2)).find((card) => columnOf(layout, card) < 0);
  let frame = layout;
  return moves.map((move, index) => {
    frame = withMove(frame, move, index ? undefined : column);
    frame.columns = frame.columns.map((each) => (each.down && turned ? { down: 0, up: [turned] } : each));
    return frame;
  });
}
