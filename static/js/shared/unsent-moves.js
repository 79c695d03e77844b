/** Sends the moves that are still on this device, for pages other than the table that show or transfer games. */

import { failure, ownerId } from "./api.js";
import * as store from "./store.js";
import { allSaved, flush, isStopped, openOutbox } from "../table/play/outbox.js";

async function hasUnsentMoves() {
  await openOutbox();
  return store.get("player")?.owner === ownerId() && !allSaved();
}

export async function syncAndReload() {
  if (!((await hasUnsentMoves()) && (await flush()) && allSaved())) return;
  // Reloading would discard a recovery or transfer code that is being shown or requested.
  if (!document.querySelector("dialog[open], [aria-busy]")) location.reload();
}

/**
 * Sends the unsent moves. Returns an error only if the failure is temporary, so that a retry could succeed.
 * @returns {Promise<{error?: ApiError}>}
 */
export async function sendMoves() {
  return (await hasUnsentMoves()) && !(await flush()) && !isStopped() ? failure("unavailable") : {};
}
