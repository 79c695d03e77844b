/** Replaces a part of the page with the server's latest rendering of it. */

const TIMEOUT_MS = 30_000;

/** @param {string} id @param {string} address @returns {Promise<"fresh" | "refused" | "failed">} */
export async function refresh(id, address) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, { signal: controller.signal });
    if (response.redirected) return "refused"; // to the login page
    const part = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
    if (!part) return "failed";
    document.getElementById(id)?.replaceChildren(...part.childNodes);
    return "fresh";
  } catch {
    return "failed";
  } finally {
    clearTimeout(timer);
  }
}
