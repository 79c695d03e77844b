/** Keeps work that can wait out of the time between a tap and the frame that shows it. */

/** A tab in the background paints no frames, so the wait has a limit. */
const LONGEST_WAIT_MS = 100;
/** Other threads are still painting when a frame's scripts end, and on a slow device they need the processor. */
const PAINTING_MS = 16;

/** Calls back once the browser has painted the next frame. @param {() => void} callback */
export function afterFrame(callback) {
  const frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    setTimeout(callback, PAINTING_MS);
  });
  const timer = setTimeout(() => {
    cancelAnimationFrame(frame);
    callback();
  }, LONGEST_WAIT_MS);
}
