/** The page that lists the player's circles. Its form creates a new one. */

import { newRequestId, request } from "../shared/api.js";
import { navigateTo, onPress } from "../shared/request-button.js";
import { input } from "../shared/dom.js";

let requestId = newRequestId();

onPress("create-circle", async () => {
  const names = { nickname: input("nickname").value, name: input("name").value, request_id: requestId };
  const session = await request("POST", "session/");
  const { error, id } = session.error ? session : await request("POST", "circles/", names);
  if (!error) requestId = newRequestId();
  return error ?? navigateTo(`/circles/${id}/`);
});
