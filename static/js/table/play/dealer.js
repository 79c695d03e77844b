/** Gets a game onto the table: from the device if it has one that will do, and otherwise from the server. */

import { backoff, isTemporary, owner } from "../../shared/api.js";
import * as device from "../../shared/device.js";
import { pause, setAddress } from "../../shared/dom.js";
import { local } from "../../shared/local.js";
import { takeSettings } from "../../shared/settings.js";
import { copyFrom, keyOf, reconciled, viewOf } from "./copy.js";
import { ask, isReachable, link } from "./link.js";
import { allSaved, flush, openOutbox, refusals } from "./outbox.js";
import { fillReserve, reserved } from "./reserve.js";

/** So that filling the reserve does not compete with a first visit's own files. */
const FILL_AFTER_MS = 800;

/** @typedef {ReturnType<typeof createDealer>} Dealer */

/** What the page's address asks for. @returns {Wanted} */
function addressed() {
  const [, kind, value] = location.pathname.split("/").map(decodeURIComponent);
  const query = [...new URLSearchParams(location.search)].filter(
    ([name, text]) => text && ["level", "variant"].includes(name),
  );
  if (kind === "games") return { game: value };
  if (kind === "daily") return { order: { daily: value } };
  return { order: { ...Object.fromEntries(query), ...(kind === "deal" && { deal: value }) } };
}

/** @param {Wanted} wanted @param {"any" | "resumed" | "new"} want @returns {Promise<Seat>} */
const takeSeat = (wanted, want) => ask("POST", "seat/", { ...wanted, want });

/** @param {Wanted} wanted @param {View} facts */
function suits({ game, order: { daily, deal, level, variant } = {} }, facts) {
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

/** @returns {Order} */
const usual = () => device.get("player")?.usual ?? { variant: "alaska", level: "easy" };

/** The game to resume or, if the address names none, one from the reserve. @param {Wanted} wanted */
function onDevice(wanted) {
  const last = device.copies().findLast((copy) => !copy.reserve && suits(wanted, copy.facts));
  if (wanted.game || wanted.order?.daily || (last && viewOf(last).status === "playing")) return last;
  return wanted.order?.deal ? undefined : reserved({ ...usual(), ...wanted.order })[0];
}

/** Keeps what the server has said. The games of any other player leave the device first. @param {Seat} seat */
async function keep({ copy: theirs, usual: chosen, wins, daily, in_circles: inCircles, settings }) {
  await device.load();
  const replaced = ![undefined, owner()].includes(device.get("player")?.owner);
  if (replaced) {
    local.clear();
    await device.wipe();
  }
  takeSettings(settings);
  const keys = ["player", ...(theirs ? [keyOf(theirs)] : [])];
  await device.change(keys, (/** @type {Player=} */ player, /** @type {Copy=} */ copy) => {
    const [next, kind] = !theirs ? [] : copy ? reconciled(copy, theirs) : [copyFrom(theirs)];
    const news = [
      ...(player?.news ?? []),
      ...(replaced ? [{ kind: "forgotten" }] : []),
      ...(kind ? [{ kind, about: next?.facts }] : []),
    ];
    return [{ owner: owner(), usual: chosen, wins, daily, inCircles, news }, next];
  });
}

/** @param {import("./game.js").Game} game @param {(error: Refusal) => void} complain of having no game to show */
export function createDealer(game, complain) {
  let [played, seating] = [false, false];
  const fill = () => fillReserve(game.view()?.key);

  /** Makes it the game in hand. @param {string} key @param {"deal" | "still"} how @param {boolean} tell the server, if it does not know */
  async function takeUp(key, how, tell) {
    await device.change([key, "player"], (/** @type {Copy=} */ copy, /** @type {Player=} */ player) => {
      if (!copy) return [copy, player];
      const { level, variant } = copy.facts;
      return [
        { ...copy, reserve: false, inHand: tell, touched: Date.now() },
        copy.reserve ? { ...player, usual: { level, variant } } : player,
      ];
    });
    game.open(key, how);
    flush();
    setTimeout(fill, FILL_AFTER_MS);
  }

  /** @param {Seat} seat */
  async function sit(seat) {
    await keep(seat);
    if (seat.copy) await takeUp(keyOf(seat.copy), seat.is_new ? "deal" : "still", false);
  }

  /** Waits for the server, however long it takes. @param {Wanted} wanted */
  async function fetchFirst(wanted) {
    if (seating) return;
    seating = true;
    for (let [tries, before] = [0, game.view()]; game.view() === before; tries++) {
      const seat = await takeSeat(wanted, "any");
      if (seat.error) complain(seat.error);
      else await sit(seat);
      if (!isTemporary(seat)) break;
      await pause(backoff(tries));
    }
    seating = false;
  }

  /** The device's game is showing. The player may since have played another elsewhere. @param {Wanted} wanted @param {string} key */
  async function catchUp(wanted, key) {
    const seat = await flush().then((sent) => (sent ? takeSeat(wanted, "resumed") : undefined));
    if (!seat || seat.error) return;
    await keep(seat);
    const other = seat.copy && keyOf(seat.copy) !== key && game.view()?.key === key;
    if (seat.copy && other && !played && allSaved()) await takeUp(keyOf(seat.copy), "still", false);
    fill();
  }

  /** Starts afresh, as when the player has been deleted or the game is gone. */
  function startOver() {
    setAddress("/");
    fetchFirst({});
  }

  game.on("acted", ({ before }) => {
    played = true;
    if (before.reserve) fill();
  });
  game.on("gone", startOver);
  refusals.addEventListener(
    "refused",
    (event) => /** @type {CustomEvent} */ (event).detail.code === "unauthenticated" && startOver(),
  );
  link.addEventListener("reachable", () => isReachable() && game.view() && flush().then(fill));

  return {
    usual,
    async begin() {
      const wanted = addressed();
      if (owner()) await openOutbox();
      const mine = owner() && device.get("player")?.owner === owner();
      const copy = mine ? onDevice(wanted) : undefined;
      if (!copy) {
        // What is waiting may change which game the server has in hand.
        if (mine) await flush();
        return fetchFirst(wanted);
      }
      if (copy.reserve || copy === device.copies().at(-1)) game.open(keyOf(copy), copy.reserve ? "deal" : "still");
      else await takeUp(keyOf(copy), "still", true);
      catchUp(wanted, keyOf(copy));
    },
    /** @param {Order} order @returns {Promise<Refusal | undefined>} */
    async deal(order) {
      const ready = order.deal ? undefined : reserved(order).find((copy) => keyOf(copy) !== game.view()?.key);
      if (ready && device.get("player")?.owner === owner()) await takeUp(keyOf(ready), "deal", true);
      else {
        const seat = await takeSeat({ order }, "new");
        if (seat.error) return seat.error;
        await sit(seat);
      }
      setAddress("/");
    },
    /** A deal from the reserve becomes a game on the server, so that the solver can be asked about it. */
    async keepInHand() {
      const [copy, key] = [game.copy(), game.view()?.key];
      if (key && copy?.reserve)
        await device.change([key], (kept) => [kept && { ...kept, reserve: false, inHand: true, touched: Date.now() }]);
    },
    /** @param {string} key */
    goBack(key) {
      setAddress("/");
      return takeUp(key, "still", true);
    },
    /** Resumes a game that only the server has. @param {string} id @returns {Promise<Refusal | undefined>} */
    async fetchGame(id) {
      const seat = await takeSeat({ game: id }, "resumed");
      if (seat.error) return seat.error;
      setAddress("/");
      await sit(seat);
    },
  };
}
