/** A circle's page, drawn from its socket's messages. */

import { subscribe, request } from "../shared/api.js";
import { clearError, navigateTo, onPress } from "../shared/request-button.js";
import { showInvitation } from "./invitation.js";
import { byId, dialog, element, input, pageData, setText } from "../shared/dom.js";
import { dealPath } from "../shared/share.js";
import { duration, format, formatDate, number } from "../shared/format.js";
import * as device from "../sync/device.js";
import { withPlayer } from "../sync/transitions.js";
import { syncAndReload } from "../sync/unsent-moves.js";
import { describeProgressAndHelp, isolated, nameElement } from "./members.js";

/**
 * A daily or a shared deal, as this page shows it.
 * @typedef {{key: string, title: string, about: string, standings: MemberStanding[], address: string, isOpenDaily?: boolean, isFolded?: boolean}} Contest
 */

const LEADERS = 3;

/** @type {Circle & {me: string}} */
const initial = pageData("circle");
const path = `circles/${initial.id}/`;
const { me } = initial;
const labels = pageData("labels");
/** @type {() => Promise<ApiError | undefined | void>} */
let onConfirm = async () => {};
let isLeaving = false;
const before = new URLSearchParams(location.search).get("before");
/** The ids of the deals that are new on this visit. @type {Set<string>} */
const unseen = new Set(pageData("unseen"));
/** The keys of the contests that list every member. @type {Set<string>} */
const expanded = new Set();
/** @type {Circle} */
let latest = initial;
let byAccuracy = false;
let markedSeen = "";

/** @param {string} text @param {string} label @param {typeof onConfirm} work */
function showConfirmation(text, label, work) {
  onConfirm = work;
  setText("saved-names", "");
  setText("sure-text", text);
  setText("confirm", label);
  clearError("confirm");
  dialog("sure").showModal();
}

/** @param {string} id so that it keeps the focus through a redraw @param {string} label @param {() => void} act */
function button(id, label, act) {
  const node = element("button", { type: "button", class: "button", id }, label);
  node.onclick = act;
  return node;
}

/** @param {{member: string, nickname: string}} who */
const nameOf = ({ member, nickname }) => [nameElement(nickname), ...(member === me ? [" ", tag(gettext("you"))] : [])];
/** @param {string} text */
const tag = (text) => element("span", { class: "tag" }, text);

/** @param {Contest} contest @param {MemberStanding} standing @param {MemberStanding} mine */
function watchButton({ key, isOpenDaily }, standing, mine) {
  const address = `/${path}replays/${standing.game}/`;
  const id = `watch-${key}-${standing.member}`;
  if (!standing.game) return "";
  if (standing === mine || ["won", "given_up"].includes(mine.status))
    return element("a", { class: "button", href: address, id }, gettext("Watch"));
  const text = gettext(
    "To watch %(name)s’s game, you have to give up this deal. You can still play it, but a win will count as “with help”.",
  );
  const giveUp = async () =>
    (await request("POST", `${path}concessions/`, { game: standing.game })).error ?? navigateTo(address);
  const confirmGiveUp = () =>
    showConfirmation(format(text, { name: isolated(standing.nickname) }), gettext("Give up and watch"), giveUp);
  return isOpenDaily ? "" : button(id, gettext("Watch"), confirmGiveUp);
}

/** Describes a member's progress, with the details that the table's strip leaves out. @param {MemberStanding} standing */
function describe(standing) {
  const { status, seconds, accuracy } = standing;
  return joinDetails(
    describeProgressAndHelp(standing),
    status === "won" && duration(seconds),
    accuracy !== null && format(gettext("accuracy %(accuracy)s"), { accuracy: number(accuracy / 100, "percent") }),
  );
}

/** @param {(string | false | null)[]} details */
const joinDetails = (...details) => details.filter(Boolean).join(" · ");

/** As with moves, a game with help comes after those without. @param {MemberStanding} standing */
const accuracyRank = ({ accuracy, assisted }) => (accuracy === null ? -1 : accuracy + (assisted ? 0 : 101));

/** @param {MemberStanding[]} standings @param {MemberStanding} standing */
const placeByAccuracy = (standings, standing) =>
  standing.accuracy !== null && 1 + standings.filter((each) => accuracyRank(each) > accuracyRank(standing)).length;

