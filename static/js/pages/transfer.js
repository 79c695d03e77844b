/** The page where a transfer or recovery code is entered, to merge this device's games with another's. */

import { request } from "../shared/api.js";
import { navigateTo, onPress } from "../shared/request-button.js";
import { byId, input } from "../shared/dom.js";
import { pendingInvitation } from "../circles/pending-invitation.js";
import { storeLanguage } from "../shared/language.js";
import { mergeServerSettings } from "../shared/settings.js";
import { sendMoves } from "../sync/unsent-moves.js";

function takeCodeFromLink() {
  if (!location.hash) return;
  input("code").value = location.hash.slice(1);
  byId("already").hidden = true;
}

/** Takes over the other device's settings now, so that the next page is already in the player's language. */
async function adoptSettings() {
  const stored = await request("PATCH", "players/me/settings/", {});
  if (stored.error) return;
  mergeServerSettings(stored);
  if (stored.language) await storeLanguage(stored.language);
}

takeCodeFromLink();
addEventListener("hashchange", takeCodeFromLink);
// Enter in the field presses the button too.
onPress("bring", async () => {
  byId("already").hidden = true;
  const error = (await sendMoves()).error ?? (await request("POST", "session/")).error;
  if (error) return error;
  const reply = await request("POST", "claims/", { code: input("code").value });
  if (reply.error) return reply.error;
  await adoptSettings();
  const invitation = pendingInvitation();
  if (invitation) return navigateTo(invitation);
  if (reply.joined) return navigateTo("/stats/?joined");
  byId("already").hidden = false;
  byId("already").focus();
});
