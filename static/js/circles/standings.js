/** Follows the player's circles at the table, and draws the strip that shows how the others are doing on this deal. */

import { subscribe } from "../shared/api.js";
import * as device from "../sync/device.js";
import { byId, element } from "../shared/dom.js";
import { trackedRequest, connection } from "../sync/connection.js";
import { setNotice } from "../table/draw/messages.js";
import { describeProgress, nameElement } from "./members.js";
import { showChallenges } from "./new-challenges.js";
import { initWinStandings } from "./win-standings.js";

/** Each circle needs a socket, and a player may have only so many. */
const MAX_CIRCLES = 5;
const MAX_MEMBERS = 8;
const STATUS_ORDER = ["playing", "won", "given_up", "not_started"];

/** @param {MemberStanding[]} standings */
function drawStrip(standings) {
  // Someone who is in two of these circles is listed only once.
  const members = [...new Map(standings.map((each) => [each.game ?? each.nickname, each])).values()]
    .sort((a, b) => STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status))
    .slice(0, MAX_MEMBERS);
  byId("rivals").hidden = !members.length;
  byId("rivals").replaceChildren(
    ...members.map((each) =>
      element("li", {}, element("b", {}, nameElement(each.nickname)), " ", describeProgress(each)),
    ),
  );
}

/**
 * Returns a function that fetches the circles again, for use after the deal has been shared with one.
 * @param {import("../table/play/game.js").Game} game
 * @param {import("../table/play/game-loader.js").GameLoader} loader
 */
export function initStandings(game, loader) {
  const drawWin = initWinStandings(game, loader);
  /** By the path of each socket. @type {Map<string, {circle: Membership, standings: MemberStanding[], stop: () => void}>} */
  const followed = new Map();
  /** @type {{player: unknown, stop: () => void} | undefined} */
  let list;
  let gameId = "";
  let refreshCount = 0;

  function draw() {
    const all = [...followed.values()];
    drawStrip(all.flatMap(({ circle, standings }) => standings.filter(({ member }) => member !== circle.me)));
    drawWin(all);
  }

  /** Follows those of the circles that have this deal, preferring those where others play it. @param {Membership[]} circles */
  function follow(circles) {
    const daily = game.view()?.daily;
    const wanted = new Map(
      circles
        .filter(({ deal, size }) => size > 1 && (deal || daily))
        .sort((a, b) => b.playing - a.playing)
        .slice(0, MAX_CIRCLES)
        .map((each) => [`circles/${each.id}/?${each.deal ? `deal=${each.deal}` : `daily=${daily}`}`, each]),
    );
    for (const path of followed.keys()) if (!wanted.has(path)) unfollow(path);
    for (const [path, circle] of wanted) {
      const stop = followed.get(path)?.stop ?? subscribe(path, (message) => onStandings(path, message));
      followed.set(path, { standings: followed.get(path)?.standings ?? [], circle, stop });
    }
    draw();
  }

  /** @param {string} path */
  function unfollow(path) {
    followed.get(path)?.stop();
    followed.delete(path);
  }

  /** @param {string} path @param {{error?: ApiError, standings?: MemberStanding[]}} message */
  function onStandings(path, { error, standings = [] }) {
    const entry = followed.get(path);
    if (!entry) return;
    entry.standings = standings;
    draw();
    // Merging two devices' players gives this error too, so only the list of circles can show a removal.
    if (error?.code === "not_found") refresh(path);
  }

  /** The list's socket says when a circle or challenge is added. It belongs to one player, who changes in a merge. */
  function watchList() {
    const player = gameId && device.player()?.owner;
    if (list?.player === player) return;
    list?.stop();
    list = player ? { player, stop: subscribe("circles/", () => refresh()) } : undefined;
  }

  /** The id of the game on the table, if the player is in any circle. */
  const wantedGame = () => (device.player()?.inCircles && game.view()?.id) || "";

  /** @param {string} [refused] the path of a socket that must be opened again */
  async function refresh(refused) {
    const thisRefresh = ++refreshCount;
    const before = gameId === wantedGame() ? [...followed.values()].map(({ circle }) => circle.id) : [];
    if (gameId !== wantedGame()) follow([]);
    gameId = wantedGame();
    watchList();
    if (!gameId) return showChallenges([]);
    /** @type {{circles: Membership[], error?: ApiError}} */
    const { circles, error } = await trackedRequest("GET", `circles/?game=${gameId}`);
    if (refused) unfollow(refused);
    if (error) return connection.addEventListener("reachable", retry, { once: true });
    if (before.some((id) => circles.every((circle) => circle.id !== id))) {
      const text = gettext("You are no longer in this circle. You can still finish your game.");
      setNotice("circle", text, [[gettext("OK"), () => setNotice("circle")]]);
    }
    if (thisRefresh !== refreshCount) return refused && retry();
    showChallenges(circles);
    follow(circles);
  }

  function retry() {
    refresh();
  }
  function refreshIfChanged() {
    if (gameId !== wantedGame()) refresh();
    else watchList();
  }
  game.on("opened", () => setNotice("circle"));
  game.on("changed", refreshIfChanged);
  device.onChange(refreshIfChanged);
  return retry;
}