/** Lists the leaders and the reader, with a button that shows everyone. @param {Contest} contest @param {MemberStanding} mine */
function standingsList(contest, mine) {
  const { key, standings } = contest;
  const isExpanded = expanded.has(key);
  const sorted = byAccuracy ? [...standings].sort((a, b) => accuracyRank(b) - accuracyRank(a)) : standings;
  const started = sorted.filter(({ status }) => status !== "not_started");
  const leaders = started.filter((each, index) => index < LEADERS || each === mine);
  const rows = (isExpanded ? sorted : leaders).map((standing) => {
    const rank = byAccuracy ? placeByAccuracy(standings, standing) : standing.place;
    const place = rank ? `${number(rank)}. ` : "";
    const who = element("b", {}, place, ...nameOf(standing));
    const how = element("span", { class: "soft small" }, describe(standing));
    return element("li", {}, element("div", {}, who, how), watchButton(contest, standing, mine));
  });
  const label = isExpanded
    ? gettext("Show fewer")
    : format(gettext("Show all %(count)s"), { count: number(standings.length) });
  const toggle = button(`all-${key}`, label, () => {
    if (!expanded.delete(key)) expanded.add(key);
    draw(latest);
    if (isExpanded) byId(`all-${key}`).scrollIntoView({ block: "nearest" });
  });
  return [
    element("ul", { class: "games" }, ...rows),
    started.length && leaders.length < standings.length ? toggle : "",
  ];
}

/** @param {Contest} contest */
function contestSection(contest) {
  const { key, title, about, standings, address, isFolded } = contest;
  const mine = /** @type {MemberStanding} */ (standings.find(({ member }) => member === me));
  const link = { class: "button primary", id: `play-${key}`, href: mine.game ? `/games/${mine.game}/` : address };
  const play = mine.status === "won" ? "" : element("a", link, mine.game ? gettext("Continue") : gettext("Play"));
  const heading = [element("h2", {}, title), " ", unseen.has(key) ? tag(gettext("new")) : ""];
  const attributes = { class: "sheet compact", id: `contest-${key}` };
  if (!isFolded) {
    const head = element("div", {}, ...heading, element("p", { class: "soft small" }, about));
    return element(
      "section",
      attributes,
      element("div", { class: "row spread" }, head, play),
      ...standingsList(contest, mine),
    );
  }
  const note = element("span", { class: "soft small" }, joinDetails(about, describeProgressAndHelp(mine)));
  const summary = element("summary", { id: `fold-${key}` }, ...heading, note);
  const section = element("details", attributes, summary, play, ...standingsList(contest, mine));
  section.toggleAttribute("open", !!byId(attributes.id)?.matches("[open], section"));
  return section;
}

/** Returns today's daily, then today's and unseen deals, then the rest, which are folded. @param {Circle} circle @returns {Contest[]} */
function contestsOf({ daily, yesterday, deals }) {
  const ofDaily = (/** @type {Circle["daily"]} */ { date, standings }) => ({
    key: date,
    standings,
    address: `/daily/${date}/play/`,
  });
  const mustWin =
    daily.standings.some(({ game }) => game) &&
    !daily.standings.some(({ member, status }) => member === me && status === "won");
  const about = joinDetails(formatDate(daily.date), mustWin && gettext("Win this deal to watch the other games."));
  const today = { ...ofDaily(daily), title: gettext("Today’s daily challenge"), about, isOpenDaily: true };
  const closed = {
    ...ofDaily(yesterday),
    title: gettext("Yesterday’s daily challenge"),
    about: formatDate(yesterday.date),
    isFolded: true,
  };
  const shared = deals.map((each) => ({
    key: each.id,
    title: each.set_by
      ? format(gettext("Challenge from %(name)s"), { name: isolated(each.set_by) })
      : gettext("Challenge"),
    about: joinDetails(
      labels[each.variant],
      each.level === "easy" && labels.easy,
      format(gettext("Deal %(deal)s"), each),
      formatDate(each.day),
    ),
    standings: each.standings,
    address: `/deal/${dealPath(each)}`,
    isFolded: each.day !== daily.date && !unseen.has(each.id),
  }));
  if (before) return shared;
  return [
    today,
    ...shared.filter(({ isFolded }) => !isFolded),
    ...(yesterday.standings.some(({ game }) => game) ? [closed] : []),
    ...shared.filter(({ isFolded }) => isFolded),
  ];
}

/** Tells the server that the deals are no longer new, once the page is in view. */
async function markSeen() {
  const newest = latest.deals[0]?.id;
  if (document.hidden || !unseen.size || newest === markedSeen) return;
  markedSeen = newest;
  if ((await request("POST", `${path}seen/`, { deal: newest })).error) markedSeen = "";
}

