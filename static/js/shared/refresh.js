/** Replaces parts of the page with the server's latest rendering of them. */

/** @param {string[]} ids @param {string} address */
export async function refresh(ids, address = location.href) {
  try {
    const fresh = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    for (const id of ids) {
      const [old, part] = [document.getElementById(id), fresh.getElementById(id)];
      if (old && part) old.replaceChildren(...part.childNodes);
    }
  } catch {
    // What is on show stays until the next try.
  }
}
