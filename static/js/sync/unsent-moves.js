/** A page that shows or moves the player's games must first send any moves that are still on this device. */

import { failure, isTemporary } from "../shared/api.js";
import * as device from "./device.js";

async function hasUnsentMoves() {
  await device.load();
  return device.isOwn() && !device.allSaved();
}

/** Sends the unsent moves, and reloads the page so that it includes them. */
export async function syncAndReload() {
  if (!(await hasUnsentMoves()) || !(await device.flush())) return;
  await device.load();
  // A reload would take away a code that is being shown or requested. Without storage, it would also repeat for ever.
  if (device.isDurable() && !document.querySelector("dialog[open], [aria-busy]")) location.reload();
}

/**
 * Sends the unsent moves. Returns an error only if the failure is temporary, so that a retry could succeed.
 * @returns {Promise<{error?: ApiError}>}
 */
export async function sendMoves() {
  const failed = (await hasUnsentMoves()) && !(await device.flush());
  return failed && isTemporary({ error: device.sendError() }) ? failure("unavailable") : {};
}
