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

export const firstGame = start.game ? undefined : fetchGame(start.order);
