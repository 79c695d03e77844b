/** The sentences on the win screen: personal records, the shortest win and other players' results. */

import { format, number } from "../../shared/format.js";
import { describeOthers } from "../../shared/others.js";
import { fetchDealStats, labels } from "./this-deal.js";

/** @type {Record<string, string>} */
const NEXT_LEVEL = { easy: "normal", normal: "hard" };
const WINS_TO_MOVE_UP = 3;

/** @typedef {RecordStats & {levels: Record<string, RecordStats>}} PlayerRecord */

/** The moves that count for the deal: this game's and those of earlier games of it. @param {View} view */
export const resultMoves = (view) => view.moves + view.other_moves;

/** Says where the result differs from what the player would expect from this game alone. @param {View} view */
export function describeResult(view) {
  const earlier = gettext("With your earlier attempts, your total is %(moves)s moves.");
  const sentences = [
    view.late && gettext("You won after the day was over, so this win is not ranked."),
    view.other_moves && format(earlier, { moves: number(resultMoves(view)) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Describes the rarest achievement of this win, and the current streak.
 * @param {View} view
 * @param {PlayerRecord} record including this win
 */
export function describeAchievements(view, record) {
  if (view.repeat) return gettext("You had already won this deal. Only your first win counts.");
  const level = record.levels[view.level];
  const unassisted = !view.assisted;
  const names = {
    level: labels[view.level],
    variant: labels[view.variant],
    count: number(record.streak.current),
    won: number(record.won),
  };
  const hasBests = unassisted && level.unassisted.won > 1;
  const hasBestMoves = hasBests && resultMoves(view) === level.unassisted.best_moves;
  // A view does not give the time of earlier games, so the result's time is known only if there were none.
  const hasBestTime = hasBests && !view.other_moves && view.seconds === level.unassisted.best_seconds;
  const firsts = [
    record.won === 1 && gettext("Your first win at %(variant)s!"),
    unassisted && record.unassisted.won === 1 && gettext("Your first win without help!"),
    level.won === 1 && view.source !== "chosen" && gettext("Your first win on %(level)s!"),
    hasBestMoves && gettext("Your fewest moves on %(level)s so far!"),
    hasBestTime && gettext("Your best time on %(level)s so far!"),
  ];
  const said = [firsts.find(Boolean), record.streak.current > 1 && gettext("%(count)s wins in a row!")];
  return format(said.filter(Boolean).join(" ") || gettext("You have now won %(won)s games of %(variant)s."), names);
}

/**
 * Returns the next level up, if the player has enough unassisted wins at this one and none at that one.
 * @param {View} view
 * @param {PlayerRecord} record
 */
export function levelToTry({ level, source, assisted }, { levels }) {
  const next = NEXT_LEVEL[level];
  const ready = next && source === "dealt" && !assisted && levels[level].unassisted.won >= WINS_TO_MOVE_UP;
  return ready && !levels[next].won ? next : undefined;
}

/** @param {View} view @param {number} shortest */
export function describeShortestWin({ moves }, shortest) {
  if (moves <= shortest) return gettext("We found no shorter solution.");
  return format(gettext("The shortest solution we found has %(shortest)s moves."), { shortest });
}

/**
 * Compares the win with other players' results. Returns an empty string if nobody else has played the deal.
 * @param {View} view
 * @param {{played?: number, me?: {result: DailyResult | null}}} leaderboard empty unless the game is a daily
 */
export async function compareWithOthers(view, { me, played }) {
  const place = me?.result?.place;
  if (place) return format(gettext("Your rank among all players: %(place)s of %(played)s."), { place, played });
  return describeOthers((await fetchDealStats(view)).others);
}
