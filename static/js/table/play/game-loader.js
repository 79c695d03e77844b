/** Loads a game: from this device if it has a matching one, and otherwise from the server. */

import { backoff, isTemporary, ownerId } from "../../shared/api.js";
import * as store from "../../shared/store.js";
import { sleep, setAddress } from "../../shared/dom.js";
import { local } from "../../shared/local-storage.js";
import { mergeServerSettings } from "../../shared/settings.js";
import { copyFrom, keyOf, reconcile, viewOf } from "./game-copy.js";
import { trackedRequest, isReachable, connection } from "./connection.js";
import { allSaved, flush, openOutbox, syncErrors } from "./outbox.js";
import { fillReserve, reserved } from "./reserve.js";

/** So that filling the reserve does not compete with a first visit's own files. */
const FILL_AFTER_MS = 800;

/** @typedef {ReturnType<typeof createGameLoader>} GameLoader */

/** What the page's address asks for. @returns {GameRequest} */
function requestFromUrl() {
  const [, kind, value] = location.pathname.split("/").map(decodeURIComponent);
  const query = [...new URLSearchParams(location.search)].filter(
    ([name, text]) => text && ["level", "variant"].includes(name),
  );
  if (kind === "games") return { game: value };
  if (kind === "daily") return { order: { daily: value } };
  return { order: { ...Object.fromEntries(query), ...(kind === "deal" && { deal: value }) } };
}

/** @param {GameRequest} wanted @param {"any" | "resumed" | "new"} want @returns {Promise<TableResponse>} */
const requestGame = (wanted, want) => trackedRequest("POST", "seat/", { ...wanted, want });

/** @param {GameRequest} wanted @param {View} facts */
function matches({ game, order: { daily, deal, level, variant } = {} }, facts) {
  if (game) return facts.id === game;
  if (daily) return facts.daily === daily && !facts.repeat;
  if (deal)
    return (
      facts.deal === deal &&
      facts.variant === (variant ?? "alaska") &&
      facts.level === (level === "easy" ? level : "classic")
    );
  return (level ?? facts.level) === facts.level && (variant ?? facts.variant) === facts.variant;
}

/** @returns {DealOptions} */
const usual = () => store.get("player")?.usual ?? { variant: "alaska", level: "easy" };

/** The game to resume or, if the address names none, one from the reserve. @param {GameRequest} wanted */
function findStoredGame(wanted) {
  const last = store.copies().findLast((copy) => !copy.reserve && matches(wanted, copy.facts));
  if (wanted.game || wanted.order?.daily || (last && viewOf(last).status === "playing")) return last;
  return wanted.order?.deal ? undefined : reserved({ ...usual(), ...wanted.order })[0];
}

/**
 * Stores the server's response. If the stored games belong to another player, they are deleted first.
 * @param {TableResponse} seat
 */
async function storeResponse({ copy: theirs, usual: chosen, wins, daily, in_circles: inCircles, settings }) {
  await store.load();
  const replaced = ![undefined, ownerId()].includes(store.get("player")?.owner);
  if (replaced) {
    local.clear();
    await store.clearAll();
  }
  mergeServerSettings(settings);
  const keys = ["player", ...(theirs ? [keyOf(theirs)] : [])];
  await store.update(keys, (/** @type {Player=} */ player, /** @type {GameCopy=} */ copy) => {
    const [next, kind] = !theirs ? [] : copy ? reconcile(copy, theirs) : [copyFrom(theirs)];
    const news = [
      ...(player?.news ?? []),
      ...(replaced ? [{ kind: "forgotten" }] : []),
      ...(kind ? [{ kind, about: next?.facts }] : []),
    ];
    return [{ owner: ownerId(), usual: chosen, wins, daily, inCircles, news }, next];
  });
}

/**
 * @param {import("./game.js").Game} game
 * @param {(error: ApiError) => void} onError called when there is no game to show
 */
