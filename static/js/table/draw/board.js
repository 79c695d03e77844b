/** Draws a layout on the felt, keeping one element for each card. */

import { BACK, emblem, face } from "../../shared/deck.js";
import { element } from "../../shared/dom.js";
import { cardName, fill, suitName } from "../../shared/words.js";
import { RANKS, SUITS, UNKNOWN } from "../play/rules.js";
import { arrange } from "./layout.js";
import { createScroll } from "./scroll.js";
import { glide, put, turn } from "./motion.js";

const DEAL_STAGGER_MS = 9;

/** @typedef {ReturnType<typeof createBoard>} Board */

/** @param {HTMLElement} root inside the element that gives it its room */
export function createBoard(root) {
  const felt = /** @type {HTMLElement} */ (root.parentElement);
  /** Cards by name; backs by column and row. @type {Map<string, HTMLElement>} */
  const nodes = new Map();
  /** Cards under the pointer, which drawing must leave there. @type {Set<string>} */
  const held = new Set();
  /** @type {Layout} */
  let layout = { columns: Array(7).fill({ down: 0, up: [] }), foundations: { C: 0, D: 0, H: 0, S: 0 } };
  let options = {};
  let room = { width: felt.offsetWidth, height: felt.offsetHeight, tallest: felt.offsetHeight, outer: innerHeight };
  let geometry = measure();
  const scroll = createScroll(felt);

  const columns = layout.columns.map((_, index) =>
    addPile(fill(gettext("Empty column %(number)s"), { number: index + 1 }), ""),
  );
  const foundations = Object.fromEntries(
    SUITS.map((suit) => [
      suit,
      addPile(fill(gettext("Foundation for %(suit)s"), { suit: suitName(suit) }), emblem(suit)),
    ]),
  );

  /** @param {string} name @param {string} mark */
  function addPile(name, mark) {
    const slot = element("div", { class: "slot", role: "button", tabindex: "-1", "aria-label": name });
    slot.innerHTML = mark;
    return { slot, group: root.appendChild(element("div", { role: "group" }, slot)) };
  }

  function measure() {
    return arrange(layout, { ...room, ...options });
  }

  /** @param {string} key a card, or a back's place */
  function create(key) {
    const isCard = key.length === 2;
    const node = element(
      "div",
      isCard ? { "data-card": key, role: "button", tabindex: "-1", "aria-label": cardName(key) } : {},
    );
    node.className = "card";
    node.innerHTML = isCard ? face(key) : BACK;
    nodes.set(key, node);
    return node;
  }

  /**
   * Every card and back that should be on the board, in the order that a screen reader meets them.
   * @returns {Generator<Point & {key: string, group: HTMLElement, row: number, index: number, overlapped?: boolean, covered?: boolean}>}
   */
  function* placements() {
    for (const [index, { up, down }] of layout.columns.entries()) {
      const [{ x, ...at }, { group }] = [geometry.columns[index], columns[index]];
      for (const [row, y] of at.down.entries())
        yield { key: `${index}:${row}`, group, x, y, row, index: geometry.index };
      for (const [row, card] of up.entries()) {
        const key = card === UNKNOWN ? `${index}:${down}` : card;
        const overlapped = row < up.length - 1;
        yield {
          key,
          group,
          x,
          y: at.up[row],
          row: down + row,
          index: overlapped ? at.index : geometry.index,
          overlapped,
        };
      }
    }
    for (const suit of SUITS) {
      const [count, { group }] = [layout.foundations[suit], foundations[suit]];
      for (let row = 0; row < count; row++) {
        yield {
          key: RANKS[row] + suit,
          group,
          ...geometry.foundations[suit],
          row,
          index: geometry.index,
          covered: row < count - 1,
        };
      }
    }
  }

  function drawPiles() {
    root.style.cssText = `--card-width: ${geometry.cardWidth}px; height: ${geometry.height}px`;
    scroll.fit(geometry.height - room.height);
    layout.columns.forEach(({ down, up }, index) => {
      const { slot, group } = columns[index];
      group.setAttribute(
        "aria-label",
        fill(gettext("Column %(number)s, %(down)s face down"), { number: index + 1, down }),
      );
      slot.setAttribute("aria-hidden", String(down + up.length > 0));
      put(slot, { x: geometry.columns[index].x, y: geometry.top });
    });
    for (const suit of SUITS) {
      const { slot, group } = foundations[suit];
      const home = { suit: suitName(suit), count: layout.foundations[suit] };
      group.setAttribute("aria-label", fill(gettext("%(suit)s: %(count)s of 13 home"), home));
      slot.style.height = `${geometry.homeHeight}px`;
      put(slot, geometry.foundations[suit]);
    }
  }

  /** @param {Layout} next @param {"glide" | "deal" | "still"} how */
  function draw(next, how = "glide") {
    const focused = root.querySelector(":focus-visible");
    layout = next;
    geometry = measure();
    drawPiles();
    const unused = new Set(nodes.keys());
    for (const { key, group, row, index, overlapped = false, covered = false, ...point } of placements()) {
      const isNew = !unused.delete(key);
      const node = nodes.get(key) ?? create(key);
      const above = !isNew && (node.parentElement !== group || node.classList.contains("held"));
      if (group.children[row + 1] !== node) group.insertBefore(node, group.children[row + 1] ?? null);
      node.style.setProperty("--row", String(row + 1));
      node.style.setProperty("--index", index.toFixed(2));
      node.classList.toggle("overlapped", overlapped);
      node.classList.toggle("covered", covered);
      node.setAttribute("aria-hidden", String(covered));
      if (held.has(key)) continue;
      node.classList.remove("held");
      if (how === "deal") put(node, { x: (geometry.width - geometry.cardWidth) / 2, y: geometry.height });
      if (how === "still") put(node, point);
      else
        glide(node, point, {
          above,
          delay: how === "deal" ? (row * 7 + point.x / geometry.cardWidth) * DEAL_STAGGER_MS : 0,
        });
      if (isNew && how === "glide") turn(node);
    }
    for (const key of unused) {
      nodes.get(key)?.remove();
      nodes.delete(key);
    }
    // Moving an element to another pile drops its focus.
    root.dispatchEvent(new CustomEvent("drawn", { detail: { hadFocus: focused !== null } }));
  }

  new ResizeObserver(() => {
    if (room.width === felt.offsetWidth && room.height === felt.offsetHeight) return;
    const [width, height] = [felt.offsetWidth, felt.offsetHeight];
    const sameWindow = width === room.width && innerHeight === room.outer;
    room = { width, height, tallest: Math.max(height, sameWindow ? room.tallest : 0), outer: innerHeight };
    draw(layout, "still");
  }).observe(felt);

  return {
    root,
    held,
    scroll,
    draw,
    layout: () => layout,
    geometry: () => geometry,
    /** @param {string} card */
    card: (card) => nodes.get(card),
    /** @param {{zoom: number, leftHanded: boolean}} chosen */
    configure(chosen) {
      options = chosen;
      draw(layout, "still");
    },
    /** The element that stands for a pile when a card of this suit is put on it. @param {Pile} pile @param {string} suit */
    end(pile, suit) {
      return /** @type {HTMLElement} */ ((pile === "F" ? foundations[suit] : columns[pile]).group.lastElementChild);
    },
    /** What an element of the board stands for. @param {EventTarget | null} target @returns {Spot | undefined} */
    spotOf(target) {
      const node = target instanceof Element ? target.closest(".card, .slot") : null;
      if (!(node instanceof HTMLElement)) return;
      const pile = columns.findIndex(({ group }) => group === node.parentElement);
      return pile < 0 ? { pile: "F" } : { pile, card: node.dataset.card };
    },
    /** What the keyboard can reach: each column's face-up cards or its space, then the foundations. */
    stops: () =>
      /** @type {HTMLElement[][]} */ ([
        ...columns.map(({ slot }, index) =>
          layout.columns[index].up.some((card) => card !== UNKNOWN)
            ? layout.columns[index].up.map((card) => nodes.get(card))
            : [slot],
        ),
        SUITS.map((suit) => foundations[suit].group.lastElementChild),
      ]),
    /** Gives a class to these elements and takes it from all others. @param {string} name @param {(HTMLElement | undefined)[]} chosen */
    mark(name, chosen) {
      for (const node of root.querySelectorAll(`.${name}`)) node.classList.remove(name);
      for (const node of chosen) node?.classList.add(name);
    },
  };
}
