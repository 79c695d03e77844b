/**
 * A key-value store in IndexedDB for the player's games, shared by all tabs and cached in memory. If storage is blocked
 * or full, values last only as long as the page.
 */

const NAME = "alaska";
/** @type {Map<string, any>} */
const cache = new Map();
/** Optimistic values, which `get` returns until the real change has been stored. @type {Map<string, any>} */
const optimistic = new Map();
/** @type {(() => void)[]} */
const listeners = [];
const tabs = new BroadcastChannel(NAME);
/** @type {IDBDatabase | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  try {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(NAME);
    database = await result(request);
    // Safari closes the connection of a page in the background.
    database.onclose = () => (ready = open());
  } catch {
    database = undefined;
  }
}

/**
 * Runs `work` in one transaction. If that fails, storage is not used again.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<void>} work
 */
async function transact(mode, work) {
  await ready;
  if (!database) return false;
  try {
    const transaction = database.transaction(NAME, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    await Promise.all([work(transaction.objectStore(NAME)), ended]);
    return true;
  } catch {
    database = undefined;
    return false;
  }
}

function notifyListeners() {
  for (const listener of listeners) listener();
}

/** Reads what other tabs, or earlier visits, have written. */
export async function load() {
  await transact("readonly", async (store) => {
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    cache.clear();
    for (const [index, key] of keys.entries()) cache.set(String(key), values[index]);
  });
  notifyListeners();
}

/**
 * Atomically reads some keys and replaces their values with what `replace` returns. An undefined value removes its key.
 * @param {string[]} keys
 * @param {(...values: any[]) => any[]} replace
 */
export async function update(keys, replace) {
  /** @type {any[]} */
  let values = [];
  const stored = await transact("readwrite", async (store) => {
    values = replace(...(await Promise.all(keys.map((key) => result(store.get(key))))));
    for (const [index, key] of keys.entries())
      if (values[index] === undefined) store.delete(key);
      else store.put(values[index], key);
    store.transaction.commit();
  });
  if (stored) tabs.postMessage("changed");
  else values = replace(...keys.map((key) => cache.get(key)));
  for (const [index, key] of keys.entries())
    if (values[index] === undefined) cache.delete(key);
    else cache.set(key, values[index]);
  notifyListeners();
}

/**
 * Updates a key optimistically, because waiting for IndexedDB would delay the move by a frame. A journal entry that
 * describes the change is written first. Unlike the value itself, it cannot overwrite another tab's change.
 * @param {string} key
 * @param {unknown} value
 * @param {[name: string, entry: unknown]} journal
 * @param {(name: string) => Promise<void>} applyJournalEntry changes the key as the entry says, and removes the entry
 */
export async function updateOptimistically(key, value, [name, entry], applyJournalEntry) {
  transact("readwrite", async (store) => {
    store.put(entry, name);
    store.transaction.commit();
  });
  await ready;
  cache.set(name, entry);
  optimistic.set(key, value);
  notifyListeners();
  applyJournalEntry(name).then(() => {
    if (optimistic.get(key) === value) optimistic.delete(key);
    notifyListeners();
  });
}

/** Removes everything. */
export async function clearAll() {
  await transact("readwrite", (store) => result(store.clear()));
  cache.clear();
  optimistic.clear();
  tabs.postMessage("changed");
}

/** @param {string} key */
export const get = (key) => optimistic.get(key) ?? cache.get(key);
/** @param {string} kind the first word of the keys */
export const keysOf = (kind) => [...cache.keys()].filter((key) => key.startsWith(`${kind} `));
/** The games on this device, the one touched last at the end. @returns {GameCopy[]} */
export const copies = () =>
  keysOf("game")
    .map(get)
    .sort((a, b) => a.touched - b.touched);
/** Whether stored values will survive closing the page. */
export const isDurable = () => database !== undefined;
/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

let ready = open();
tabs.onmessage = load;
addEventListener("pageshow", ({ persisted }) => persisted && load());
