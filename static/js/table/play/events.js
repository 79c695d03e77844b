/** What happens on the table, for the parts that show it. */

/**
 * @typedef {object} Events
 * @property {{view: Shown, how: "deal" | "still"}} opened another game is on the table
 * @property {{view: Shown, copy: Copy, before?: Copy}} changed by any hand, here or elsewhere
 * @property {{play: Play, copy: Copy, before: Copy}} acted by the player, on this page
 * @property {{intent: Intent, move?: string}} refused
 * @property {Shown} won the last card has been seen to go home
 * @property {undefined} gone the game is no longer on the device
 */

const events = new EventTarget();

/** @template {keyof Events} Name @param {Name} name @param {Events[Name]} detail */
export function emit(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

/** @template {keyof Events} Name @param {Name} name @param {(detail: Events[Name]) => void} listener */
export const on = (name, listener) =>
  events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
