/** A circle's page, drawn from its socket's messages. */

import { subscribe, request } from "../shared/api.js";
import { clearError, navigateTo, onPress } from "../shared/request-button.js";
import { showInvitation } from "./invitation.js";
import { byId, dialog, element, input, pageData, setText } from "../shared/dom.js";
import { dealPath } from "../shared/share.js";
import { duration, format, longDate, number } from "../shared/format.js";
import { syncAndReload } from "../sync/unsent-moves.js";
import { describeProgress, nameElement } from "./members.js";

/** @type {Circle & {me: string}} */
const initial = pageData("circle");
const path = `circles/${initial.id}/`;
const { me } = initial;
const labels = pageData("labels");
/** @type {() => Promise<ApiError | undefined | void>} */
let onConfirm = async () => {};
let isLeaving = false;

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
/**
 * Wraps a name in Unicode isolates, so that a right-to-left name cannot reorder the sentence around it.
 * @param {string} name
 */
const isolated = (name) => `\u2068${name}\u2069`;

/** @param {MemberStanding} standing @param {MemberStanding} mine @param {boolean} isOpenDaily */
function watchButton(standing, mine, isOpenDaily) {
  const address = `/${path}replays/${standing.game}/`;
  if (!standing.game) return "";
  if (standing === mine || ["won", "given_up"].includes(mine.status))
    return element("a", { class: "button", href: address, id: `watch-${standing.game}` }, gettext("Watch"));
  const text = gettext(
    "To watch %(name)s’s game, you give this deal up. You can still play it, but a win will be marked “with help”.",
  );
  const giveUp = async () =>
    (await request("POST", `${path}concessions/`, { game: standing.game })).error ?? navigateTo(address);
  const confirmGiveUp = () =>
    showConfirmation(format(text, { name: isolated(standing.nickname) }), gettext("Give up and watch"), giveUp);
  return isOpenDaily ? "" : button(`watch-${standing.game}`, gettext("Watch"), confirmGiveUp);
}

/**
 * Returns the details that this page adds to a member's progress: the time of a win, or "with help".
 * @param {MemberStanding} rival
 */
function extraDetails({ status, seconds, assisted }) {
  if (status === "won") return ` · ${duration(seconds)}`;
  return assisted && status === "playing" ? ` · ${gettext("with help")}` : "";
}

/**
 * @param {string} title
 * @param {string} about
 * @param {MemberStanding[]} standings
 * @param {string} address
 * @param {boolean} isOpenDaily
 */
function dealSection(title, about, standings, address, isOpenDaily) {
  const mine = /** @type {MemberStanding} */ (standings.find(({ member }) => member === me));
  const play = element(
    "a",
    { class: "button primary", href: mine.game ? `/games/${mine.game}/` : address },
    mine.game ? gettext("Carry on playing") : gettext("Play"),
  );
  const rows = standings.map((standing) => {
    const who = element("b", {}, standing.place ? `${number(standing.place)}. ` : "", ...nameOf(standing));
    const how = element("span", { class: "soft small" }, describeProgress(standing), extraDetails(standing));
    return element("li", {}, element("div", {}, who, how), watchButton(standing, mine, isOpenDaily));
  });
  const head = element("div", { class: "row spread" }, element("h2", {}, title), mine.status === "won" ? "" : play);
  return element(
    "section",
    { class: "sheet" },
    head,
    element("p", { class: "soft" }, about),
    element("ul", { class: "games" }, ...rows),
  );
}

/** @param {Circle["members"][0]} member */
function removeButton({ id, nickname }) {
  const text = gettext(
    "%(name)s will no longer see this circle. Its link changes too, so that they cannot come back with it.",
  );
  const remove = async () => (await request("DELETE", `${path}members/${id}/`)).error ?? dialog("sure").close();
  return button(`remove-${id}`, gettext("Remove"), () =>
    showConfirmation(format(text, { name: isolated(nickname) }), gettext("Remove"), remove),
  );
}

/** @param {Circle} circle */
function draw({ name, members, daily, yesterday, deals, earlier, week }) {
  const focused = document.activeElement?.id;
  const isFounder = members[0].id === me;
  setText("circle-name", name);
  const dailyNote = `${longDate(daily.date)}. ${gettext("Win it to watch the others’ games.")}`;
  const today = dealSection(
    gettext("Today’s challenge"),
    dailyNote,
    daily.standings,
    `/daily/${daily.date}/play/`,
    true,
  );
  const shared = deals.map((each) => {
    const spaces = each.level === "easy" ? gettext("Any card in spaces") : gettext("Kings in spaces");
    const about = [labels[each.variant], spaces, longDate(each.day)].join(" · ");
    return dealSection(format(gettext("Deal %(deal)s"), each), about, each.standings, `/deal/${dealPath(each)}`, false);
  });
  const closed = yesterday.standings.some(({ game }) => game)
    ? dealSection(
        gettext("Yesterday’s challenge"),
        longDate(yesterday.date),
        yesterday.standings,
        `/daily/${yesterday.date}/play/`,
        false,
      )
    : "";
  // Deals that were shared today are listed above the daily challenge.
  const fresh = deals.filter(({ day }) => day === daily.date).length;
  byId("deals").replaceChildren(...shared.slice(0, fresh), today, closed, ...shared.slice(fresh));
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
        member.founder ? tag(gettext("runs the circle")) : "",
      );
      return element("li", {}, who, isFounder && member.id !== me ? removeButton(member) : "");
    }),
  );
  for (const part of document.querySelectorAll(".for-founder")) part.toggleAttribute("hidden", !isFounder);
  if (focused) byId(focused)?.focus({ preventScroll: true });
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

const changes = { nickname: gettext("Your nickname is changed."), name: gettext("The circle’s name is changed.") };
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
    gettext("The old link will stop working. Everyone who has joined stays."),
    gettext("Replace the link"),
    () => showLink("POST"),
  );
byId("leave").onclick = () =>
  showConfirmation(
    gettext("You keep your games, and need a link to come back. A circle ends when its last member leaves."),
    gettext("Leave"),
    leave,
  );

input("nickname").value = initial.members.find(({ id }) => id === me)?.nickname ?? "";
draw(initial);
subscribe(path, (circle) => {
  if (circle.error?.code === "not_found" && !isLeaving) location.reload();
  // Socket messages carry only the newest deals, so a page of earlier deals keeps the ones that it was loaded with.
  else if (!circle.error)
    draw(location.search.includes("before") ? { ...circle, deals: initial.deals, earlier: initial.earlier } : circle);
});
syncAndReload();
