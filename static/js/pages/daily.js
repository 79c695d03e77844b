/** The daily challenge's page: a countdown, and figures that follow the socket. */

import { listen } from "../shared/api.js";
import { drawCharts } from "../shared/charts.js";
import * as device from "../shared/device.js";
import { byId, element, pageData, setText, showOnly } from "../shared/dom.js";
import { shareResult } from "../shared/share.js";
import { duration, fill, number } from "../shared/words.js";
import { catchUp } from "../shared/unsent-moves.js";

const board = pageData("daily");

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
  const who = element("th", { scope: "row" }, mine ? fill(gettext("%(name)s (you)"), { name }) : name);
  if (assisted) who.append(" ", element("span", { class: "tag" }, gettext("with help")));
  const [first, ...rest] = [number(place), number(moves), duration(seconds)].map((text) => element("td", {}, text));
  return element("tr", mine ? { class: "mine" } : {}, first, who, ...rest);
}

/** @param {Leaderboard} figures */
function draw({ played, won, leaderboard, spread, buckets }) {
  setText("played", number(played));
  setText("won", number(won));
  const { name = "", result } = board.me ?? {};
  const score =
    result?.place && spread.find((each) => each.assisted === result.assisted && each.moves === result.moves);
  const listed = leaderboard.find((each) => score && each.name === name && each.place === score.place);
  const rows = leaderboard.map((each) => rowOf(each, each === listed));
  if (score) {
    const text = gettext("You are number %(place)s: as good as or better than %(share)s of players.");
    setText("my-place", fill(text, { place: number(score.place), share: number(score.percentile / 100, "percent") }));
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

/** The shared message says nothing of this player, so their own win is noticed on the device. */
function watchOwnGame() {
  const isWon = () => device.copies().some(({ facts }) => facts.daily === board.date && facts.status === "won");
  const before = isWon();
  device.onChange(() => !before && isWon() && board.me?.result?.status !== "won" && location.reload());
}

if (board.open) countDown();
byId("share")?.addEventListener("click", () => shareResult(board.date, board.me.result, byId("shared")));
draw(board);
listen(`daily/${board.date}/`, ({ daily }) => daily && draw(daily));
catchUp().then(watchOwnGame);
