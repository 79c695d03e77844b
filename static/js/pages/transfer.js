/** Asks before it joins this device to another's games. */

import { request } from "../shared/api.js";
import { byId, input } from "../shared/dom.js";

function takeCodeFromLink() {
  if (!location.hash) return;
  input("code").value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

takeCodeFromLink();
addEventListener("hashchange", takeCodeFromLink);
byId("claim").onsubmit = async (event) => {
  event.preventDefault();
  const session = await request("POST", "session/");
  const reply = session.error ? session : await request("POST", "claims/", { code: input("code").value });
  if (reply.error) byId("claim-error").textContent = reply.error.message;
  else location.assign("/stats/?joined");
};
