/** What taps and drops mean, and what lights up meanwhile. */

import { settings } from "../shared/settings.js";
import { cardName, fill } from "../shared/words.js";
import { columnOf, loadOf, moveTo, pilesOf } from "./cards.js";
import { start } from "./first.js";
import { shake } from "./motion.js";
import { notify } from "./notice.js";
import { speak } from "./speech.js";

/** @typedef {ReturnType<typeof createHand>} Hand */

/**
 * @param {import("./game.js").Game} game
 * @param {import("./board.js").Board} board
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
    const neighbours = start.neighbours[game.view()?.variant ?? ""]?.[held ?? hand.pointed ?? ""]?.split(" ") ?? [];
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
    game.ask({ type: "move", card, piles });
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
    if (hand.picked) pickOrPlace(spot);
    else if (spot?.card) game.ask(hintFor(spot.card) ?? { type: "move", card: spot.card });
  }

  game.on("changed", light);
  game.on("opened", () => hold("picked", undefined));
  game.on("dropped", ({ card }) => {
    const load = card ? loadOf(board.layout(), card) : [];
    if (!load.length) return;
    for (const each of load) shake(/** @type {HTMLElement} */ (board.card(each)));
    notify(fill(gettext("The %(card)s has nowhere to go just now."), { card: cardName(load[0]) }));
  });

  return {
    drop,
    play,
    pickOrPlace,
    picked: () => hand.picked,
    /** @param {Spot | undefined} spot */
    tap: (spot) => (settings.twoTaps ? pickOrPlace(spot) : play(spot)),
    /** The card that is pointed at or pressed. @param {string | undefined} card */
    point: (card) => hold("pointed", card),
    /** The card that is being dragged. @param {string | undefined} card */
    lift: (card) => hold("dragged", card),
  };
}
