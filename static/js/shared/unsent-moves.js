/** A page that shows or moves the player's games must not leave out moves that are still on this device. */

import { failure, owner } from "./api.js";
import * as device from "./device.js";
import { allSaved, flush, isStopped, openOutbox } from "../table/play/outbox.js";

async function isBehind() {
  await openOutbox();
  return device.get("player")?.owner === owner() && !allSaved();
}

export async function catchUp() {
  if (!((await isBehind()) && (await flush()) && allSaved())) return;
  // A reload would take away a code that is on show, or on its way.
  if (!document.querySelector("dialog[open], [aria-busy]")) location.reload();
}

/** Fails only if trying again could send them. @returns {Promise<{error?: Refusal}>} */
export async function sendMoves() {
  return (await isBehind()) && !(await flush()) && !isStopped() ? failure("unavailable") : {};
}
