/** A few deals at the player's usual level, kept on the device so that a new game needs no network. */

import * as store from "../../shared/store.js";
import { copyFrom, keyOf, unsavedActions } from "./game-copy.js";
import { trackedRequest } from "./connection.js";

const IN_RESERVE = 3;
const OTHER_GAMES_KEPT = 20;
let filling = false;

/** @param {DealOptions} order */
export const reserved = ({ level, variant }) =>
  store.copies().filter(({ reserve, facts }) => reserve && facts.level === level && facts.variant === variant);

/** Refills the reserve, and deletes stored games that are no longer needed. @param {string | undefined} onTable */
export async function fillReserve(onTable) {
  /** @type {Player | undefined} */
  const player = store.get("player");
  if (filling || !player) return;
  filling = true;
  const count = IN_RESERVE - reserved(player.usual).filter((copy) => keyOf(copy) !== onTable).length;
  const { copies = [] } = count > 0 ? await trackedRequest("POST", "reserves/", { ...player.usual, count }) : {};
  if (copies.length && store.get("player")?.owner === player.owner)
    await store.update(copies.map(keyOf), () =>
      copies.map((/** @type {ServerCopy} */ each) => ({ ...copyFrom(each), reserve: true })),
    );
  filling = false;

  const kept = store.copies();
  const usual = reserved(player.usual);
  const spare = kept.filter((copy) => copy.reserve && usual.length && !usual.includes(copy));
  const old = kept.filter((copy) => !copy.reserve).slice(0, -OTHER_GAMES_KEPT);
  const keys = [...spare, ...old].map(keyOf).filter((key) => key !== onTable);
  // Each game is checked again inside the transaction, because another tab may be playing it.
  const isNeeded = (/** @type {GameCopy=} */ copy) =>
    copy && (unsavedActions(copy).length || copy.rival || copy.inHand);
  if (keys.length) await store.update(keys, (...stored) => stored.map((copy) => (isNeeded(copy) ? copy : undefined)));
}
