/** The menu, and fullscreen, which iPadOS before 16.4 has under Safari's own names. */

import { byId, dialog } from "../../shared/dom.js";

const isFull = () => !!(document.fullscreenElement ?? document.webkitFullscreenElement);

function toggleFullscreen() {
  const page = document.documentElement;
  if (isFull()) (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  else (page.requestFullscreen ?? page.webkitRequestFullscreen).call(page);
}

export function wireMenu() {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fullscreen]"))) {
    button.hidden = !(document.fullscreenEnabled ?? document.webkitFullscreenEnabled);
    button.onclick = toggleFullscreen;
    for (const name of ["fullscreenchange", "webkitfullscreenchange"])
      document.addEventListener(name, () => button.setAttribute("aria-pressed", String(isFull())));
  }
  // Before a choice's own handler, so that a dialog which it opens keeps the focus.
  byId("menu-choices").addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("a, button") && dialog("menu").close(),
    { capture: true },
  );
}
