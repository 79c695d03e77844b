/** Asks which line to keep, when a game has been played on both here and elsewhere. */

import * as device from "../../shared/device.js";
import { byId, dialog } from "../../shared/dom.js";
import { fill } from "../../shared/words.js";
import { notify } from "../draw/messages.js";
import { adopted, keyOf, rebased, viewOf } from "../play/copy.js";
import { flush } from "../play/outbox.js";
import { faceDown } from "../play/rules.js";

/** @param {View} view */
function progress(view) {
  const home = Object.values(view.foundations).reduce((sum, count) => sum + count);
  return fill(gettext("Moves from the start: %(depth)s. Cards face down: %(down)s. Cards home: %(home)s."), {
    depth: view.depth,
    down: faceDown(view),
    home,
  });
}

/** @param {import("../play/game.js").Game} game */
export function wireTwoLines(game) {
  const box = dialog("two-lines");
  const contested = () => device.copies().find(({ rival }) => rival);

  function open() {
    const copy = contested();
    if (!copy?.rival) return;
    byId("two-lines-game").textContent = copy.facts.daily ? gettext("Daily challenge") : `#${copy.facts.deal}`;
    /** @type {[string, View, typeof adopted][]} */
    const choices = [
      ["line-here", viewOf(copy), rebased],
      ["line-there", copy.rival.game, adopted],
    ];
    for (const [id, view, keep] of choices) {
      byId(`${id}-progress`).textContent = progress(view);
      byId(id).onclick = () =>
        device.change([keyOf(copy)], (kept) => [kept?.rival ? keep(kept, kept.rival) : kept]).then(flush);
    }
    box.showModal();
  }

  let isPutOff = false;
  /** @param {boolean} putOff */
  function offer(putOff) {
    const isOpen = !!contested();
    isPutOff = putOff && isOpen;
    if (!isOpen) box.close();
    if (!isOpen || isPutOff || !game.view()) return notify("two-lines");
    notify("two-lines", gettext("A game went one way here, and another way on your other device."), [
      [gettext("Choose which to keep"), open],
      [gettext("Not now"), () => offer(true)],
    ]);
  }
  device.onChange(() => offer(isPutOff));
  game.on("opened", () => offer(false));
  byId("saved").addEventListener("click", () => offer(false));
}
