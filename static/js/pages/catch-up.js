/** A page that shows the player's games must not leave out moves that are still on this device. */

import { owner } from "../shared/api.js";
import * as device from "../shared/device.js";
import { allSaved, flush, openOutbox } from "../table/play/outbox.js";

export async function catchUp() {
  await openOutbox();
  if (device.get("player")?.owner === owner() && !allSaved() && (await flush()) && allSaved()) location.reload();
}
