/** Hands a text on. The clipboard needs HTTPS, so the text is always on show as well. */

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {HTMLElement} status */
export async function copy(field, status) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = gettext("Copied.");
  } catch {
    status.textContent = gettext("It is selected: please copy it from here.");
  }
}
