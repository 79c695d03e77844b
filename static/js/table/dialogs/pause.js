/** Pause stops the clock and covers the cards until the player resumes, even if the page is reloaded meanwhile. */

import { byId, dialog, setAttribute } from "../../shared/dom.js";
import { local } from "../../shared/local-storage.js";
import { pauseClock } from "../play/clock.js";

/** @param {import("../play/game.js").Game} game */
export function initPause(game) {
  const box = dialog("paused");

  function pauseGame() {
    const view = game.view();
    if (view?.status !== "playing") return;
    pauseClock(true);
    local.write("paused", { key: view.key });
    if (!box.open) box.showModal();
  }

  byId("pause").onclick = pauseGame;
  box.onclose = () => {
    // This event comes a moment after the closing, and a quick player may have paused again by then.
    if (box.open) return;
    pauseClock(false);
    local.write("paused", {});
  };
  box.onkeydown = (event) => {
    if (event.key.toLowerCase() !== "p" || event.repeat || event.ctrlKey || event.metaKey) return;
    // The table's own keys would otherwise see the same press and pause again.
    event.stopPropagation();
    box.close();
  };
  game.on("opened", ({ view }) => (local.read("paused").key === view.key ? pauseGame() : box.close()));
  game.on("changed", ({ view }) => setAttribute(byId("pause"), "aria-disabled", view.status === "won"));
  game.on("won", () => box.close());
}
