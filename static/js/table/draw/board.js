/**
 * Draws a layout on the felt, keeping one element for each card. So that a move shows in the very next frame, drawing
 * only starts the cards moving. Their faces are brought up to date after that frame, and the order for screen readers
 * when they have landed.
 */

import { suitSvg, cardFaceSvg } from "../../shared/card-svg.js";
import { element, setAttribute, wantsMotion } from "../../shared/dom.js";
import { afterFrame } from "../../shared/frame.js";
import { cardName, format, suitName } from "../../shared/format.js";
import { columnOf, RANKS, SUITS, UNKNOWN } from "../play/rules.js";
import { arrange } from "./layout.js";
import { dealOut, translation, turn } from "./animations.js";
import { createScroll } from "./scroll.js";

const DEAL_STAGGER_MS = 9;
/** A little longer than a card's transition in table.css. */
const LANDING_MS = 190;
/** Added to the z-index of cards that are in the air or being dragged. */
const [FLYING, HELD] = [100, 200];

/**
 * @typedef {ReturnType<typeof createBoard>} Board
 * @typedef {{slot: HTMLElement, group: HTMLElement}} PileNodes
 * @typedef {Point & {key: string, pile: PileNodes, row: number, indexScale: number, overlapped?: boolean, covered?: boolean}} Place
 */

/** @type {WeakMap<HTMLElement, Record<string, string>>} */
const written = new WeakMap();

/**
 * Sets a style only if it has changed. Values are cached, because even reading a style from the DOM is slow.
 * @param {HTMLElement} node
 * @param {string} name
 * @param {string} value
 */
function setStyle(node, name, value) {
  const styles = written.get(node) ?? {};
  if (styles[name] === value) return;
  written.set(node, Object.assign(styles, { [name]: value }));
  node.style.setProperty(name, value);
}

/** @param {Place} place */
function createCard({ key, overlapped, indexScale }) {
  const names = { "data-card": key, role: "button", tabindex: "-1", "aria-label": cardName(key) };
  const node = element("div", { ...names, class: overlapped ? "card overlapped" : "card" });
  node.innerHTML = cardFaceSvg(key);
  setStyle(node, "--index", indexScale.toFixed(2));
  return node;
}

