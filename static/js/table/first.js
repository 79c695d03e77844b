/** Asks for a visitor's first game while the rest of the table is still loading. */

import { request } from "../shared/api.js";
import { pageData } from "../shared/dom.js";

/** @type {Start} */
export const start = pageData("start");
let known = start.known;

/** @param {Order} order @returns {Promise<View & {error?: Refusal}>} */
export async function fetchGame(order) {
  const session = known ? {} : await request("POST", "session/");
  const reply = session.error ? session : await request("POST", "games/", order);
  known = !session.error && reply.error?.code !== "unauthenticated";
  return reply;
}

/** What the address asks for, with the player's usual level and variant where it does not say. */
export const firstOrder = start.order.daily ? start.order : { ...start.usual, ...start.order };
export const firstGame = start.game ? undefined : fetchGame(firstOrder);