export function createGameLoader(game, onError) {
  let played = false;
  let isFetching = false;
  const refill = () => fillReserve(game.view()?.key);

  /**
   * Opens a stored game and makes it the player's current game.
   * @param {string} key
   * @param {"deal" | "still"} how
   * @param {boolean} tellServer whether the server must be told
   */
  async function makeCurrent(key, how, tellServer) {
    await store.update([key, "player"], (/** @type {GameCopy=} */ copy, /** @type {Player=} */ player) => {
      if (!copy) return [copy, player];
      const { level, variant } = copy.facts;
      return [
        { ...copy, reserve: false, inHand: tellServer, touched: Date.now() },
        copy.reserve ? { ...player, usual: { level, variant } } : player,
      ];
    });
    game.open(key, how);
    flush();
    setTimeout(refill, FILL_AFTER_MS);
  }

  /** @param {TableResponse} response @param {DealOptions} [order] */
  async function openResponse(response, order) {
    await storeResponse(response);
    if (response.copy) await makeCurrent(keyOf(response.copy), response.is_new ? "deal" : "still", false);
    if (response.copy?.game.repeat) game.emit("revisited", "won");
    else if (order?.deal) game.emit("revisited", "unfinished");
  }

  /** Fetches a game from the server, retrying for as long as the failure is temporary. @param {GameRequest} wanted */
  async function fetchFirst(wanted) {
    if (isFetching) return;
    isFetching = true;
    for (let [tries, before] = [0, game.view()]; game.view() === before; tries++) {
      const response = await requestGame(wanted, "any");
      if (response.error) onError(response.error);
      else await openResponse(response, wanted.order);
      if (!isTemporary(response)) break;
      await sleep(backoff(tries));
    }
    isFetching = false;
  }

  /**
   * After opening a stored game, switches to the server's current game if the player has since played another
   * elsewhere.
   * @param {GameRequest} wanted
   * @param {string} key
   */
  async function syncCurrentGame(wanted, key) {
    const response = await flush().then((sent) => (sent ? requestGame(wanted, "resumed") : undefined));
    if (!response || response.error) return;
    await storeResponse(response);
    const other = response.copy && keyOf(response.copy) !== key && game.view()?.key === key;
    if (response.copy && other && !played && allSaved()) await makeCurrent(keyOf(response.copy), "still", false);
    if (response.copy?.game.repeat && !played) game.emit("revisited", "won");
    refill();
  }

  /** Starts afresh, as when the player has been deleted or the game is gone. */
  function startOver() {
    setAddress("/");
    fetchFirst({});
  }

  game.on("acted", ({ before }) => {
    played = true;
    if (before.reserve) refill();
  });
  game.on("gone", startOver);
  syncErrors.addEventListener(
    "refused",
    (event) => /** @type {CustomEvent} */ (event).detail.code === "unauthenticated" && startOver(),
  );
  connection.addEventListener("reachable", () => isReachable() && game.view() && flush().then(refill));

  return {
    usual,
    async begin() {
      const wanted = requestFromUrl();
      if (ownerId()) await openOutbox();
      const mine = ownerId() && store.get("player")?.owner === ownerId();
      const copy = mine ? findStoredGame(wanted) : undefined;
      if (!copy) {
        // Unsent moves go first, because they may change which game the server considers current.
        if (mine) await flush();
        return fetchFirst(wanted);
      }
      if (copy.reserve || copy === store.copies().at(-1)) game.open(keyOf(copy), copy.reserve ? "deal" : "still");
      else await makeCurrent(keyOf(copy), "still", true);
      if (wanted.order?.deal) game.emit("revisited", "unfinished");
      syncCurrentGame(wanted, keyOf(copy));
    },
    /** @param {DealOptions} order @returns {Promise<ApiError | undefined>} */
    async deal(order) {
      const ready = order.deal ? undefined : reserved(order).find((copy) => keyOf(copy) !== game.view()?.key);
      if (ready && store.get("player")?.owner === ownerId()) await makeCurrent(keyOf(ready), "deal", true);
      else {
        const response = await requestGame({ order }, order.deal ? "any" : "new");
        if (response.error) return response.error;
        await openResponse(response, order);
      }
      setAddress("/");
    },
    /** A deal from the reserve becomes a game on the server, so that the solver can be asked about it. */
    async claimReserveDeal() {
      const copy = game.copy();
      const key = game.view()?.key;
      if (key && copy?.reserve)
        await store.update([key], (kept) => [kept && { ...kept, reserve: false, inHand: true, touched: Date.now() }]);
    },
    /** @param {string} key */
    resume(key) {
      setAddress("/");
      return makeCurrent(key, "still", true);
    },
    /** Resumes a game that only the server has. @param {string} id @returns {Promise<ApiError | undefined>} */
    async fetchGame(id) {
      const response = await requestGame({ game: id }, "resumed");
      if (response.error) return response.error;
      setAddress("/");
      await openResponse(response);
    },
  };
}
