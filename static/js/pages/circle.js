/** A circle's page, drawn from its socket's messages. */

import { listen, request } from "../shared/api.js";
import { clearError, leaveFor, onPress } from "../shared/busy.js";
import { invite, named } from "../shared/circles.js";
import { byId, dialog, element, input, pageData, setText } from "../shared/dom.js";
import { dealPath } from "../shared/share.js";
import { describeRival, duration, fill, longDate, number } from "../shared/words.js";
import { catchUp } from "../shared/unsent-moves.js";

/** @type {Circle & {me: string}} */
const first = pageData("circle");
const [path, { me }, labels] = [`circles/${first.id}/`, first, pageData("labels")];
/** @type {() => Promise<Refusal | undefined | void>} */
let confirmed = async () => {};
let isLeaving = false;

/** @param {string} text @param {string} label @param {typeof confirmed} work */
function askFirst(text, label, work) {
  confirmed = work;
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
const nameOf = ({ member, nickname }) => [named(nickname), ...(member === me ? [" ", tag(gettext("you"))] : [])];
/** @param {string} text */
const tag = (text) => element("span", { class: "tag" }, text);
/** Inside a sentence, as `named` does for an element. @param {string} name */
const isolated = (name) => `\u2068${name}\u2069`;

/** @param {Rival} rival @param {Rival} mine @param {boolean} isOpenDaily */
function watching(rival, mine, isOpenDaily) {
  const address = `/${path}replays/${rival.game}/`;
  if (!rival.game) return "";
  if (rival === mine || ["won", "given_up"].includes(mine.status))
    return element("a", { class: "button", href: address, id: `watch-${rival.game}` }, gettext("Watch"));
  const text = gettext(
    "To watch %(name)s’s game, you give this deal up. You can still play it, but a win will be marked “with help”.",
  );
  const giveUp = async () =>
    (await request("POST", `${path}concessions/`, { game: rival.game })).error ?? leaveFor(address);
  const ask = () => askFirst(fill(text, { name: isolated(rival.nickname) }), gettext("Give up and watch"), giveUp);
  return isOpenDaily ? "" : button(`watch-${rival.game}`, gettext("Watch"), ask);
}

/** What the page has room to add to the table's words for a member. @param {Rival} rival */
function aside({ status, seconds, assisted }) {
  if (status === "won") return ` · ${duration(seconds)}`;
  return assisted && status === "playing" ? ` · ${gettext("with help")}` : "";
}

/** @param {string} title @param {string} about @param {Rival[]} standings @param {string} address @param {boolean} isOpenDaily */
function sheetOf(title, about, standings, address, isOpenDaily) {
  const mine = /** @type {Rival} */ (standings.find(({ member }) => member === me));
  const play = element(
    "a",
    { class: "button primary", href: mine.game ? `/games/${mine.game}/` : address },
    mine.game ? gettext("Carry on playing") : gettext("Play"),
  );
  const rows = standings.map((rival) => {
    const who = element("b", {}, rival.place ? `${number(rival.place)}. ` : "", ...nameOf(rival));
    const how = element("span", { class: "soft small" }, describeRival(rival), aside(rival));
    return element("li", {}, element("div", {}, who, how), watching(rival, mine, isOpenDaily));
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
function removing({ id, nickname }) {
  const text = gettext(
    "%(name)s will no longer see this circle. Its link changes too, so that they cannot come back with it.",
  );
  const remove = async () => (await request("DELETE", `${path}members/${id}/`)).error ?? dialog("sure").close();
  return button(`remove-${id}`, gettext("Remove"), () =>
    askFirst(fill(text, { name: isolated(nickname) }), gettext("Remove"), remove),
  );
}

/** @param {Circle} circle */
function draw({ name, members, daily, yesterday, deals, earlier, week }) {
  const [focused, isFounder] = [document.activeElement?.id, members[0].id === me];
  setText("circle-name", name);
  const dailyNote = `${longDate(daily.date)}. ${gettext("Win it to watch the others’ games.")}`;
  const today = sheetOf(gettext("Today’s challenge"), dailyNote, daily.standings, `/daily/${daily.date}/play/`, true);
  const shared = deals.map((each) => {
    const spaces = each.level === "easy" ? gettext("Any card in spaces") : gettext("Kings in spaces");
    const about = [labels[each.variant], spaces, longDate(each.day)].join(" · ");
    return sheetOf(fill(gettext("Deal %(deal)s"), each), about, each.standings, `/deal/${dealPath(each)}`, false);
  });
  const closed = yesterday.standings.some(({ game }) => game)
    ? sheetOf(
        gettext("Yesterday’s challenge"),
        longDate(yesterday.date),
        yesterday.standings,
        `/daily/${yesterday.date}/play/`,
        false,
      )
    : "";
  // A challenge of today comes before the daily.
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
      return element("li", {}, who, isFounder && member.id !== me ? removing(member) : "");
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
  invite(reply);
}

async function leave() {
  isLeaving = true;
  const { error } = await request("DELETE", `${path}members/${me}/`);
  isLeaving = !error;
  return error ?? leaveFor("/circles/");
}

const changes = { nickname: gettext("Your nickname is changed."), name: gettext("The circle’s name is changed.") };
for (const [field, done] of Object.entries(changes))
  onPress(`save-${field}`, async () => {
    const { error } = await request("PATCH", path, { [field]: input(field).value });
    setText("saved-names", error ? "" : done);
    return error;
  });
onPress("invite", () => showLink("GET"));
onPress("confirm", () => confirmed());
byId("replace-link").onclick = () =>
  askFirst(gettext("The old link will stop working. Everyone who has joined stays."), gettext("Replace the link"), () =>
    showLink("POST"),
  );
byId("leave").onclick = () =>
  askFirst(
    gettext("You keep your games, and need a link to come back. A circle ends when its last member leaves."),
    gettext("Leave"),
    leave,
  );

input("nickname").value = first.members.find(({ id }) => id === me)?.nickname ?? "";
draw(first);
listen(path, (circle) => {
  if (circle.error?.code === "not_found" && !isLeaving) location.reload();
  // The message has the newest deals, which a page of earlier ones does not show.
  else if (!circle.error)
    draw(location.search.includes("before") ? { ...circle, deals: first.deals, earlier: first.earlier } : circle);
});
catchUp();
