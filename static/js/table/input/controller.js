/** Turns taps and drops into moves, highlights the cards involved, and explains illegal moves. */

import { pageData, sleep, wantsMotion } from "../../shared/dom.js";
import { local } from "../../shared/local-storage.js";
import { saveSettings, settings } from "../../shared/settings.js";
import { cardName, emptyColumnRule, joinWithOr, format, capitalise } from "../../shared/format.js";
import { basesOf, columnOf, isNextForFoundation, stackFrom, moveTo, pilesOf, RANKS, UNKNOWN } from "../play/rules.js";
import { isRunHome, runOfSuit } from "../play/runs.js";
import { shake } from "../draw/animations.js";
import { setNotice, toast } from "../draw/messages.js";
import { announce } from "../draw/announcer.js";

const runTip = () => gettext("Tap the foundation to move all of these cards at once.");
const markRunTipSeen = () => local.write("tips", { runHome: true });

const BETWEEN_CARDS_MS = 70;
const OFFER_MS = 15_000;
/** With this many more cards ready to follow one to its foundation, the player is told the quick way. */
const RUN_WORTH_A_TIP = 3;

/**
 * The cards that a card could move onto, leaving out the one that it already lies on.
 * @param {Rules} rules
 * @param {Layout} layout
 * @param {string} card
 */
function otherBases(rules, layout, card) {
  const { up } = layout.columns[columnOf(layout, card)];
  return basesOf(rules, layout, card).filter((base) => base !== up[up.indexOf(card) - 1]);
}

/** @param {Layout} layout @param {string} suit */
const foundationNeeds = (layout, suit) =>
  format(gettext("That foundation needs the %(card)s next."), {
    card: cardName(RANKS[layout.foundations[suit]] + suit),
  });

/** Explains what a card that cannot move needs. @param {Rules} rules @param {Layout} layout @param {string} moved */
function explainNeeds(rules, layout, moved) {
  const bases = otherBases(rules, layout, moved);
  const { down, up } = layout.columns[columnOf(layout, moved)];
  const space = rules.spaces.includes(moved) && (down || up[0] !== moved);
  const seen = bases.filter((base) => columnOf(layout, base) >= 0);
  const names = { card: cardName(moved), bases: joinWithOr(bases.map(cardName)), seen: seen.map(cardName)[0] };
  if (runOfSuit(layout, moved[1]).includes(moved)) return runTip();
  if (isNextForFoundation(layout, moved))
    return format(gettext("The %(card)s can go to the foundation when it is uncovered."), names);
  if (!bases.length)
    return format(
      space ? gettext("The %(card)s needs an empty column.") : gettext("The %(card)s can only go to its foundation."),
      names,
    );
  const needs = space
    ? gettext("The %(card)s needs an empty column, or the %(bases)s at the end of another column.")
    : gettext("The %(card)s needs the %(bases)s at the end of another column.");
  const where = !seen.length
    ? ngettext("That card is still face down.", "Those cards are still face down.", bases.length)
    : seen.length < bases.length
      ? gettext("The %(seen)s is marked in blue.")
      : ngettext("That card is marked in blue.", "Those cards are marked in blue.", seen.length);
  return `${format(needs, names)} ${capitalise(format(where, names))}`;
}

/** The player may have expected the card to go to an empty column. @param {Rules} rules @param {Layout} layout @param {string} card */
const isBarredFromSpace = (rules, layout, card) =>
  !rules.spaces.includes(card) && layout.columns.some(({ down, up }) => !down && !up.length);

/**
 * Explains why a move was illegal. The check itself is in rules.js.
 * @param {GameCopy} copy
 * @param {string} moved
 * @param {string} [target]
 */
