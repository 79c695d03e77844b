/** What is true of a win, and worth saying. */

import { fill, number } from "../../shared/words.js";
import { ask } from "../play/link.js";
import { fetchFigures, labels } from "./this-deal.js";

/** @type {Record<string, string>} */
const NEXT_LEVEL = { easy: "normal", normal: "hard" };
const WINS_TO_MOVE_UP = 3;

/** @typedef {Figures & {levels: Record<string, Figures>}} PlayerRecord */

/** At most two things, the rarest first. @param {View} view @param {PlayerRecord} record which has this win */
export function aboutThePlayer(view, record) {
  if (view.repeat) return gettext("You had played this deal before, so this win is not added to your record.");
  const [level, alone] = [record.levels[view.level], !view.assisted];
  const names = {
    level: labels[view.level],
    variant: labels[view.variant],
    count: number(record.streak.current),
    won: number(record.won),
  };
  const hasBests = alone && level.unassisted.won > 1;
  const firsts = [
    record.won === 1 && gettext("Your first win at %(variant)s!"),
    alone && record.unassisted.won === 1 && gettext("Your first win without help!"),
    level.won === 1 && view.source !== "chosen" && gettext("Your first win on %(level)s!"),
    hasBests && view.moves === level.unassisted.best_moves && gettext("A personal best for moves on %(level)s."),
    hasBests && view.seconds === level.unassisted.best_seconds && gettext("A personal best for time on %(level)s."),
  ];
  const said = [firsts.find(Boolean), record.streak.current > 1 && gettext("You have won %(count)s in a row.")];
  return fill(said.filter(Boolean).join(" ") || gettext("You have now won %(won)s games of %(variant)s."), names);
}

/** The level above, if the player has mastered this one and has yet to win there. @param {View} view @param {PlayerRecord} record */
export function levelToTry({ level, source, assisted }, { levels }) {
  const next = NEXT_LEVEL[level];
  const ready = next && source === "dealt" && !assisted && levels[level].unassisted.won >= WINS_TO_MOVE_UP;
  return ready && !levels[next].won ? next : undefined;
}

/** @param {View} view @param {number} shortest */
export function aboutTheLine({ moves }, shortest) {
  if (moves <= shortest) return gettext("The site has found no shorter win.");
  return fill(gettext("The shortest win found takes %(shortest)s moves."), { shortest });
}

/** Nothing, if nobody else has played it. @param {View} view */
export async function amongOthers(view) {
  if (view.daily) {
    const { me, played } = await ask("GET", `daily/${view.daily}/`);
    const place = me?.result?.place;
    if (place) return fill(gettext("You are number %(place)s of %(played)s in this challenge."), { place, played });
  }
  const figures = await fetchFigures(view);
  const text = gettext("%(played)s players have tried this deal, and %(won)s won.");
  return (figures.played ?? 0) > 1 ? fill(text, figures) : "";
}
