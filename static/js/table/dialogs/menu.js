/** The menu, the settings, fullscreen, and the note for a first visit. */

import { byId, dialog, showOnly } from "../../shared/dom.js";
import { onSettings, remember, settings } from "../../shared/settings.js";
import { sound } from "../draw/sound.js";

/** @param {import("../draw/board.js").Board} board */
function wireSettings(board) {
  const form = /** @type {HTMLFormElement} */ (byId("settings-form"));

  function apply() {
    const { theme, fourColours, zoom, leftHanded, hideClock } = settings;
    Object.assign(document.documentElement.dataset, { theme, fourColours, leftHanded });
    byId("clock").hidden = hideClock;
    byId("zoom-now").textContent = `${Math.round(zoom * 100)}%`;
    board.configure({ zoom, leftHanded });
    for (const field of form.querySelectorAll("input")) {
      const value = Reflect.get(settings, field.name);
      if (field.type === "range") field.value = value;
      else field.checked = value === true || value === field.value;
    }
  }

  for (const field of form.querySelectorAll("input")) {
    field.oninput = () => {
      remember({ [field.name]: { checkbox: field.checked, range: field.valueAsNumber }[field.type] ?? field.value });
      if (field.name === "sound") sound("home");
    };
  }
  onSettings(apply);
  apply();
}

function wireFullscreen() {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fullscreen]"))) {
    button.hidden = !document.fullscreenEnabled;
    button.onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    document.addEventListener("fullscreenchange", () => (button.ariaPressed = String(!!document.fullscreenElement)));
  }
}

/** @param {import("../play/game.js").Game} game */
function welcome(game) {
  const note = byId("welcome");
  game.on("opened", ({ view: { variant } }) => {
    showOnly(note, variant);
    note.hidden = settings.welcomed;
  });
  const dismiss = () => {
    if (!note.hidden) remember({ welcomed: true });
    note.hidden = true;
  };
  byId("welcomed").onclick = dismiss;
  game.on("acted", dismiss);
  for (const id of ["hint", "new"]) byId(id).addEventListener("click", dismiss);
}

/** @param {import("../play/game.js").Game} game @param {import("../draw/board.js").Board} board */
export function wireMenu(game, board) {
  wireSettings(board);
  wireFullscreen();
  welcome(game);
  // Before a choice's own handler, so that a dialog which it opens keeps the focus.
  byId("menu-choices").addEventListener("click", () => dialog("menu").close(), { capture: true });
}
