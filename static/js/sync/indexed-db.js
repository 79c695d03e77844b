/**
 * IndexedDB, made dependable. Safari closes connections without telling the page, and sometimes never answers, so each
 * transaction has a time limit and is tried again on a new connection. Wrappers such as idb do neither.
 */

export const DATABASE_NAME = "alaska";
const TIMEOUT_MS = 2500;

/** @type {IDBDatabase | undefined} */
let connection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {Promise<T>} work @returns {Promise<T>} */
const inTime = (work) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(reject, TIMEOUT_MS, new Error("IndexedDB did not answer"));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });

async function open() {
  const request = indexedDB.open(DATABASE_NAME);
  request.onupgradeneeded = () => request.result.createObjectStore(DATABASE_NAME);
  const database = await result(request);
  // An open connection would stop another page from deleting the database.
  database.onversionchange = () => database.close();
  return database;
}

/** @param {IDBDatabase} database @param {Parameters<import("./store.js").Transact>} work */
async function run(database, ...[revision, change]) {
  const transaction = database.transaction(DATABASE_NAME, "readwrite");
  const store = transaction.objectStore(DATABASE_NAME);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

  async function readAndWrite() {
    const isCurrent = revision !== undefined && (await result(store.get("revision"))) === revision;
    const [keys, values] = isCurrent ? [] : await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    const changes = change(keys && values && Object.fromEntries(keys.map((key, at) => [key, values[at]])));
    for (const [key, value] of Object.entries(changes))
      if (value === undefined) store.delete(key);
      else store.put(value, key);
  }

  try {
    await inTime(Promise.all([readAndWrite(), committed]));
  } catch (error) {
    database.close();
    connection = undefined;
    // This throws if the transaction has already ended, which is as good.
    await Promise.allSettled([(async () => transaction.abort())()]);
    throw error;
  }
}

/** @type {import("./store.js").Transact} */
export async function transact(revision, change) {
  if (connection) {
    try {
      return await run(connection, revision, change);
    } catch {
      // The connection may have died, and the first attempt may have been written. So the second reads everything.
      revision = undefined;
    }
  }
  connection = await inTime(open());
  return run(connection, revision, change);
}
