/** The deal's name in the bar, and the dialog behind it. */

import { byId, dialog, input } from "../shared/dom.js";
import { copy } from "../shared/share.js";
import { levelName } from "../shared/words.js";

/** The path and query that name a deal under its rules. @param {View} view */
function dealPath({ deal, level, variant }) {
  const query = new URLSearchParams({ ...(level === "easy" && { level }), ...(variant !== "alaska" && { variant }) });
  return `${deal}/${String(query) && `?${query}`}`;
}

/** @param {import("./game.js").Game} game */
export function wireDeal(game) {
  game.on("opened", (view) => {
    byId("level").textContent = levelName(view.level) ?? "";
    byId("deal-number").textContent = `#${view.deal}`;
    input("deal-link").value = `${location.origin}/deal/${dealPath(view)}`;
  });
  byId("deal").onclick = () => {
    byId("copied").textContent = "";
    dialog("this-deal").showModal();
  };
  byId("copy-link").onclick = () => copy(input("deal-link"), byId("copied"));
}
