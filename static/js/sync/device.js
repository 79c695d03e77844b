/** The page's one store and outbox, connected to the browser's storage, its other tabs and the network. */

import { backoff, failure, isTemporary, ownerId } from "../shared/api.js";
import { sendSettings } from "../shared/settings.js";
import { send } from "./connection.js";
import { unsavedActions } from "./game-copy.js";
import { transact } from "./indexed-db.js";
import { createOutbox } from "./outbox.js";
import { createStore } from "./store.js";
import { copiesOf, EMPTY } from "./transitions.js";

/** Another tab may have been closed before it sent its moves. */
const LOOK_AGAIN_MS = 3000;
/** A fault on the server is not cured quickly, so it is retried more slowly than a missing network. */
const SLOWER_AFTER_A_FAULT = 4;

/** @type {(() => void)[]} */
const listeners = [];
/** @type {BroadcastChannel | undefined} */
let tabs;
/** @type {ApiError | undefined} */
let lastError;
let [storeTimer, sendTimer, askedToPersist] = [0, 0, false];

function changed() {
  // A fault in one listener must not stop the others, or the store's own work.
  for (const listener of listeners) {
    try {
      listener();
    } catch (error) {
      reportError(error);
    }
  }
}

const store = createStore(transact, {
  changed,
  written: () => tabs?.postMessage("changed"),
  retryLater(retry, failures) {
    clearTimeout(storeTimer);
    storeTimer = setTimeout(retry, backoff(failures));
  },
});

const outbox = createOutbox(
  store,
  // These games must never be sent under another player's cookie.
  async (message) => (isOwn() ? send(message) : { ...failure("unauthenticated"), outbox: [] }),
  (error, failures) => {
    const wait = error ? backoff(failures) * (isTemporary({ error }) ? 1 : SLOWER_AFTER_A_FAULT) : LOOK_AGAIN_MS;
    clearTimeout(sendTimer);
    sendTimer = setTimeout(flush, wait);
    if (!error) sendSettings();
    else askToPersist();
    const isNews = error || lastError;
    lastError = error;
    if (isNews) changed();
  },
);

/** Firefox asks the player about this, so it waits until there are moves that only this device has. */
function askToPersist() {
  if (askedToPersist || allSaved()) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

export const { get, update, load, isDurable } = store;
export const { flush } = outbox;
export const player = () => store.get().player;
/** The game that was opened or played last comes last. */
export const copies = () => copiesOf(store.get());
/** Whether the stored games belong to the player whose cookie the browser holds. */
export const isOwn = () => !!ownerId() && player()?.owner === ownerId();
/** Whether the server has confirmed every action made on this device. */
export const allSaved = () => !Object.values(store.get().games).some((copy) => unsavedActions(copy).length);
/** Why the last attempt to send failed, if it did. */
export const sendError = () => lastError;
export const clearAll = () => store.update(() => EMPTY);
/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

try {
  tabs = new BroadcastChannel("alaska");
  tabs.onmessage = load;
} catch {
  // Firefox throws when storage is blocked. Each write still notices what other tabs have written.
}
addEventListener("pageshow", ({ persisted }) => persisted && load());
