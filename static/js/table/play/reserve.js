/** A few deals at the player's usual level, kept on the device so that a new game needs no network. */

import * as device from "../../shared/device.js";
import { copyFrom, keyOf, unsaved } from "./copy.js";
import { ask } from "./link.js";

const IN_RESERVE = 3;
const OTHER_GAMES_KEPT = 20;
let filling = false;

/** @param {Order} order */
export const reserved = ({ level, variant }) =>
  device.copies().filter(({ reserve, facts }) => reserve && facts.level === level && facts.variant === variant);

/** Tops the reserve up, and lets go of what is no longer needed. @param {string | undefined} onTable */
export async function fillReserve(onTable) {
  /** @type {Player | undefined} */
  const player = device.get("player");
  if (filling || !player) return;
  filling = true;
  const count = IN_RESERVE - reserved(player.usual).filter((copy) => keyOf(copy) !== onTable).length;
  const { copies = [] } = count > 0 ? await ask("POST", "reserves/", { ...player.usual, count }) : {};
  if (copies.length && device.get("player")?.owner === player.owner)
    await device.change(copies.map(keyOf), () =>
      copies.map((/** @type {ServerCopy} */ each) => ({ ...copyFrom(each), reserve: true })),
    );
  filling = false;

  const [kept, usual] = [device.copies(), reserved(player.usual)];
  const spare = kept.filter((copy) => copy.reserve && usual.length && !usual.includes(copy));
  const old = kept.filter((copy) => !copy.reserve).slice(0, -OTHER_GAMES_KEPT);
  const keys = [...spare, ...old].map(keyOf).filter((key) => key !== onTable);
  // Looked at again in the transaction, as another tab may be playing one.
  const isNeeded = (/** @type {Copy=} */ copy) => copy && (unsaved(copy).length || copy.rival || copy.inHand);
  if (keys.length) await device.change(keys, (...found) => found.map((copy) => (isNeeded(copy) ? copy : undefined)));
}
