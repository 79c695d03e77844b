/** Puts the setting for a language into effect. The server words the pages, and reads the choice from a cookie. */

import { cookie, request } from "./api.js";
import { settings } from "./settings.js";

const YEAR_SECONDS = 365 * 24 * 3600;
let changing = false;

/** The worker has kept the pages in the old language, and a new worker replaces them. */
async function replaceKeptPages() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update();
  const worker = registration?.installing ?? registration?.waiting;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}

/** Resolves to false if the change must wait for the network. */
export async function applyLanguage() {
  const { language } = settings;
  if (changing || language === (cookie("django_language") ?? "auto")) return true;
  changing = true;
  const isOnline = !(await request("GET", "daily/")).error;
  if (isOnline) {
    // biome-ignore lint/suspicious/noDocumentCookie: our oldest browsers have no cookieStore
    document.cookie = `django_language=${language}; path=/; samesite=lax; max-age=${language === "auto" ? 0 : YEAR_SECONDS}`;
    await replaceKeptPages().catch(() => {});
    if (language !== document.documentElement.lang && language === (cookie("django_language") ?? "auto"))
      location.reload();
  }
  changing = false;
  return isOnline;
}
