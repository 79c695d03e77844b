/** The settings, and what they change on the table. */

import { byId, input, setText } from "../../shared/dom.js";
import { applyLanguage } from "../../shared/language.js";
import { onSettingsChange, saveSettings, settings } from "../../shared/settings.js";
import { number } from "../../shared/format.js";
import { sound, unlockSound } from "../draw/sound.js";

const [SMALLEST, LARGEST] = [70, 160];

/** @param {import("../draw/board.js").Board} board */
export function initSettings(board) {
  const fields = byId("settings-form").querySelectorAll("input");
  const percent = () => Math.round(settings.zoom * 100);

  function apply() {
    const { theme, cardBack, fourColours, zoom, leftHanded, hideClock, steadyHands } = settings;
    Object.assign(document.documentElement.dataset, { theme, cardBack, fourColours, leftHanded, steadyHands });
    byId("clock").hidden = hideClock;
    setText("zoom-now", number(percent() / 100, "percent"));
    board.configure({ zoom, leftHanded });
    input("language").value = settings.language;
    const later = gettext("The language will change when you are back online.");
    applyLanguage().then((done) => setText("language-error", done ? "" : later));
    for (const field of fields) field.checked = [true, field.value].includes(Reflect.get(settings, field.name));
  }

  for (const field of fields)
    field.onchange = () => {
      saveSettings({ [field.name]: field.type === "checkbox" ? field.checked : field.value });
      if (field.name === "sound") {
        unlockSound();
        sound("place", "flip");
      }
    };
  byId("language").onchange = () => saveSettings({ language: input("language").value });
  // Card size uses buttons, because a slider is too easily moved by accident on a touch screen.
  for (const [id, step] of Object.entries({ smaller: -15, larger: 15 }))
    byId(id).onclick = () => saveSettings({ zoom: Math.max(SMALLEST, Math.min(percent() + step, LARGEST)) / 100 });
  onSettingsChange(apply);
  apply();
}
