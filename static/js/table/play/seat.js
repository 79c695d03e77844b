/** Asks the server for a game. A first visit asks while the rest of the table is still loading. */

import { owner } from "../../shared/api.js";
import { ask } from "./link.js";

/** What the page's address asks for. @returns {Wanted} */
export function addressed() {
  const [, kind, value] = location.pathname.split("/").map(decodeURIComponent);
  const query = [...new URLSearchParams(location.search)].filter(
    ([name, text]) => text && ["level", "variant"].includes(name),
  );
  if (kind === "games") return { game: value };
  if (kind === "daily") return { order: { daily: value } };
  return { order: { ...Object.fromEntries(query), ...(kind === "deal" && { deal: value }) } };
}

/** @param {Wanted} wanted @param {"any" | "resumed" | "new"} want @returns {Promise<Seat>} */
export const takeSeat = (wanted, want) => ask("POST", "seat/", { ...wanted, want });

/** Whose games this device held when the page opened, before any answer could change the cookie. */
export const firstOwner = owner();
export const firstSeat = firstOwner ? undefined : takeSeat(addressed(), "any");
