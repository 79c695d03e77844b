/** Buttons that send a request. */

import { byId, element } from "./dom.js";

/** @param {HTMLElement} button @param {string} message */
function showError(button, message) {
  const error = element("p", { id: `${button.id}-error`, class: "error", role: "alert" }, message);
  button.after(error);
  error.scrollIntoView({ block: "nearest" });
}

/** Removes the error shown beside a button. @param {string} id */
export const clearError = (id) => byId(`${id}-error`)?.remove();

/**
 * Runs `work` when the button is clicked, unless it is already running, and shows any error beside the button.
 * @param {string} id
 * @param {() => Promise<{message: string} | undefined | void>} work
 */
export function onPress(id, work) {
  const button = byId(id);
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-busy")) return;
    // The `disabled` attribute is avoided because it would drop the keyboard focus.
    button.setAttribute("aria-busy", "true");
    clearError(id);
    const error = await work().finally(() => button.removeAttribute("aria-busy"));
    if (error) showError(button, error.message);
  });
}

/**
 * Navigates to a URL. The promise resolves only if Back returns here, so a button stays busy while the next page loads.
 * @param {string} url
 * @returns {Promise<void>}
 */
export function navigateTo(url) {
  location.assign(url);
  return new Promise((resolve) => addEventListener("pageshow", () => resolve(), { once: true }));
}
