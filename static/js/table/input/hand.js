/** What taps and drops mean, and what lights up meanwhile. */

import { pageData } from "../../shared/dom.js";
import { settings } from "../../shared/settings.js";
import { cardName, either, fill, sentence } from "../../shared/words.js";
import { basesOf, columnOf, goesHome, loadOf, moveTo, pilesOf, RANKS, UNKNOWN } from "../play/rules.js";
import { shake } from "../draw/motion.js";
import { say } from "../draw/messages.js";
import { speak } from "../draw/speech.js";

/** What a card that cannot move is waiting for. @param {Rules} rules @param {Layout} layout @param {string} moved */
function needsOf(rules, layout, moved) {
  const [bases, { down, up }] = [basesOf(rules, layout, moved), layout.columns[columnOf(layout, moved)]];
  const [space, seen] = [
    rules.spaces.includes(moved) && (down || up[0] !== moved),
    bases.filter((base) => columnOf(layout, base) >= 0),
  ];
  const names = { card: cardName(moved), bases: either(bases.map(cardName)), seen: seen.map(cardName)[0] };
  if (goesHome(layout, moved)) return fill(gettext("The %(card)s can go home once nothing lies on it."), names);
  if (!bases.length)
    return fill(
      space
        ? gettext("The %(card)s needs an empty column.")
        : gettext("The %(card)s can only wait for its foundation."),
      names,
    );
  const needs = space
    ? gettext("The %(card)s needs an empty column, or the %(bases)s at the end of another.")
    : gettext("The %(card)s needs the %(bases)s at the end of another column.");
  const where = !seen.length
    ? ngettext("That is still face down.", "Those are still face down.", bases.length)
    : seen.length < bases.length
      ? gettext("The %(seen)s is marked in blue.")
      : ngettext("It is marked in blue.", "They are marked in blue.", seen.length);
  return `${fill(needs, names)} ${sentence(fill(where, names))}`;
}

/** Words a refusal; the rules have already made it. @param {Copy} copy @param {string} moved @param {string} [target] */
function whyNot({ rules, facts, state }, moved, target) {
  const card = cardName(moved);
  if (!target || target === UNKNOWN) return needsOf(rules, state.layout, moved);
  if (target === "E")
    return rules.spaces.includes(moved)
      ? fill(gettext("The %(card)s already heads its column."), { card })
      : gettext("Only a King can fill an empty column.");
  if (target !== "F")
    return pageData("misfits")[facts.variant].replace("{card}", card).replace("{other}", cardName(target));
  const next = RANKS[state.layout.foundations[moved[1]]] + moved[1];
  return next === moved
    ? fill(gettext("The %(card)s is covered. Only a column’s last card can go to a foundation."), { card })
    : fill(gettext("That foundation needs the %(card)s next."), { card: cardName(next) });
}

/** @typedef {ReturnType<typeof createHand>} Hand */

/**
 * @param {import("../play/game.js").Playable} game
 * @param {import("../draw/board.js").Board} board
 * @param {(card: string) => Intent | undefined} hintFor
 */
export function createHand(game, board, hintFor) {
  /** The card being dragged, the one waiting to be shown its place, and the one pointed at. @type {Record<string, string | undefined>} */
  const hand = { dragged: undefined, picked: undefined, pointed: undefined };

  /** @param {string | undefined} card */
  const movesOf = (card) => game.view()?.legal.filter((move) => card && move.startsWith(card)) ?? [];

  function light() {
    const layout = board.layout();
    if (hand.picked && columnOf(layout, hand.picked) < 0) hand.picked = undefined;
    const held = hand.dragged ?? hand.picked;
    const targets = movesOf(held).flatMap((move) =>
      pilesOf(layout, move).flatMap((pile) => (pile === -1 ? [] : board.end(pile, move[1]))),
    );
    const [guests, looked] = [game.copy()?.rules.guests ?? {}, held ?? hand.pointed ?? ""];
    const neighbours = Object.keys(guests).filter(
      (card) => guests[card].includes(looked) || guests[looked]?.includes(card),
    );
    board.mark("target", targets);
    board.mark("neighbour", neighbours.filter((card) => columnOf(layout, card) >= 0).map(board.card));
    board.mark("picked", hand.picked ? loadOf(layout, hand.picked).map(board.card) : []);
  }

  /** @param {string} role @param {string | undefined} card */
  function hold(role, card) {
    if (hand[role] === card) return;
    hand[role] = card;
    light();
  }

  /** @param {string} card @param {Pile[]} piles */
  function drop(card, piles) {
    hold("picked", undefined);
    return game.ask({ type: "move", card, piles });
  }

  /** Picks a card up, or puts down the one that is picked. @param {Spot | undefined} spot */
  function pickOrPlace(spot) {
    const [{ picked }, layout] = [hand, board.layout()];
    if (picked && spot && spot.pile !== columnOf(layout, picked)) {
      const fits = movesOf(picked).includes(moveTo(layout, picked, spot.pile));
      // Otherwise the player has most likely changed their mind about which card to move.
      if (fits || !movesOf(spot.card).length) return drop(picked, [spot.pile]);
    }
    hold("picked", spot?.card === picked ? undefined : spot?.card);
    if (hand.picked)
      speak(fill(gettext("Picked up the %(card)s. Now choose its place."), { card: cardName(hand.picked) }));
    else if (picked) speak(gettext("Put back."));
  }

  /** Makes the card's own best move. @param {Spot | undefined} spot */
  function play(spot) {
    if (hand.picked) return pickOrPlace(spot);
    if (spot?.card) return game.ask(hintFor(spot.card) ?? { type: "move", card: spot.card });
  }

  game.on("changed", () => Object.values(hand).some(Boolean) && light());
  game.on("opened", () => hold("picked", undefined));
  game.on("refused", ({ intent: { card }, move }) => {
    const load = card ? loadOf(board.layout(), card) : [];
    const copy = game.copy();
    if (!load.length || !copy) return;
    for (const each of load) shake(/** @type {HTMLElement} */ (board.card(each)));
    const needed = move || goesHome(board.layout(), load[0]) ? [] : basesOf(copy.rules, board.layout(), load[0]);
    say(whyNot(copy, load[0], move?.slice(3)), () => board.mark("needed", []));
    board.mark("needed", needed.map(board.card));
  });

  return {
    drop,
    play,
    pickOrPlace,
    picked: () => hand.picked,
    /** In case a tap was meant, but was held too long or slipped too far. @param {string | undefined} card */
    putBack(card) {
      if (card && movesOf(card).length)
        say(fill(gettext("The %(card)s stays where it is. A short tap plays it."), { card: cardName(card) }));
    },
    /** @param {Spot | undefined} spot */
    tap: (spot) => (settings.twoTaps ? pickOrPlace(spot) : play(spot)),
    /** The card that is pointed at or pressed. @param {string | undefined} card */
    point: (card) => hold("pointed", card),
    /** The card that is being dragged. @param {string | undefined} card */
    lift: (card) => hold("dragged", card),
  };
}
