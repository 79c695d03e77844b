/** Starts a circle. */

import { request } from "../shared/api.js";
import { leaveFor, onPress } from "../shared/busy.js";
import { input } from "../shared/dom.js";

onPress("found", async () => {
  const names = { nickname: input("nickname").value, name: input("name").value };
  const session = await request("POST", "session/");
  const { error, id } = session.error ? session : await request("POST", "circles/", names);
  return error ?? leaveFor(`/circles/${id}/`);
});
