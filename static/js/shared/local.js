/** Small things that must be at hand before anything is drawn. With storage blocked, they last as long as the page. */

/** @type {Record<string, any>} */
let unstored = {};

export const local = {
  /** @param {string} name @returns {Record<string, any>} */
  read(name) {
    try {
      return unstored[name] ?? JSON.parse(localStorage.getItem(name) ?? "{}");
    } catch {
      return {};
    }
  },
  /** @param {string} name @param {object} value */
  write(name, value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
      delete unstored[name];
    } catch {
      unstored[name] = value;
    }
  },
  clear() {
    unstored = {};
    try {
      localStorage.clear();
    } catch {
      // There is nothing to clear.
    }
  },
};
