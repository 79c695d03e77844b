/** The strip that shows how the others in the player's circles are doing on this deal. */

import { listen } from "../../shared/api.js";
import { named } from "../../shared/circles.js";
import * as device from "../../shared/device.js";
import { byId, element } from "../../shared/dom.js";
import { describeRival } from "../../shared/words.js";
import { ask, link } from "../play/link.js";
import { notify } from "./messages.js";

const [MOST_CIRCLES, MOST_RIVALS] = [3, 8];

/** Returns what looks again for the circles that have this deal. @param {import("../play/game.js").Game} game */
export function wireRivals(game) {
  const strip = byId("rivals");
  /** By circle. @type {Map<string, Rival[]>} */
  const standings = new Map();
  /** @type {(() => void)[]} */
  let endings = [];
  let [followed, looks] = ["", 0];

  function draw() {
    // Someone in two of these circles has one game.
    const everyone = new Map([...standings.values()].flat().map((rival) => [rival.game ?? rival.nickname, rival]));
    const rivals = [...everyone.values()].slice(0, MOST_RIVALS);
    strip.hidden = !rivals.length;
    strip.replaceChildren(
      ...rivals.map((rival) => element("li", {}, element("b", {}, named(rival.nickname)), " ", describeRival(rival))),
    );
  }

  /** The id of the game on the table, if the player is in any circle. */
  const wanted = () => (device.get("player")?.inCircles && game.view()?.id) || "";

  async function look() {
    const [view, turn] = [game.view(), ++looks];
    for (const end of endings.splice(0)) end();
    standings.clear();
    draw();
    followed = wanted();
    const reply = followed && (await ask("GET", `circles/?game=${followed}`));
    if (!reply || turn !== looks) return;
    if (reply.error) return link.addEventListener("reachable", look, { once: true });
    /** @type {Membership[]} */
    const circles = reply.circles.filter((/** @type {Membership} */ { deal }) => deal || view?.daily);
    endings = circles.slice(0, MOST_CIRCLES).map(({ id, me, deal }) =>
      listen(`circles/${id}/?${deal ? `deal=${deal}` : `daily=${view?.daily}`}`, (message) => {
        if (message.error?.code === "not_found") return turnedAway(id);
        standings.set(id, message.standings?.filter((/** @type {Rival} */ { member }) => member !== me) ?? []);
        draw();
      }),
    );
    return reply.circles;
  }

  /** Joining two devices also ends a membership, and leaves the player in the circle. @param {string} circle */
  async function turnedAway(circle) {
    if (!(await look())?.every((/** @type {Membership} */ { id }) => id !== circle)) return;
    const text = gettext("You are no longer in the circle that shares this deal. Your game goes on.");
    notify("circle", text, [[gettext("OK"), () => notify("circle")]]);
  }

  function lookIfChanged() {
    if (followed !== wanted()) look();
  }
  game.on("opened", () => notify("circle"));
  game.on("changed", lookIfChanged);
  device.onChange(lookIfChanged);
  return look;
}
