/** The deal: its name in the bar, its link, and how others have done on it. */

import { request } from "../shared/api.js";
import { byId, dialog, input } from "../shared/dom.js";
import { copy } from "../shared/share.js";
import { duration, fill, levelName, variantName } from "../shared/words.js";
import { notify } from "./notice.js";

/** The path and query that name a deal under its rules. @param {View} view */
function dealPath({ deal, level, variant }) {
  const query = new URLSearchParams({ ...(level === "easy" && { level }), ...(variant !== "alaska" && { variant }) });
  return `${deal}/${String(query) && `?${query}`}`;
}

/** @param {View} view @returns {Promise<Partial<DealFigures>>} empty if the site cannot say */
export const fetchFigures = (view) => request("GET", view.deal ? `deals/${dealPath(view)}` : `daily/${view.daily}/`);

/** @param {Partial<DealFigures>} figures */
export function describeFigures(figures) {
  if (figures.played === undefined) return "";
  if (!figures.played) return gettext("Nobody has played this deal yet.");
  const tally = ngettext(
    "%(played)s player has tried this deal, and %(won)s won.",
    "%(played)s players have tried this deal, and %(won)s won.",
    figures.played,
  );
  const wins = gettext("Best: %(best_moves)s moves, %(best)s. Typical: %(typical_moves)s moves, %(typical)s.");
  const times = { best: duration(figures.best_seconds ?? 0), typical: duration(figures.typical_seconds ?? 0) };
  return fill(figures.best_moves ? `${tally} ${wins}` : tally, { ...figures, ...times });
}

/** @param {import("./game.js").Game} game */
export function wireDeal(game) {
  game.on("opened", async (view) => {
    const date =
      view.daily &&
      new Date(`${view.daily}T12:00`).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
    byId("level").textContent = date
      ? gettext("Daily challenge")
      : [...(view.variant === "alaska" ? [] : [variantName(view.variant)]), levelName(view.level)].join(" · ");
    byId("deal-number").textContent = date || `#${view.deal}`;
    input("deal-link").value = location.origin + (date ? `/daily/${view.daily}/` : `/deal/${dealPath(view)}`);
    byId("replay-link").setAttribute("href", `/games/${view.id}/replay/`);
    if (view.source !== "chosen" || view.version) return;
    const figures = await fetchFigures(view);
    const untouched = game.view()?.id === view.id && !game.view()?.version && !game.busy();
    if (figures.played && untouched && !byId("notices").hasChildNodes()) notify(describeFigures(figures));
  });
  byId("deal").onclick = async () => {
    const view = game.view();
    if (!view) return;
    byId("copied").textContent = byId("deal-figures").textContent = "";
    dialog("this-deal").showModal();
    byId("deal-figures").textContent = describeFigures(await fetchFigures(view));
  };
  byId("copy-link").onclick = () => copy(input("deal-link"), byId("copied"));
}
