/** Buttons that send a request. */

import { byId, element } from "./dom.js";

/** @param {HTMLElement} button @param {string} message */
function complain(button, message) {
  const error = element("p", { id: `${button.id}-error`, class: "error", role: "alert" }, message);
  button.after(error);
  error.scrollIntoView({ block: "nearest" });
}

/** Takes away what went wrong at the last press. @param {string} id */
export const clearError = (id) => byId(`${id}-error`)?.remove();

/**
 * Runs `work` at a press, unless the last is still running, and shows its error beside the button.
 * @param {string} id
 * @param {() => Promise<{message: string} | undefined | void>} work
 */
export function onPress(id, work) {
  const button = byId(id);
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-busy")) return;
    // Not `disabled`, which would drop the focus.
    button.setAttribute("aria-busy", "true");
    clearError(id);
    const error = await work().finally(() => button.removeAttribute("aria-busy"));
    if (error) complain(button, error.message);
  });
}

/** Keeps a button busy while the next page loads, and frees it if Back returns here. @param {string} url @returns {Promise<void>} */
export function leaveFor(url) {
  location.assign(url);
  return new Promise((resolve) => addEventListener("pageshow", () => resolve(), { once: true }));
}
