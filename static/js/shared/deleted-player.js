/** Clears this device when the server reports that its player no longer exists. See games/common/tokens.py. */

import { DATABASE_NAME } from "../sync/indexed-db.js";

const isDeleted = () => document.cookie.split("; ").includes("alaska_owner=deleted");

export function clearIfDeleted() {
  try {
    if (!isDeleted()) return;
    localStorage.clear();
    // The table reads this, to explain why the games are gone.
    localStorage.setItem("player", '{"deleted":true}');
    indexedDB.deleteDatabase(DATABASE_NAME).onsuccess = () => {
      // biome-ignore lint/suspicious/noDocumentCookie: our oldest browsers have no cookieStore
      if (isDeleted()) document.cookie = "alaska_owner=; path=/; max-age=0";
    };
  } catch {
    // Storage is blocked, so there is nothing to clear.
  }
}
