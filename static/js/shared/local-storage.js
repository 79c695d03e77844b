/** JSON values in localStorage, for what must be read synchronously. If storage is blocked, they are kept in memory. */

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