/** @param {HTMLElement} root inside the felt, which is inside the table */
export function createBoard(root) {
  const felt = /** @type {HTMLElement} */ (root.parentElement);
  const table = /** @type {HTMLElement} */ (felt.parentElement);
  const scroll = createScroll(felt);
  /** @type {Map<string, {node: HTMLElement, place: Place}>} */
  const cards = new Map();
  /** The cards being dragged, which drawing must leave under the pointer. @type {string[]} */
  let held = [];
  /** @type {Set<string>} */
  const flying = new Set();
  /** For each CSS class set by `mark`, the elements that have it. @type {Record<string, HTMLElement[]>} */
  const marked = {};
  /** @type {Layout} */
  let layout = { columns: Array(7).fill({ down: 0, up: [] }), foundations: { C: 0, D: 0, H: 0, S: 0 } };
  let options = {};
  let room = measureFelt();
  let geometry = arrange(layout, room);
  let draws = 0;

  const columns = layout.columns.map((_, index) =>
    addPile(format(gettext("Empty column %(number)s"), { number: index + 1 }), ""),
  );
  // Backs are hidden and shown again, because making 21 new ones would delay the frame of a Restart.
  const backs = columns.map((_, count) => Array.from({ length: count }, () => element("div", { class: "card back" })));
  root.append(element("div", {}, ...backs.flat()));
  const foundations = Object.fromEntries(
    SUITS.map((suit) => [
      suit,
      addPile(format(gettext("Foundation for %(suit)s"), { suit: suitName(suit) }), suitSvg(suit)),
    ]),
  );

  /** @param {string} name @param {string} mark @returns {PileNodes} */
  function addPile(name, mark) {
    const slot = element("div", { class: "slot", role: "button", tabindex: "-1", "aria-label": name });
    slot.innerHTML = mark;
    return { slot, group: root.appendChild(element("div", { role: "group" }, slot)) };
  }

  function measureFelt() {
    const barHeight = Number.parseFloat(getComputedStyle(felt).getPropertyValue("--bar-over-felt")) || 0;
    return { width: felt.offsetWidth, height: felt.offsetHeight, barHeight };
  }

  /** Every face-up card that should be on the board, in reading order. @returns {Generator<Place>} */
  function* places() {
    const { indexScale } = geometry;
    for (const [index, { up }] of layout.columns.entries()) {
      const column = geometry.columns[index];
      const pile = columns[index];
      for (const [row, key] of up.entries()) {
        const overlapped = row < up.length - 1;
        const place = { key, pile, x: column.x, y: column.up[row], row, overlapped };
        if (key !== UNKNOWN) yield { ...place, indexScale: overlapped ? column.indexScale : indexScale };
      }
    }
    for (const suit of SUITS) {
      const count = layout.foundations[suit];
      const pile = foundations[suit];
      const point = geometry.foundations[suit];
      for (let row = 0; row < count; row++)
        yield { key: RANKS[row] + suit, pile, ...point, row, indexScale, covered: row < count - 1 };
    }
  }

  /** Draws what depends on the size of the felt alone, and tells the style sheet where no card will ever be. */
  function drawFelt() {
    setStyle(root, "--card-width", `${geometry.cardWidth}px`);
    table.classList.toggle("wide-felt", geometry.wide);
    for (const [name, length] of Object.entries(geometry.spare))
      setStyle(table, `--spare-${name}`, `${Math.round(length)}px`);
    for (const [index, { slot }] of columns.entries())
      slot.style.transform = translation({ x: geometry.columns[index].x, y: geometry.top });
    for (const suit of SUITS) foundations[suit].slot.style.transform = translation(geometry.foundations[suit]);
  }

  /** @param {Layout} next @param {"glide" | "deal" | "still"} how */
  function draw(next, how = "glide") {
    const changed = next.columns.filter(({ up }, index) => String(up) !== String(layout.columns[index].up));
    const isOneMove = how === "glide" && changed.length <= 2;
    layout = next;
    geometry = arrange(layout, { ...room, ...options }, isOneMove ? geometry.columns : undefined);
    if (how !== "glide") drawFelt();
    drawCards(how);
  }

  /** @param {"glide" | "deal" | "still"} how */
  function drawCards(how) {
    const hadFocus = root.contains(document.activeElement) && !!document.activeElement?.matches(":focus-visible");
    root.classList.toggle("gliding", how === "glide");
    setStyle(root, "height", `${geometry.height}px`);
    scroll.fit(geometry.height - room.height);

    const gone = new Set(cards.keys());
    drawBacks(how);
    for (const place of places()) {
      const { key, pile } = place;
      const before = cards.get(key);
      const node = before?.node ?? pile.group.appendChild(createCard(place));
      cards.set(key, { node, place });
      gone.delete(key);
      if (before && before.place.pile !== pile) flying.add(key);
      if (!held.includes(key)) position(node, place);
      if (how === "deal") deal(node, place);
      else if (how === "glide" && !before) turn(node, place);
    }
    for (const key of gone) {
      cards.get(key)?.node.remove();
      cards.delete(key);
    }

    const thisDraw = ++draws;
    const landIfLast = () => thisDraw === draws && finishMove();
    root.toggleAttribute("data-moving", true);
    if (how !== "glide") finishMove();
    else
      afterFrame(() => {
        drawFaces();
        setTimeout(landIfLast, wantsMotion() ? LANDING_MS : 0);
      });
    root.dispatchEvent(new CustomEvent("drawn", { detail: { hadFocus, geometry } }));
  }

  /**
   * Draws the face-down cards. A turned card whose identity the server has not yet sent is also drawn face down.
   * @param {string} how
   */
  function drawBacks(how) {
    for (const [index, { x, down, up }] of geometry.columns.entries()) {
      const heights = layout.columns[index].up[0] === UNKNOWN ? [...down, up[0]] : down;
      for (const [row, node] of backs[index].entries()) {
        setStyle(node, "opacity", row < heights.length ? "1" : "0");
        const point = { x, y: heights[row] ?? heights.at(-1) ?? geometry.top };
        if (row < heights.length || how !== "glide") setStyle(node, "transform", translation(point));
        if (row < heights.length && how === "deal") deal(node, point);
      }
    }
  }

  /** Cards are dealt row by row, from the bottom of the felt. @param {HTMLElement} node @param {Point} point */
  function deal(node, point) {
    const { width, height, top, cardWidth } = geometry;
    const order = (60 * (point.y - top)) / height + point.x / cardWidth;
    dealOut(node, { x: (width - cardWidth) / 2, y: height }, point, order * DEAL_STAGGER_MS);
  }

  /** @param {HTMLElement} node @param {Place} place */
  function position(node, place) {
    setStyle(node, "transform", translation(place));
    setStyle(node, "z-index", String(place.row + 1 + (flying.has(place.key) ? FLYING : 0)));
  }

  /**
   * Shows the picture of each newly uncovered card. Pictures of newly covered cards are hidden later, when the move
   * ends.
   */
  function drawFaces() {
    for (const { node, place } of cards.values()) {
      setStyle(node, "--index", place.indexScale.toFixed(2));
      if (!place.overlapped) node.classList.toggle("overlapped", false);
      if (!place.covered) node.classList.toggle("covered", false);
    }
  }

  /**
   * Moves each card's element into its pile's, in reading order. Doing this sooner would interrupt its CSS transition.
   */
  function finishMove() {
    const focused = root.querySelector(":focus-visible");
    flying.clear();
    drawFaces();
    for (const place of places()) {
      const { node } = /** @type {{node: HTMLElement}} */ (cards.get(place.key));
      const { group } = place.pile;
      if (group.children[place.row + 1] !== node) group.insertBefore(node, group.children[place.row + 1] ?? null);
      if (!held.includes(place.key)) position(node, place);
      node.classList.toggle("overlapped", !!place.overlapped);
      node.classList.toggle("covered", !!place.covered);
      setAttribute(node, "aria-hidden", !!place.covered);
    }
    for (const [index, { down, up }] of layout.columns.entries()) {
      const label = format(gettext("Column %(number)s, %(down)s face down"), { number: index + 1, down });
      setAttribute(columns[index].group, "aria-label", label);
      setAttribute(columns[index].slot, "aria-hidden", down + up.length > 0);
    }
    for (const suit of SUITS) {
      const home = { suit: suitName(suit), count: layout.foundations[suit] };
      setAttribute(
        foundations[suit].group,
        "aria-label",
        format(gettext("%(suit)s: %(count)s of 13 on the foundation"), home),
      );
    }
    // Moving an element drops its focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
    root.toggleAttribute("data-moving", false);
  }

  /** @param {string} key */
  const card = (key) => cards.get(key)?.node;

  /**
   * Returns a pile's top card, or its slot if it is empty. `suit` selects the foundation.
   * @param {Pile} pile
   * @param {string} suit
   */
  function topOf(pile, suit) {
    if (pile === "F") return card(RANKS[layout.foundations[suit] - 1] + suit) ?? foundations[suit].slot;
    return card(layout.columns[pile].up.at(-1) ?? "") ?? columns[pile].slot;
  }

  /**
   * Gives a class to these elements and takes it from all others.
   * @param {string} name
   * @param {(HTMLElement | undefined)[]} chosen
   */
  function mark(name, chosen) {
    for (const node of marked[name] ?? []) node.classList.toggle(name, chosen.includes(node));
    marked[name] = chosen.filter((node) => node !== undefined);
    for (const node of marked[name]) node.classList.toggle(name, true);
  }

  new ResizeObserver(() => {
    const size = measureFelt();
    if (size.width === room.width && size.height === room.height) return;
    room = size;
    draw(layout, "still");
  }).observe(felt);

  return {
    root,
    scroll,
    draw,
    card,
    end: topOf,
    mark,
    layout: () => layout,
    geometry: () => geometry,
    /** @param {{zoom: number, leftHanded: boolean}} chosen */
    configure(chosen) {
      options = chosen;
      draw(layout, "still");
    },
    /**
     * Lifts these cards above the others for a drag. Any that were lifted before glide to their places.
     * @param {string[]} keys
     */
    setDragged(keys) {
      for (const key of held) flying.add(key);
      held = keys;
      mark("held", held.map(card));
      for (const [row, node] of marked.held.entries()) setStyle(node, "z-index", String(HELD + row));
      if (!held.length) drawCards("glide");
    },
    /** Moves the lifted cards. @param {Point[]} points */
    moveDragged(points) {
      for (const [at, node] of marked.held.entries()) setStyle(node, "transform", translation(points[at]));
    },
    /**
     * Returns the pile and card that an element of the board represents.
     * @param {EventTarget | null} target
     * @returns {Spot | undefined}
     */
    spotOf(target) {
      const node = target instanceof Element ? target.closest("[data-card], .slot") : null;
      if (!(node instanceof HTMLElement)) return;
      const name = node.dataset.card;
      const pile = name ? columnOf(layout, name) : columns.findIndex(({ group }) => group === node.parentElement);
      if (pile >= 0) return { pile, card: name };
      return { pile: "F", suit: name?.[1] ?? SUITS.find((suit) => foundations[suit].slot === node) };
    },
    /** Returns the focusable elements: each column's face-up cards or empty slot, and then the foundations. */
    focusableElements: () => [
      ...layout.columns.map(({ up }, index) => {
        const nodes = up.flatMap((name) => card(name) ?? []);
        return nodes.length ? nodes : [columns[index].slot];
      }),
      SUITS.map((suit) => topOf("F", suit)),
    ],
  };
}
