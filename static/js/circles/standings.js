/** The strip that shows how the others in the player's circles are doing on this deal. */

import { subscribe } from "../shared/api.js";
import * as device from "../sync/device.js";
import { byId, element } from "../shared/dom.js";
import { trackedRequest, connection } from "../sync/connection.js";
import { setNotice } from "../table/draw/messages.js";
import { describeProgress, nameElement } from "./members.js";

const MAX_CIRCLES = 3;
const MAX_MEMBERS = 8;

/**
 * Returns a function that fetches the circles again, for use after the deal has been shared with one.
 * @param {import("../table/play/game.js").Game} game
 */
export function initStandings(game) {
  const strip = byId("rivals");
  /** The other members' standings, by circle id. @type {Map<string, MemberStanding[]>} */
  const standings = new Map();
  /** @type {(() => void)[]} */
  let subscriptions = [];
  let followed = "";
  let refreshCount = 0;

  function draw() {
    // Someone who is in two of these circles is listed only once.
    const everyone = new Map(
      [...standings.values()].flat().map((standing) => [standing.game ?? standing.nickname, standing]),
    );
    const members = [...everyone.values()].slice(0, MAX_MEMBERS);
    strip.hidden = !members.length;
    strip.replaceChildren(
      ...members.map((standing) =>
        element("li", {}, element("b", {}, nameElement(standing.nickname)), " ", describeProgress(standing)),
      ),
    );
  }

  /** The id of the game on the table, if the player is in any circle. */
  const wanted = () => (device.player()?.inCircles && game.view()?.id) || "";

  async function refresh() {
    const view = game.view();
    const thisRefresh = ++refreshCount;
    for (const unsubscribe of subscriptions.splice(0)) unsubscribe();
    standings.clear();
    draw();
    followed = wanted();
    const reply = followed && (await trackedRequest("GET", `circles/?game=${followed}`));
    if (!reply || thisRefresh !== refreshCount) return;
    if (reply.error) return connection.addEventListener("reachable", refresh, { once: true });
    /** @type {Membership[]} */
    const circles = reply.circles.filter((/** @type {Membership} */ { deal }) => deal || view?.daily);
    subscriptions = circles.slice(0, MAX_CIRCLES).map(({ id, me, deal }) =>
      subscribe(`circles/${id}/?${deal ? `deal=${deal}` : `daily=${view?.daily}`}`, (message) => {
        if (message.error?.code === "not_found") return onRemoved(id);
        standings.set(id, message.standings?.filter((/** @type {MemberStanding} */ { member }) => member !== me) ?? []);
        draw();
      }),
    );
    return reply.circles;
  }

  /**
   * Merging two devices' players also closes the socket, so the circles are fetched again before the player is told.
   * @param {string} circle
   */
  async function onRemoved(circle) {
    if (!(await refresh())?.every((/** @type {Membership} */ { id }) => id !== circle)) return;
    const text = gettext("You are no longer in the circle that shares this deal. Your game goes on.");
    setNotice("circle", text, [[gettext("OK"), () => setNotice("circle")]]);
  }

  function refreshIfChanged() {
    if (followed !== wanted()) refresh();
  }
  game.on("opened", () => setNotice("circle"));
  game.on("changed", refreshIfChanged);
  device.onChange(refreshIfChanged);
  return refresh;
}
