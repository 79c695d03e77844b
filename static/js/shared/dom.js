/** Small helpers for the document. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Parses JSON that the template embedded with `json_script`. @param {string} id */
export const pageData = (id) => JSON.parse(byId(id).textContent ?? "");

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * Shows the descendants whose `data-for` equals `name`, and hides the other `data-for` descendants.
 * @param {HTMLElement} holder
 * @param {string} name
 */
export function showOnly(holder, name) {
  for (const text of holder.querySelectorAll("[data-for]"))
    text.toggleAttribute("hidden", text.getAttribute("data-for") !== name);
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const wantsMotion = () => !reducedMotion.matches;

/** Skips unchanged text, because writing it would trigger a layout. @param {string} id @param {unknown} text */
export function setText(id, text) {
  if (byId(id).textContent !== String(text)) byId(id).textContent = String(text);
}

/**
 * Skips an unchanged value, which would still make the browser check styles.
 * @param {Element} node
 * @param {string} name
 * @param {unknown} value
 */
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  target.closest("[data-close]")?.closest("dialog")?.close();
  const opened = target.closest("[data-open]")?.getAttribute("data-open");
  if (opened) dialog(opened).showModal();
});

/*
 * The browser's Back button closes an open dialog. The first dialog adds one history entry for Back to use up. Closing a
 * dialog leaves that entry in place, because removing it is asynchronous and would race with a link followed from the
 * dialog. When Back later finds no dialog to close, it is passed on to the previous page.
 */
const BELOW_DIALOG = "below dialog";
const DIALOG = "dialog";
const openDialogs = () => /** @type {NodeListOf<HTMLDialogElement>} */ (document.querySelectorAll("dialog[open]"));
let address = location.href;

/** Changes the page's address in place, so that closing a dialog with Back keeps it. @param {string} url */
export function setAddress(url) {
  address = url;
  history.replaceState(history.state, "", url);
}

new MutationObserver(() => {
  if (!openDialogs().length || history.state === DIALOG) return;
  address = location.href;
  history.replaceState(BELOW_DIALOG, "");
  history.pushState(DIALOG, "");
}).observe(document.documentElement, { subtree: true, attributeFilter: ["open"] });

addEventListener("popstate", ({ state }) => {
  const open = openDialogs();
  for (const box of open) box.close();
  if (state !== BELOW_DIALOG) return;
  history.replaceState(null, "", address);
  if (!open.length) history.back();
});
