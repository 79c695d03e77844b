/** The list of the player's unfinished games: those on this device and, when it can be reached, those on the server. */

import * as device from "../../sync/device.js";
import { byId, dialog, element, sleep, setText } from "../../shared/dom.js";
import { format, formatDate } from "../../shared/format.js";
import { withSlowWarning } from "../draw/messages.js";
import { keyOf, unsavedActions, viewOf } from "../../sync/game-copy.js";
import { trackedRequest } from "../../sync/connection.js";
import { flush } from "../../sync/device.js";
import { faceDown } from "../play/rules.js";
import { dailyName, variantAndLevel, labels } from "./this-deal.js";

/** After this long the device's games are shown, and the server's are added below them when they come. */
const WAIT_FOR_SERVER_MS = 400;

/**
 * @typedef {{view: View, playedAt: number, key?: string}} Row a game that is on this device has a key
 * @typedef {{results?: (View & {played_at: string})[], next?: string | null, error?: ApiError}} Listing
 */

/** Merges the device's games with the server's, the last played first. @param {Listing} listing @returns {Row[]} */
function rowsFrom({ results, next }) {
  const remote = new Map(results?.map((view) => [view.id, { view, playedAt: Date.parse(view.played_at) }]));
  const copies = device.isOwn() ? device.copies() : [];
  const local = copies.flatMap((copy) => {
    const view = viewOf(copy);
    const key = keyOf(copy);
    const theirs = remote.get(copy.facts.id);
    remote.delete(view.id);
    if (theirs && !unsavedActions(copy).length && theirs.view.version >= view.version) return { ...theirs, key };
    const wasWonElsewhere = results && !next && !theirs && !unsavedActions(copy).length;
    return wasWonElsewhere || !view.moves || view.status === "won" ? [] : { view, playedAt: copy.playedAt ?? 0, key };
  });
  return [...local, ...remote.values()].sort((a, b) => b.playedAt - a.playedAt);
}

/** @param {View} view */
function nameOf(view) {
  if (view.daily) return dailyName(view.daily);
  if (view.source === "dealt") return variantAndLevel({ variant: view.variant, level: view.level });
  return format(gettext("%(variant)s, deal %(deal)s"), { variant: labels[view.variant], deal: view.deal });
}

/** @param {View} view */
function progressOf(view) {
  const home = Object.values(view.foundations).reduce((sum, count) => sum + count);
  const text = gettext("Moves: %(moves)s. Face down: %(down)s. On foundations: %(home)s.");
  return format(text, { moves: view.moves, down: faceDown(view), home });
}

/** @param {number} time */
const dateAndTime = (time) => formatDate(time, { hour: "2-digit", minute: "2-digit" });

/** @param {import("../play/game.js").Game} game @param {import("../play/game-loader.js").GameLoader} loader */
export function initUnfinished(game, loader) {
  const box = dialog("unfinished");
  const list = byId("unfinished-list");
  let openings = 0;

  /** @param {string} text */
  const note = (text) => setText("unfinished-note", text);

  /** @param {Row} row */
  async function resume({ view, key }) {
    const error = key ? loader.resume(key) : await withSlowWarning(loader.fetchGame(view.id), note);
    if (!error) return box.close();
    note(error.message);
    byId("unfinished-note").scrollIntoView({ block: "nearest" });
  }

  /** @param {Row} row */
  function buttonFor(row) {
    const isCurrent = !!row.key && row.key === game.view()?.key;
    // A game that came from the server and was never opened here has no time of its own.
    const when = isCurrent ? gettext("Current game") : row.playedAt ? dateAndTime(row.playedAt) : "";
    const button = element("button", { type: "button", "aria-current": String(isCurrent) });
    button.append(element("b", {}, nameOf(row.view)), " ");
    button.append(element("span", {}, progressOf(row.view)), " ", element("span", {}, when));
    button.onclick = () => resume(row);
    return button;
  }

  /** @param {Listing} listing */
  function noteFor({ error, next }) {
    if (error) return gettext("You are offline, so only the games on this device are shown.");
    if (next) return gettext("Older games are on the Statistics page.");
    return list.children.length ? "" : gettext("You have no unfinished games.");
  }

  async function open() {
    const opening = ++openings;
    dialog("new-game").close();
    list.replaceChildren();
    note("");
    box.showModal();
    // Waiting moves are sent first, because a game that the server does not list is taken to be won.
    /** @type {Promise<Listing>} */
    const answer = flush().then(() => trackedRequest("GET", "games/?only=unfinished"));
    const first = rowsFrom((await Promise.race([answer, sleep(WAIT_FOR_SERVER_MS)])) ?? {});
    if (opening !== openings) return;
    list.append(...first.map(buttonFor));
    const listing = await answer;
    if (opening !== openings) return;
    // Late rows go at the end, so that no row moves under a finger.
    const late = rowsFrom(listing).filter(({ view }) => view.id && !first.some((row) => row.view.id === view.id));
    list.append(...late.map(buttonFor));
    note(noteFor(listing));
  }

  for (const button of document.querySelectorAll("[data-unfinished]")) button.addEventListener("click", open);
}
