/** Deals kept on the device, so that a new game can be started with no network. */

import { dealCards } from "../table/play/shuffle.js";
import { trackedRequest } from "./connection.js";
import * as device from "./device.js";
import { copyFrom, keyOf, readTicket, unplayedCopy, unsignedTicket } from "./game-copy.js";
import { pruned, reserved } from "./transitions.js";

const [AT_USUAL_LEVEL, AT_OTHER_LEVELS] = [20, 2];
const VARIANTS = ["alaska", "yukon", "russian"];
/** Classic deals are not graded, so the device shuffles those itself. */
const GRADED_LEVELS = ["easy", "normal", "hard"];
let isFilling = false;

/** The deals of this kind that have had no move. One that was never opened comes first. @param {DealOptions} kind */
const untouched = ({ variant, level }) =>
  device
    .copies()
    .filter(({ log, facts }) => !log.length && !facts.assisted && facts.source === "dealt")
    .filter(({ facts }) => facts.variant === variant && facts.level === level);

/** Any stored game with the same rules serves as the pattern for a Classic one. @param {DealOptions} kind */
const patternFor = ({ variant, level }) =>
  level === "classic" && device.copies().find(({ facts }) => facts.variant === variant && facts.level !== "easy");

/** @param {DealOptions} kind @param {string} [onTable] the key of a game to leave out */
export const canDealOffline = (kind, onTable) =>
  device.isOwn() && (!!patternFor(kind) || untouched(kind).some((copy) => keyOf(copy) !== onTable));

/** Returns the key of a stored game of this kind that has had no move. @param {DealOptions} kind @param {string} [onTable] */
export function dealOffline(kind, onTable) {
  const pattern = patternFor(kind);
  const copy = pattern ? shuffledLike(pattern) : untouched(kind).find((each) => keyOf(each) !== onTable);
  const owner = device.player()?.owner;
  if (copy && pattern) device.update((data) => reserved(data, owner, [copy]));
  return copy && keyOf(copy);
}

/** @param {GameCopy} pattern */
function shuffledLike({ ticket, rules, facts }) {
  const number = 10 ** 9 + Math.floor(Math.random() * 9 * 10 ** 9);
  const kind = { level: "classic", source: "dealt" };
  return unplayedCopy({
    // The time of the deal is the pattern's, which came from the server, because the device's clock may be wrong.
    ticket: unsignedTicket({ ...readTicket(ticket), ...kind, cards: String(number) }),
    rules,
    cards: dealCards(number),
    facts: { ...facts, ...kind, deal: String(number), daily: null, assisted: false, hints: 0 },
  });
}

/** Tops the reserve up, and then removes what is no longer needed. @param {() => string | undefined} onTable */
export async function fillReserve(onTable) {
  const player = device.player();
  if (isFilling || !player || !device.isOwn()) return;
  const kinds = VARIANTS.flatMap((variant) =>
    GRADED_LEVELS.map((level) => {
      const isUsual = variant === player.usual.variant && level === player.usual.level;
      const unopened = untouched({ variant, level }).filter(({ touched }) => !touched);
      return { variant, level, count: (isUsual ? AT_USUAL_LEVEL : AT_OTHER_LEVELS) - unopened.length };
    }),
  ).filter(({ count }) => count > 0);
  isFilling = true;
  const reply = kinds.length ? await trackedRequest("POST", "reserves/", { kinds }) : { copies: [] };
  isFilling = false;
  // Offline, nothing is removed, so that a deal which was passed over can come again.
  if (reply.error) return;
  const [copies, key] = [reply.copies.map(copyFrom), onTable()];
  device.update((data) => pruned(reserved(data, player.owner, copies), key));
}