/** @param {Circle["members"][0]} member */
function removeButton({ id, nickname }) {
  const text = gettext(
    "%(name)s will be removed from this circle. The invitation link will be reset, so that they cannot rejoin.",
  );
  const remove = async () => (await request("DELETE", `${path}members/${id}/`)).error ?? dialog("sure").close();
  return button(`remove-${id}`, gettext("Remove"), () =>
    showConfirmation(format(text, { name: isolated(nickname) }), gettext("Remove"), remove),
  );
}

/** @param {Circle} circle */
function draw(circle) {
  const { name, members, deals, earlier, week } = circle;
  const focused = document.activeElement?.id;
  const isFounder = members[0].id === me;
  const contests = contestsOf(circle);
  for (const { id } of deals) if (Number(id) > Number(latest.deals[0]?.id ?? 0)) unseen.add(id);
  latest = circle;
  setText("circle-name", name);
  setText("member-count", number(members.length));
  byId("sorting").hidden = !contests.some(({ standings }) => standings.some(({ accuracy }) => accuracy !== null));
  byId("deals").replaceChildren(...contests.map(contestSection));
  byId("earlier").hidden = !earlier;
  byId("earlier").setAttribute("href", `?before=${deals.at(-1)?.id}`);
  byId("week").replaceChildren(
    ...week.map((row) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, ...nameOf(row)),
        ...[row.played, row.won, row.unassisted].map((count) => element("td", {}, number(count))),
      ),
    ),
  );
  byId("members").replaceChildren(
    ...members.map((member) => {
      const who = element(
        "div",
        {},
        ...nameOf({ ...member, member: member.id }),
        " ",
        member.founder ? tag(gettext("owner")) : "",
      );
      return element("li", {}, who, isFounder && member.id !== me ? removeButton(member) : "");
    }),
  );
  for (const part of document.querySelectorAll(".for-founder")) part.toggleAttribute("hidden", !isFounder);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  markSeen();
}

/** @param {"GET" | "POST"} method */
async function showLink(method) {
  const reply = await request(method, `${path}link/`);
  if (reply.error) return reply.error;
  dialog("sure").close();
  showInvitation(reply);
}

async function leave() {
  isLeaving = true;
  const { error } = await request("DELETE", `${path}members/${me}/`);
  isLeaving = !error;
  return error ?? navigateTo("/circles/");
}

const changes = { nickname: gettext("Nickname saved."), name: gettext("Circle name saved.") };
for (const [field, done] of Object.entries(changes))
  onPress(`save-${field}`, async () => {
    const { error } = await request("PATCH", path, { [field]: input(field).value });
    setText("saved-names", error ? "" : done);
    return error;
  });
onPress("invite", () => showLink("GET"));
onPress("confirm", () => onConfirm());
byId("replace-link").onclick = () =>
  showConfirmation(
    gettext("The old link will stop working. Current members stay in the circle."),
    gettext("Reset invitation link"),
    () => showLink("POST"),
  );
byId("leave").onclick = () =>
  showConfirmation(
    latest.members.length > 1
      ? gettext("The other members keep the circle. You keep your games, and you need an invitation to rejoin.")
      : gettext("You are the last member, so the circle will be deleted. You keep your games."),
    gettext("Leave"),
    leave,
  );

input("nickname").value = initial.members.find(({ id }) => id === me)?.nickname ?? "";
draw(initial);
for (const id of ["by-moves", "by-accuracy"])
  byId(id).onclick = () => {
    byAccuracy = id === "by-accuracy";
    byId("by-moves").setAttribute("aria-pressed", String(!byAccuracy));
    byId("by-accuracy").setAttribute("aria-pressed", String(byAccuracy));
    byId("about-accuracy").hidden = !byAccuracy;
    draw(latest);
  };
document.addEventListener("visibilitychange", markSeen);
subscribe(
  before ? `${path}?before=${encodeURIComponent(before)}` : path,
  (circle) => {
    byId("stale").hidden = !circle.error || isLeaving;
    if (circle.error?.code === "not_found" && !isLeaving) location.reload();
    else if (!circle.error) draw(circle);
  },
  () => (byId("stale").hidden = false),
);
// A table that is open in another tab learns from this that the player has joined a circle.
syncAndReload().then(() => {
  if (device.isOwn()) device.update((data) => withPlayer(data, { inCircles: true }));
});
