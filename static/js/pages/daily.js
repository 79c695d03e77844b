/** The daily challenge's page: a countdown, and a leaderboard that is updated over a WebSocket. */

import { subscribe } from "../shared/api.js";
import { drawCharts } from "../shared/charts.js";
import * as device from "../sync/device.js";
import { byId, element, pageData, setText, showOnly } from "../shared/dom.js";
import { shareResult } from "../shared/share.js";
import { duration, format, number } from "../shared/format.js";
import { syncAndReload } from "../sync/unsent-moves.js";

const challenge = pageData("daily");

function countDown() {
  // The server says how long is left, so the device's clock does not matter.
  const closesAt = Date.now() + 1000 * Number(byId("countdown").dataset.seconds);
  const timer = setInterval(() => {
    const left = (closesAt - Date.now()) / 1000;
    byId("countdown").textContent = duration(Math.max(left, 0));
    if (left > -1) return;
    clearInterval(timer);
    location.reload();
  }, 500);
}

/** @param {Standing} standing @param {boolean} mine */
function rowOf({ place, name, assisted, moves, seconds }, mine) {
  const who = element("th", { scope: "row" }, mine ? format(gettext("%(name)s (you)"), { name }) : name);
  if (assisted) who.append(" ", element("span", { class: "tag" }, gettext("with help")));
  const [first, ...rest] = [number(place), number(moves), duration(seconds)].map((text) => element("td", {}, text));
  return element("tr", mine ? { class: "mine" } : {}, first, who, ...rest);
}

/** @param {Leaderboard} figures */
function draw({ played, won, leaderboard, spread, buckets }) {
  setText("played", number(played));
  setText("won", number(won));
  const { name = "", result } = challenge.me ?? {};
  const score =
    result?.place && spread.find((each) => each.assisted === result.assisted && each.moves === result.moves);
  const listed = leaderboard.find((each) => score && each.name === name && each.place === score.place);
  const rows = leaderboard.map((each) => rowOf(each, each === listed));
  if (score) {
    const text = gettext("You are number %(place)s: as good as or better than %(share)s of players.");
    setText("my-place", format(text, { place: number(score.place), share: number(score.percentile / 100, "percent") }));
    if (!listed) rows.push(rowOf({ ...result, name, place: score.place }, true));
  }
  byId("places").replaceChildren(...rows);
  const count = (/** @type {number} */ wins) => element("td", { "data-value": String(wins) }, number(wins));
  byId("buckets").replaceChildren(
    ...buckets.map(({ moves, unassisted, assisted }) =>
      element("tr", {}, element("th", { scope: "row" }, moves), count(unassisted), count(assisted)),
    ),
  );
  showOnly(byId("standings"), rows.length ? "some" : "none");
  drawCharts();
}

/** Socket messages are the same for everyone, so the player's own win is detected in the device's store. */
function watchOwnGame() {
  const isWon = () => device.copies().some(({ facts }) => facts.daily === challenge.date && facts.status === "won");
  const before = isWon();
  device.onChange(() => !before && isWon() && challenge.me?.result?.status !== "won" && location.reload());
}

if (challenge.open) countDown();
byId("share")?.addEventListener("click", () => shareResult(challenge.date, challenge.me.result, byId("shared")));
draw(challenge);
subscribe(`daily/${challenge.date}/`, ({ daily }) => daily && draw(daily));
syncAndReload().then(watchOwnGame);
