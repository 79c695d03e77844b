/** The daily challenge's page: the player's result, a countdown, and a leaderboard that is updated over a WebSocket. */

import { request, subscribe } from "../shared/api.js";
import { drawCharts } from "../shared/charts.js";
import * as device from "../sync/device.js";
import { byId, element, pageData, setText, showOnly } from "../shared/dom.js";
import { translateName } from "../shared/names.js";
import { navigateTo, onPress } from "../shared/request-button.js";
import { shareResult } from "../shared/share.js";
import { duration, format, number } from "../shared/format.js";
import { syncAndReload } from "../sync/unsent-moves.js";

const FIRST_POLL_MS = 1500;
const LONGEST_POLL_MS = 30_000;

const challenge = pageData("daily");

/** @param {PlayerName} player */
const nameOf = (player) => translateName(player, document.documentElement.lang);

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
function rowOf(standing, mine) {
  const { place, assisted, moves, seconds } = standing;
  const name = nameOf(standing);
  const who = element("th", { scope: "row" }, mine ? format(gettext("%(name)s (you)"), { name }) : name);
  if (assisted) who.append(" ", element("span", { class: "tag" }, gettext("with help")));
  const [first, ...rest] = [number(place), number(moves), duration(seconds)].map((text) => element("td", {}, text));
  return element("tr", mine ? { class: "mine" } : {}, first, who, ...rest);
}

/** @param {Leaderboard} figures */
function draw({ played, won, leaderboard, spread, buckets }) {
  setText("played", number(played));
  setText("won", number(won));
  const { name = "", name_parts, result } = challenge.me ?? {};
  const score =
    result?.place && spread.find((each) => each.assisted === result.assisted && each.moves === result.moves);
  const listed = leaderboard.find((each) => score && each.name === name && each.place === score.place);
  const rows = leaderboard.map((each) => rowOf(each, each === listed));
  if (score) {
    const text = gettext("Your rank: %(place)s. You matched or beat %(share)s of players.");
    setText("my-place", format(text, { place: number(score.place), share: number(score.percentile / 100, "percent") }));
    if (!listed) rows.push(rowOf({ ...result, name, name_parts, place: score.place }, true));
  }
  byId("places").replaceChildren(...rows);
  const count = (/** @type {number} */ wins) => element("td", { "data-value": String(wins) }, number(wins));
  byId("buckets").replaceChildren(
    ...buckets.map(({ moves, unassisted, assisted }) =>
      element("tr", {}, element("th", { scope: "row" }, moves), count(unassisted), count(assisted)),
    ),
  );
  showOnly(byId("standings"), rows.length ? "some" : "none");
  if ("Chart" in window) drawCharts();
}

/** Chart.js is five times the size of this page's own script, so it is loaded only when the chart comes into view. */
function loadChartWhenSeen() {
  const figure = byId("spread");
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    const script = element("script", { src: figure.dataset.library ?? "" });
    script.addEventListener("load", drawCharts);
    document.head.append(script);
  });
  observer.observe(figure);
}

function drawOwnFigures() {
  const { me, par } = challenge;
  // A past day that nobody has played has no deal yet. It gets one, with an expert's game, when that is asked for.
  byId("expert").hidden = !par && (challenge.open || Boolean(challenge.deal));
  if (par) setText("par", format(gettext("The computer won in %(par)s moves."), { par }));
  if (me) setText("my-name", format(gettext("You appear as %(name)s."), { name: nameOf(me) }));
  if (!byId("accuracy") || me.result.accuracy_status === "pending") return;
  setText("accuracy", me.result.accuracy === null ? "–" : number(me.result.accuracy / 100, "percent"));
}

/** Reads the daily again and redraws it. */
async function refresh() {
  const reply = await request("GET", `daily/${challenge.date}/`);
  if (reply.error) return reply.error;
  draw(Object.assign(challenge, reply));
  drawOwnFigures();
}

/** The server works out the par and the accuracy in the background, so this polls until it has. @param {number} wait */
function pollWhilePending(wait) {
  if (!challenge.par_pending && challenge.me?.result?.accuracy_status !== "pending") return;
  setTimeout(() => refresh().then(() => pollWhilePending(Math.min(wait * 1.5, LONGEST_POLL_MS))), wait);
}

async function rename() {
  return (await request("POST", "players/me/name/")).error ?? refresh();
}

/** The help is recorded against a player, so a new visitor is given one first. */
async function watchExpert() {
  const error =
    (await request("POST", "session/")).error ?? (await request("POST", `daily/${challenge.date}/concession/`)).error;
  return error ?? navigateTo(`/daily/${challenge.date}/expert/`);
}

/** Socket messages are the same for everyone, so the player's own win is detected in the device's store. */
function watchOwnGame() {
  const isWon = () => device.copies().some(({ facts }) => facts.daily === challenge.date && facts.status === "won");
  const before = isWon();
  device.onChange(() => !before && isWon() && challenge.me?.result?.status !== "won" && location.reload());
}

if (challenge.open) countDown();
byId("share")?.addEventListener("click", () =>
  shareResult(challenge.date, { ...challenge.me.result, par: challenge.par }, byId("shared")),
);
if (challenge.me) onPress("rename", rename);
if (!challenge.open) onPress("watch-expert", watchExpert);
draw(challenge);
loadChartWhenSeen();
drawOwnFigures();
pollWhilePending(FIRST_POLL_MS);
subscribe(`daily/${challenge.date}/`, ({ daily }) => daily && draw(daily));
syncAndReload().then(watchOwnGame);
