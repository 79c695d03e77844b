// The JavaScript half of test_layout.py.
import { arrange } from "../../static/js/table/draw/layout.js";
import { spotAt } from "../../static/js/table/input/hit-test.js";

export { pilesNear } from "../../static/js/table/input/hit-test.js";
export { arrange };

export const arrangeEach = (cases) => cases.map(([layout, frame]) => arrange(layout, frame));

/** Arranges each layout as if it came one move after the one before, and returns the columns of each. */
export function arrangeInTurn(layouts, frame) {
  const results = [];
  for (const layout of layouts) results.push(arrange(layout, frame, results.at(-1)).columns);
  return results;
}

/** Measures the first column of each layout at every card size that the settings offer. */
export const atEveryZoom = (layouts, frame) =>
  layouts.map((layout) =>
    [0.7, 0.85, 1, 1.15, 1.3, 1.45, 1.6].map((zoom) => {
      const geometry = arrange(layout, { ...frame, zoom });
      const [{ x, up, indexScale }] = geometry.columns;
      return {
        rank: Math.round(indexScale * geometry.cardWidth),
        step: up[1] - up[0],
        picked: up.map((y) => y + 13 < geometry.height && spotAt(geometry, layout, { x: x + 9, y: y + 13 }).card),
        all_columns_show: x >= 0 && geometry.columns[6].x + geometry.cardWidth <= frame.width,
      };
    }),
  );
