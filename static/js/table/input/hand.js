/** What taps and drops mean, and what lights up meanwhile. */

import { pageData, pause, wantsMotion } from "../../shared/dom.js";
import { local } from "../../shared/local.js";
import { settings } from "../../shared/settings.js";
import { cardName, either, fill, sentence } from "../../shared/words.js";
import { basesOf, columnOf, goesHome, loadOf, moveTo, pilesOf, RANKS, UNKNOWN } from "../play/rules.js";
import { isRunHome, runOfSuit } from "../play/runs.js";
import { shake } from "../draw/motion.js";
import { say } from "../draw/messages.js";
import { speak } from "../draw/speech.js";

const runTip = () => gettext("Tap the foundation to send the whole run there at once.");

const BETWEEN_CARDS_MS = 70;
/** With this many more cards ready to follow one to its foundation, the player is told the quick way. */
const RUN_WORTH_A_TIP = 3;

/** The cards that a card could move onto, leaving out the one that it already lies on. @param {Rules} rules @param {Layout} layout @param {string} card */
function otherBases(rules, layout, card) {
  const { up } = layout.columns[columnOf(layout, card)];
  return basesOf(rules, layout, card).filter((base) => base !== up[up.indexOf(card) - 1]);
}

/** @param {Layout} layout @param {string} suit */
const foundationNeeds = (layout, suit) =>
  fill(gettext("That foundation needs the %(card)s next."), { card: cardName(RANKS[layout.foundations[suit]] + suit) });

/** What a card that cannot move is waiting for. @param {Rules} rules @param {Layout} layout @param {string} moved */
function needsOf(rules, layout, moved) {
  const [bases, { down, up }] = [otherBases(rules, layout, moved), layout.columns[columnOf(layout, moved)]];
  const [space, seen] = [
    rules.spaces.includes(moved) && (down || up[0] !== moved),
    bases.filter((base) => columnOf(layout, base) >= 0),
  ];
  const names = { card: cardName(moved), bases: either(bases.map(cardName)), seen: seen.map(cardName)[0] };
  if (runOfSuit(layout, moved[1]).includes(moved)) return runTip();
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
  return goesHome(state.layout, moved)
    ? fill(gettext("The %(card)s is covered. Only a column’s last card can go to a foundation."), { card })
    : foundationNeeds(state.layout, moved[1]);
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

  /** @param {string | undefined} card */
  const canGoHome = (card) => movesOf(card).includes(`${card}-F`);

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
    const load = loadOf(board.layout(), card).reverse();
    if (piles[0] === "F" && load.length > 1 && isRunHome(board.layout(), load)) sendRunHome(load);
    else return game.ask({ type: "move", card, piles });
  }

  /** Sends cards to their foundations one by one. Other moves may be made meanwhile, but an Undo ends it. @param {string[]} run */
  async function sendRunHome(run) {
    if (run.length > 1) local.write("tips", { runHome: true });
    for (const card of run) {
      await game.ask({ type: "move", card, piles: ["F"] });
      const sent = game.view();
      if (wantsMotion()) await pause(BETWEEN_CARDS_MS);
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
      say(foundationNeeds(layout, suit));
  }

  /** Picks a card up, or puts down the one that is picked. @param {Spot | undefined} spot */
  function pickOrPlace(spot) {
    const [{ picked }, layout] = [hand, board.layout()];
    if (!picked && spot?.suit) return tapFoundation(spot.suit);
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
  async function play(spot) {
    if (hand.picked || !spot?.card) return pickOrPlace(spot);
    const { card } = spot;
    await game.ask(hintFor(card) ?? { type: "move", card });
    const view = game.view();
    const following = view && columnOf(view, card) < 0 ? runOfSuit(view, card[1]) : [];
    if (following.length >= RUN_WORTH_A_TIP && !local.read("tips").runHome) say(runTip());
  }

  game.on("changed", () => Object.values(hand).some(Boolean) && light());
  game.on("opened", () => hold("picked", undefined));
  game.on("refused", ({ intent: { card }, move }) => {
    const copy = game.copy();
    // The game's layout, not the board's: the board still shows cards while a win is being played out.
    const load = card && copy ? loadOf(copy.state.layout, card) : [];
    if (!load.length || !copy) return;
    for (const each of load) shake(/** @type {HTMLElement} */ (board.card(each)));
    const needed = move || goesHome(board.layout(), load[0]) ? [] : otherBases(copy.rules, board.layout(), load[0]);
    say(whyNot(copy, load[0], move?.slice(3)), () => board.mark("needed", []));
    board.mark("needed", needed.map(board.card));
  });

  return {
    drop,
    play,
    pickOrPlace,
    canGoHome,
    /** @param {string} card */
    canMove: (card) => movesOf(card).length > 0,
    picked: () => hand.picked,
    /** In case a tap was meant, but was held too long or slipped too far. @param {string | undefined} card */
    putBack(card) {
      if (!card) return;
      const text = gettext("The %(card)s stays where it is. A short tap plays it.");
      say(movesOf(card).length ? fill(text, { card: cardName(card) }) : "");
    },
    /** @param {Spot | undefined} spot */
    tap: (spot) => (settings.twoTaps ? pickOrPlace(spot) : play(spot)),
    /** The card that is pointed at or pressed. @param {string | undefined} card */
    point: (card) => hold("pointed", card),
    /** The card that is being dragged. @param {string | undefined} card */
    lift: (card) => hold("dragged", card),
  };
}
