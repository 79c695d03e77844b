// The JavaScript half of test_rules.py.
import { copyFrom, viewOf, withAction } from "../../static/js/sync/game-copy.js";
import { clearFinish } from "../../static/js/table/play/finish.js";
import { isDeadEnd, safeCard, moveForTap } from "../../static/js/table/play/rules.js";

/** Replays the engine's games, and describes the first action whose result differs. */
export function firstDifference(games, compared) {
  for (const { start, steps, end } of games) {
    let copy = copyFrom(start);
    for (const [action, expected] of steps) {
      const next = withAction(copy, action);
      copy = next ?? copy;
      const view = viewOf(copy);
      view.taps = view.legal.map((move) => moveForTap(view.legal, move.slice(0, 2)));
      const found = next ? compared.map((name) => view[name]) : null;
      if (JSON.stringify(found) !== JSON.stringify(expected)) return { deal: view.deal, action, found, expected };
    }
    if (JSON.stringify(copyFrom(end).state) !== JSON.stringify(copy.state)) return { copied: end, played: copy.state };
  }
}

export function deadEndsAndSafeCards(rules, layouts) {
  return layouts.map((layout) => {
    const search = isDeadEnd(rules, layout);
    let next = search.next();
    while (!next.done) next = search.next();
    return [next.value, safeCard(rules, layout)];
  });
}

export const clearFinishes = (cases) =>
  cases.map(({ rules, layouts }) => layouts.map((layout) => clearFinish(rules, layout)));
