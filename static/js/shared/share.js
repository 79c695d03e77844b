/** Copying and sharing text. The clipboard API needs HTTPS, so the text is always shown in a field as well. */

import { format, formatDate, number } from "./format.js";
import { siteName } from "./site-name.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {HTMLElement} status */
export async function copyToClipboard(field, status, done = gettext("Copied.")) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = done;
  } catch {
    status.textContent = gettext("Please copy the selected text.");
  }
}

/** @typedef {Pick<DailyResult, "status" | "assisted" | "late" | "moves"> & Partial<DailyResult> & {par?: number | null}} SharedResult */

const SQUARES = 7;
export const FACE_DOWN = 21;
export const CARDS = 52;

/** Any progress fills one square, and only the total fills all. @param {string} square @param {number} count @param {number} total */
function squares(square, count, total) {
  const filled = count && Math.max(1, Math.floor((SQUARES * count) / total));
  return `${square.repeat(filled)}${"⬜".repeat(SQUARES - filled)} ${count}/${total}`;
}

/**
 * A daily's result as a few lines of text. It holds only totals, so it gives away no card, column or order of play.
 * @param {string} date @param {SharedResult} result
 */
function resultText(date, { status, assisted, late, moves, par, turned = 0, home = 0, further_than, accuracy }) {
  const isWon = status === "won";
  const percent = (/** @type {number} */ value) => ({ share: number(value / 100, "percent") });
  const won = par ? gettext("Won in %(moves)s moves (computer: %(par)s)") : gettext("Won in %(moves)s moves");
  const outcome = [
    isWon ? `🏆 ${format(won, { moves, par })}` : gettext("Not won"),
    assisted ? gettext("with help") : gettext("without help"),
    late && gettext("late"),
  ];
  const lines = [
    `🏔️ ${siteName()}, ${formatDate(date)}`,
    `${squares("🟦", isWon ? FACE_DOWN : turned, FACE_DOWN)} ${gettext("turned over")}`,
    `${squares("🟩", isWon ? CARDS : home, CARDS)} ${gettext("on the foundations")}`,
    outcome.filter(Boolean).join(", "),
    further_than && `📈 ${format(gettext("Further than %(share)s of other players"), percent(further_than))}`,
    typeof accuracy === "number" && `🎯 ${format(gettext("Accuracy %(share)s"), percent(accuracy))}`,
    `${location.origin}/daily/${date}/`,
  ];
  return lines.filter(Boolean).join("\n");
}

/** @param {string} date @param {SharedResult} result @param {HTMLElement} holder a parts/share.html */
export function shareResult(date, result, holder) {
  const text = resultText(date, result);
  // Closing the share sheet rejects, and is no error.
  if (navigator.share) return navigator.share({ text }).catch(() => {});
  const field = /** @type {HTMLTextAreaElement} */ (holder.firstElementChild);
  [field.value, holder.hidden] = [text, false];
  const status = /** @type {HTMLElement} */ (holder.lastElementChild);
  return copyToClipboard(field, status, gettext("Copied. You can paste it into a message."));
}

/**
 * The path and query that name a deal under its rules.
 * @param {{deal: string | null, level: string, variant: string}} rules
 */
export function dealPath({ deal, level, variant }) {
  const query = new URLSearchParams({ ...(level === "easy" && { level }), ...(variant !== "alaska" && { variant }) });
  return `${deal}/${String(query) && `?${query}`}`;
}
