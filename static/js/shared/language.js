/** Applies the language setting. The server translates the pages, and reads the choice from a cookie. */

import { cookie, request } from "./api.js";
import { setAddress } from "./dom.js";
import { withoutLanguage } from "./language-prefix.js";
import { settings } from "./settings.js";
import { forgetVisitLanguage } from "./visit-language.js";

const YEAR_SECONDS = 365 * 24 * 3600;
let changing = false;

/** Installs a new service worker, because the current one has cached the pages in the old language. */
async function replaceCachedPages() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update();
  const worker = registration?.installing ?? registration?.waiting;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}

/** Makes the server use this language from the next request on. @param {string} language */
export async function storeLanguage(language) {
  // biome-ignore lint/suspicious/noDocumentCookie: our oldest browsers have no cookieStore
  document.cookie = `django_language=${language}; path=/; samesite=lax; max-age=${language === "auto" ? 0 : YEAR_SECONDS}`;
  forgetVisitLanguage();
  await replaceCachedPages().catch(() => {});
}

/** Resolves to false if the change must wait for the network. */
export async function applyLanguage() {
  const { language } = settings;
  if (changing || language === (cookie("django_language") ?? "auto")) return true;
  changing = true;
  const isOnline = !(await request("GET", "daily/")).error;
  if (isOnline) {
    // A language in the address would override the setting.
    setAddress(withoutLanguage(location.pathname) + location.search);
    await storeLanguage(language);
    if (language !== document.documentElement.lang && language === (cookie("django_language") ?? "auto"))
      location.reload();
  }
  changing = false;
  return isOnline;
}
