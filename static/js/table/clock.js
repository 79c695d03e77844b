/** Counts the time since the last action, but only while the page can be seen. */

/** The server counts no more than this between two actions. */
const LONGEST_GAP_MS = 5 * 60 * 1000;

export function createClock() {
  let banked = 0;
  let since = document.hidden ? undefined : performance.now();
  const elapsed = () => banked + (since === undefined ? 0 : performance.now() - since);

  document.addEventListener("visibilitychange", () => {
    banked = elapsed();
    since = document.hidden ? undefined : performance.now();
  });

  return {
    read: () => Math.min(Math.round(elapsed()), LONGEST_GAP_MS),
    reset() {
      banked -= elapsed();
    },
  };
}
