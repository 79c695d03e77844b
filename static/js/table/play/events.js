/** A typed event emitter for what happens to the game on the table. */

/**
 * @typedef {object} Events
 * @property {{view: LocalView, how: "deal" | "still"}} opened another game is on the table
 * @property {{view: LocalView, copy: GameCopy, before?: GameCopy}} changed the game changed, on this page or elsewhere
 * @property {{play: ActionInput, copy: GameCopy, before: GameCopy}} acted the player made an action on this page
 * @property {{intent: Intent, move?: string}} refused the player tried an illegal action
 * @property {LocalView} won the animation of the win has ended
 * @property {"won" | "unfinished"} revisited the player opened a deal that they have won, or may have begun
 * @property {undefined} gone the game is no longer on the device
 * @property {{hadUnsentMoves: boolean}} forgotten the device's games were another player's, and have been removed
 */

const events = new EventTarget();

/** @template {keyof Events} Name @param {Name} name @param {Events[Name]} detail */
export function emit(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

/** @template {keyof Events} Name @param {Name} name @param {(detail: Events[Name]) => void} listener */
export const on = (name, listener) =>
  events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
