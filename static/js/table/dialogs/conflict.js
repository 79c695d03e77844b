/** Asks which moves to keep when this device and the server have conflicting moves for one game. */

import * as store from "../../shared/store.js";
import { byId, dialog } from "../../shared/dom.js";
import { format } from "../../shared/format.js";
import { setNotice } from "../draw/messages.js";
import { adoptServerCopy, keyOf, rebase, viewOf } from "../play/game-copy.js";
import { flush } from "../play/outbox.js";
import { faceDown } from "../play/rules.js";

/** @param {View} view */
function progress(view) {
  const home = Object.values(view.foundations).reduce((sum, count) => sum + count);
  return format(gettext("Moves from the start: %(depth)s. Cards face down: %(down)s. Cards home: %(home)s."), {
    depth: view.depth,
    down: faceDown(view),
    home,
  });
}

/** @param {import("../play/game.js").Game} game */
export function initConflictDialog(game) {
  const box = dialog("two-lines");
  const conflictingCopy = () => store.copies().find(({ rival }) => rival);

  function open() {
    const copy = conflictingCopy();
    if (!copy?.rival) return;
    byId("two-lines-game").textContent = copy.facts.daily ? gettext("Daily challenge") : `#${copy.facts.deal}`;
    /** @type {[string, View, typeof adoptServerCopy][]} */
    const choices = [
      ["line-here", viewOf(copy), rebase],
      ["line-there", copy.rival.game, adoptServerCopy],
    ];
    for (const [id, view, keep] of choices) {
      byId(`${id}-progress`).textContent = progress(view);
      byId(id).onclick = () =>
        store.update([keyOf(copy)], (kept) => [kept?.rival ? keep(kept, kept.rival) : kept]).then(flush);
    }
    box.showModal();
  }

  let isDismissed = false;
  /** @param {boolean} dismissed */
  function showNotice(dismissed) {
    const isOpen = !!conflictingCopy();
    isDismissed = dismissed && isOpen;
    if (!isOpen) box.close();
    if (!isOpen || isDismissed || !game.view()) return setNotice("two-lines");
    setNotice("two-lines", gettext("A game went one way here, and another way on your other device."), [
      [gettext("Choose which to keep"), open],
      [gettext("Not now"), () => showNotice(true)],
    ]);
  }
  store.onChange(() => showNotice(isDismissed));
  game.on("opened", () => showNotice(false));
  byId("saved").addEventListener("click", () => showNotice(false));
}
