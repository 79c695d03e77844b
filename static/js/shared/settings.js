/** What this browser remembers: the player's settings, and which one-off notes they have seen. */

const DEFAULTS = {
  theme: "green",
  zoom: 1,
  fourColours: false,
  leftHanded: false,
  twoTaps: false,
  sound: false,
  hideClock: false,
  letterKeys: true,
  welcomed: false,
  warnedOfHelpIn: "",
};

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS };
try {
  Object.assign(settings, JSON.parse(localStorage.getItem("settings") ?? "{}"));
} catch {
  // Storage is blocked, so the defaults stand.
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem("settings", JSON.stringify(settings));
  } catch {
    // They last until the page closes.
  }
}