function explainIllegalMove({ rules, facts, state }, moved, target) {
  const card = cardName(moved);
  const onlyKings = emptyColumnRule(facts.level);
  if (!target || target === UNKNOWN) {
    const needs = explainNeeds(rules, state.layout, moved);
    return needs !== runTip() && isBarredFromSpace(rules, state.layout, moved) ? `${needs} ${onlyKings}` : needs;
  }
  if (target === "E")
    return rules.spaces.includes(moved)
      ? format(gettext("The %(card)s is already the first card in its column."), { card })
      : onlyKings;
  if (target !== "F")
    return pageData("misfits")[facts.variant].replace("{card}", card).replace("{other}", cardName(target));
  return isNextForFoundation(state.layout, moved)
    ? format(gettext("The %(card)s is covered. Only the last card of a column can go to a foundation."), { card })
    : foundationNeeds(state.layout, moved[1]);
}

/** @typedef {ReturnType<typeof createController>} Controller */

/**
 * @param {import("../play/game.js").Playable} game
 * @param {import("../draw/board.js").Board} board
 * @param {(card: string) => Intent | undefined} hintFor
 */
export function createController(game, board, hintFor) {
  /**
   * The card being dragged, the card selected by a first tap, and the card under the pointer.
   * @type {Record<string, string | undefined>}
   */
  const active = { dragged: undefined, picked: undefined, pointed: undefined };
  /** @type {string | undefined} */
  let lastHeld;
  let offerTimer = 0;

  /** @param {string | undefined} card */
  const movesOf = (card) => game.view()?.legal.filter((move) => card && move.startsWith(card)) ?? [];

  /** @param {string | undefined} card */
  const canGoHome = (card) => movesOf(card).includes(`${card}-F`);

  function highlight() {
    const layout = board.layout();
    if (active.picked && columnOf(layout, active.picked) < 0) active.picked = undefined;
    const held = active.dragged ?? active.picked;
    const targets = movesOf(held).flatMap((move) =>
      pilesOf(layout, move).flatMap((pile) => (pile === -1 ? [] : board.end(pile, move[1]))),
    );
    const guests = game.copy()?.rules.guests ?? {};
    const looked = held ?? active.pointed ?? "";
    const neighbours = Object.keys(guests).filter(
      (card) => guests[card].includes(looked) || guests[looked]?.includes(card),
    );
    board.mark("target", targets);
    board.mark("neighbour", neighbours.filter((card) => columnOf(layout, card) >= 0).map(board.card));
    board.mark("picked", active.picked ? stackFrom(layout, active.picked).map(board.card) : []);
  }

  /** @param {string} role @param {string | undefined} card */
  function setActive(role, card) {
    if (active[role] === card) return;
    active[role] = card;
    highlight();
  }

  /** @param {string} card @param {Pile[]} piles */
  function drop(card, piles) {
    setActive("picked", undefined);
    const stack = stackFrom(board.layout(), card).reverse();
    if (piles[0] === "F" && stack.length > 1 && isRunHome(board.layout(), stack)) sendRunHome(stack);
    else return game.dispatch({ type: "move", card, piles });
  }

  /**
   * Sends cards to their foundations one by one. Other moves may be made meanwhile, but an Undo ends it.
   * @param {string[]} run
   */
  async function sendRunHome(run) {
    if (run.length > 1) markRunTipSeen();
    for (const card of run) {
      await game.dispatch({ type: "move", card, piles: ["F"] });
      const sent = game.view();
      if (wantsMotion()) await sleep(BETWEEN_CARDS_MS);
      const now = game.view();
      const next = run[run.indexOf(card) + 1];
      if (!sent || now?.key !== sent.key || now.depth < sent.depth || !canGoHome(next)) return;
    }
  }

  /** @param {string} suit */
  function tapFoundation(suit) {
    const layout = board.layout();
    const run = runOfSuit(layout, suit);
    if (run.length) sendRunHome(run);
    else if (game.view()?.status === "playing" && layout.foundations[suit] < RANKS.length)
      toast(foundationNeeds(layout, suit));
  }

  /** Picks a card up, or puts down the one that is picked. @param {Spot | undefined} spot */
  function pickOrPlace(spot) {
    const { picked } = active;
    const layout = board.layout();
    if (!picked && spot?.suit) return tapFoundation(spot.suit);
    if (picked && spot && spot.pile !== columnOf(layout, picked)) {
      const fits = movesOf(picked).includes(moveTo(layout, picked, spot.pile));
      // Otherwise the player has most likely changed their mind about which card to move.
      if (fits || !movesOf(spot.card).length) return drop(picked, [spot.pile]);
    }
    setActive("picked", spot?.card === picked ? undefined : spot?.card);
    if (active.picked)
      announce(format(gettext("Selected the %(card)s. Now choose where it goes."), { card: cardName(active.picked) }));
    else if (picked) announce(gettext("Selection cancelled."));
  }

  /** Plays the tapped card's hinted move or, if there is none, its default move. @param {Spot | undefined} spot */
  async function play(spot) {
    if (active.picked || !spot?.card) return pickOrPlace(spot);
    const { card } = spot;
    await game.dispatch(hintFor(card) ?? { type: "move", card });
    const view = game.view();
    const following = view && columnOf(view, card) < 0 ? runOfSuit(view, card[1]) : [];
    if (following.length < RUN_WORTH_A_TIP || local.read("tips").runHome) return;
    markRunTipSeen();
    toast(runTip());
  }

  /**
   * Explains why a card did not move, in case the player meant to tap but held too long or slipped too far. Someone who
   * holds the same card twice is probably trying to play it, and is offered the setting that allows that.
   * @param {string | undefined} card
   */
  function putBack(card, wasHeld = false) {
    const isHeldAgain = wasHeld && card === lastHeld && !settings.steadyHands;
    lastHeld = wasHeld ? card : undefined;
    if (!card) return;
    const text = movesOf(card).length
      ? format(gettext("To move the %(card)s, tap it briefly."), { card: cardName(card) })
      : "";
    if (!text || !isHeldAgain) return toast(text);
    toast();
    setNotice("slow taps", capitalise(text), [[gettext("Allow slow taps"), allowSlowTaps]]);
    clearTimeout(offerTimer);
    offerTimer = setTimeout(withdrawOffer, OFFER_MS);
  }

  function allowSlowTaps() {
    saveSettings({ steadyHands: true });
    withdrawOffer();
    toast(gettext("Slow taps now move cards. You can change this in Settings."));
  }

  function withdrawOffer() {
    lastHeld = undefined;
    setNotice("slow taps");
  }

  game.on("changed", () => Object.values(active).some(Boolean) && highlight());
  game.on("opened", () => setActive("picked", undefined));
  game.on("acted", withdrawOffer);
  game.on("refused", ({ intent: { card }, move }) => {
    const copy = game.copy();
    // The game's layout, not the board's: the board still shows cards while a win is being played out.
    const stack = card && copy ? stackFrom(copy.state.layout, card) : [];
    if (!stack.length || !copy) return;
    for (const each of stack) shake(/** @type {HTMLElement} */ (board.card(each)));
    const needed =
      move || isNextForFoundation(board.layout(), stack[0]) ? [] : otherBases(copy.rules, board.layout(), stack[0]);
    toast(explainIllegalMove(copy, stack[0], move?.slice(3)), () => board.mark("needed", []));
    board.mark("needed", needed.map(board.card));
  });

  return {
    drop,
    play,
    pickOrPlace,
    canGoHome,
    /** @param {string} card */
    canMove: (card) => movesOf(card).length > 0,
    picked: () => active.picked,
    putBack,
    /** @param {Spot | undefined} spot */
    tap: (spot) => (settings.twoTaps ? pickOrPlace(spot) : play(spot)),
    /** Sets the card that is hovered or pressed. @param {string | undefined} card */
    point: (card) => setActive("pointed", card),
    /** Sets the card that is being dragged. @param {string | undefined} card */
    lift: (card) => setActive("dragged", card),
  };
}
