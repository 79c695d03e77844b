/** Joins the circle whose code is in the link, and goes to the deal that the link was sent for. */

import { owner, request } from "../shared/api.js";
import { leaveFor, onPress } from "../shared/busy.js";
import { input, setText, showOnly } from "../shared/dom.js";
import { dealPath } from "../shared/share.js";

/** After its code, a link has the ids of its circle and of any deal. */
const linked = () => [...location.hash.matchAll(/-(\d+)/g)].map((found) => found[1]);

/** @param {Circle & {me: string}} circle */
async function destination({ id, me, deals }) {
  const wanted = linked()[1];
  const older = wanted && !deals.some((each) => each.id === wanted);
  /** @type {SharedDeal[]} */
  const found = older ? ((await request("GET", `circles/${id}/?before=${Number(wanted) + 1}`)).deals ?? []) : deals;
  const deal = found.find((each) => each.id === wanted);
  const mine = deal?.standings.find(({ member }) => member === me);
  if (!deal || mine?.status === "won") return `/circles/${id}/`;
  return mine?.game ? `/games/${mine.game}/` : `/deal/${dealPath(deal)}`;
}

onPress("join", async () => {
  const session = await request("POST", "session/");
  const reply = session.error
    ? session
    : await request("POST", "circles/join/", { code: location.hash, nickname: input("nickname").value });
  return reply.error ?? leaveFor(await destination(reply));
});

/** A member goes straight through, even with a link that has since been replaced. Others are told of that at once. */
async function followLink() {
  const reply = owner() && linked()[0] && (await request("GET", `circles/${linked()[0]}/`));
  if (reply && !reply.error) return location.replace(await destination(reply));
  const { error } = await request("POST", "circles/check/", { code: location.hash });
  setText("dead-link", error?.message ?? "");
  showOnly(document.body, error?.code === "not_found" ? "dead" : "open");
}
followLink();
addEventListener("hashchange", followLink);
