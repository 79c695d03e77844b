/**
 * What this browser keeps for its player, shared by all its tabs. A change goes to storage before anyone hears of it.
 * Where storage is blocked or full, things last only as long as the page.
 */

const NAME = "alaska";
/** @type {Map<string, any>} */
const things = new Map();
/** Values on show while their notes wait to be worked in. @type {Map<string, any>} */
const foreseen = new Map();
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
    // Safari drops the connection of a page that it has put aside.
    database.onclose = () => (ready = open());
  } catch {
    database = undefined;
  }
}

/** Runs `work` in one transaction. If that fails, storage is not used again. @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => Promise<void>} work */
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

function announce() {
  for (const listener of listeners) listener();
}

/** Reads what other tabs, or earlier visits, have written. */
export async function load() {
  await transact("readonly", async (store) => {
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    things.clear();
    for (const [index, key] of keys.entries()) things.set(String(key), values[index]);
  });
  announce();
}

/**
 * Replaces the values of some keys, all or none, as they stand in storage. An undefined value removes its key.
 * @param {string[]} keys
 * @param {(...values: any[]) => any[]} replace
 */
export async function change(keys, replace) {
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
  else values = replace(...keys.map((key) => things.get(key)));
  for (const [index, key] of keys.entries())
    if (values[index] === undefined) things.delete(key);
    else things.set(key, values[index]);
  announce();
}

/**
 * Shows a key's next value without waiting for storage, which would miss a frame. A note that is enough to make that
 * value is committed first; unlike the value, it cannot overwrite what another tab has just written.
 * @param {string} key
 * @param {unknown} value
 * @param {[name: string, note: unknown]} noted
 * @param {(name: string) => Promise<void>} workIn changes the key as the note says, and removes the note
 */
export async function foresee(key, value, [name, note], workIn) {
  transact("readwrite", async (store) => {
    store.put(note, name);
    store.transaction.commit();
  });
  await ready;
  things.set(name, note);
  foreseen.set(key, value);
  announce();
  workIn(name).then(() => {
    if (foreseen.get(key) === value) foreseen.delete(key);
    announce();
  });
}

/** Removes everything. */
export async function wipe() {
  await transact("readwrite", (store) => result(store.clear()));
  things.clear();
  foreseen.clear();
  tabs.postMessage("changed");
}

/** @param {string} key */
export const get = (key) => foreseen.get(key) ?? things.get(key);
/** @param {string} kind the first word of the keys */
export const keysOf = (kind) => [...things.keys()].filter((key) => key.startsWith(`${kind} `));
/** The games on this device, the one touched last at the end. @returns {Copy[]} */
export const copies = () =>
  keysOf("game")
    .map(get)
    .sort((a, b) => a.touched - b.touched);
/** Whether what is kept outlasts the page. */
export const isDurable = () => database !== undefined;
/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

let ready = open();
tabs.onmessage = load;
addEventListener("pageshow", ({ persisted }) => persisted && load());
