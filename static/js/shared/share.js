/** Copying and sharing text. The clipboard API needs HTTPS, so the text is always shown in a field as well. */

import { duration, format } from "./format.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {HTMLElement} status */
export async function copyToClipboard(field, status) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = gettext("Copied.");
  } catch {
    status.textContent = gettext("It is selected: please copy it from here.");
  }
}

/**
 * Shares a daily's result, which gives away nothing about the deal.
 * @param {string} date @param {Pick<DailyResult, "assisted" | "moves" | "seconds">} result @param {HTMLElement} holder a parts/share.html
 */
export function shareResult(date, { assisted, moves, seconds }, holder) {
  const words = assisted
    ? gettext("Alaska Solitaire, %(date)s: won in %(moves)s moves and %(time)s, with help.")
    : gettext("Alaska Solitaire, %(date)s: won in %(moves)s moves and %(time)s, with no help.");
  const text = `${format(words, { date, moves, time: duration(seconds) })} ${location.origin}/daily/${date}/`;
  // Closing the share sheet rejects, and is no error.
  if (navigator.share) return navigator.share({ text }).catch(() => {});
  const field = /** @type {HTMLTextAreaElement} */ (holder.firstElementChild);
  [field.value, holder.hidden] = [text, false];
  return copyToClipboard(field, /** @type {HTMLElement} */ (holder.lastElementChild));
}

/**
 * The path and query that name a deal under its rules.
 * @param {{deal: string | null, level: string, variant: string}} rules
 */
export function dealPath({ deal, level, variant }) {
  const query = new URLSearchParams({ ...(level === "easy" && { level }), ...(variant !== "alaska" && { variant }) });
  return `${deal}/${String(query) && `?${query}`}`;
}
