/** The deal: its name in the bar, its link, and how others have done on it. */

import * as device from "../../sync/device.js";
import { byId, dialog, input, pageData } from "../../shared/dom.js";
import { describeOthers } from "../../shared/others.js";
import { copyToClipboard, dealPath } from "../../shared/share.js";
import { duration, emptyColumnRule, format, formatDate } from "../../shared/format.js";
import { trackedRequest } from "../../sync/connection.js";
import { toast } from "../draw/messages.js";

/** The names of the variants and levels. @type {Record<string, string>} */
export const labels = pageData("labels");

/** Names a game and level, as in "Alaska, Hard". @param {DealOptions} order */
export const variantAndLevel = ({ variant = "", level = "" }) => `${labels[variant]}, ${labels[level]}`;

/** Names a daily by its date. The year is left out when it is this year, to fit a phone's bar. @param {string} day */
export function dailyName(day) {
  const isThisYear = day.startsWith(String(new Date().getFullYear()));
  return format(gettext("Daily, %(date)s"), { date: formatDate(day, isThisYear ? { year: undefined } : {}) });
}

/** @param {View} view @returns {Promise<Partial<DealStats>>} empty if the site cannot say */
export async function fetchDealStats(view) {
  if (view.deal) return trackedRequest("GET", `deals/${dealPath(view)}`);
  // An open daily's number is secret, so its counts come from its leaderboard, which includes this player.
  const { played, won, me, error } = await trackedRequest("GET", `daily/${view.daily}/`);
  if (error) return {};
  const own = { played: me?.result?.moves ? 1 : 0, won: me?.result?.status === "won" ? 1 : 0 };
  return { played, won, others: { played: played - own.played, won: won - own.won } };
}

/**
 * Describes the fewest moves and the best time, which may come from different games. Unassisted wins are preferred.
 * There is no best time if every win was too quick for a person.
 * @param {DealStats} figures
 */
function describeBests(figures) {
  const { best_moves, best_seconds } = figures.unassisted.won ? figures.unassisted : figures;
  if (best_seconds === null) {
    const moves = figures.unassisted.won
      ? gettext("Fewest moves without help: %(moves)s.")
      : gettext("Fewest moves (with help): %(moves)s.");
    return format(moves, { moves: best_moves });
  }
  const text = figures.unassisted.won
    ? gettext("Best results without help: %(moves)s moves, time %(time)s.")
    : gettext("Best results (with help): %(moves)s moves, time %(time)s.");
  return format(text, { moves: best_moves, time: duration(best_seconds) });
}

/** @param {Partial<DealStats>} figures */
function describeFigures(figures) {
  const proof = figures.proved && !figures.won ? gettext("This deal can be won.") : "";
  const bests = figures.best_moves ? describeBests(/** @type {DealStats} */ (figures)) : proof;
  return `${describeOthers(figures.others)} ${bests}`.trim();
}

/**
 * Returns the label in the status bar. A deal chosen by number shows that number, and its level only if that is Easy,
 * because Easy has a different rule.
 * @param {View} view
 */
function labelOf({ variant, level, source, deal }) {
  const isChosen = source === "chosen";
  const parts = [
    variant !== "alaska" && labels[variant],
    (!isChosen || level === "easy") && labels[level],
    isChosen && format(gettext("Deal %(deal)s"), { deal }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {import("../play/game.js").Game} game */
export function initDeal(game) {
  game.on("opened", async ({ view }) => {
    const date = view.daily && formatDate(view.daily);
    byId("level").textContent = view.daily ? dailyName(view.daily) : labelOf(view);
    byId("deal-number").textContent = view.source === "dealt" ? `#${view.deal}` : "";
    byId("deal-rules").textContent = `${labels[view.variant]}. ${emptyColumnRule(view.level)}`;
    byId("this-deal-title").textContent = date
      ? format(gettext("Daily challenge, %(date)s"), { date })
      : format(gettext("Deal %(deal)s"), view);
    input("deal-link").value = location.origin + (date ? `/daily/${view.daily}/` : `/deal/${dealPath(view)}`);
    if (view.source !== "chosen" || view.version || view.repeat) return;
    // A circle shows its members' progress on the table, and other players' results would cover it.
    const figures = device.player()?.inCircles ? {} : await fetchDealStats(view);
    const untouched = game.view()?.key === view.key && !game.view()?.version;
    const text = `${view.level === "easy" ? emptyColumnRule(view.level) : ""} ${describeFigures(figures)}`.trim();
    if (text && untouched) toast(text);
  });
  game.on("revisited", (result) => {
    const view = game.view();
    if (view?.status !== "playing") return;
    if (result === "won")
      toast(gettext("You have already won this deal. Playing it again will not change your statistics."));
    else if (view.depth) toast(gettext("You are continuing your earlier game. Choose Restart to start over."));
  });
  byId("deal").onclick = async () => {
    const view = game.view();
    if (!view) return;
    byId("copied").textContent = byId("deal-figures").textContent = "";
    dialog("this-deal").showModal();
    byId("deal-figures").textContent = describeFigures(await fetchDealStats(view));
  };
  byId("copy-link").onclick = () => copyToClipboard(input("deal-link"), byId("copied"));
}
