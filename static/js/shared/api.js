/** REST requests, as the player whose cookie this browser holds. */

import { clearIfDeleted } from "./deleted-player.js";

const TIMEOUT_MS = 10_000;

/** @param {string} name */
export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

/** Returns a non-secret id of this browser's player, used to detect that stored games belong to someone else. */
export const ownerId = () => cookie("alaska_owner");

/**
 * A page from the service worker's cache sets no CSRF cookie, so one is made here. Django only compares cookie and
 * header.
 */
function csrfToken() {
  const made = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 36).toString(36)).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: our oldest browsers have no cookieStore
  if (!cookie("csrftoken")) document.cookie = `csrftoken=${made}; path=/; samesite=lax`;
  return cookie("csrftoken");
}

/**
 * Builds an error with a message for players, since the server's messages for these codes are written for programmers.
 * @param {string} code
 * @returns {{error: ApiError}}
 */
export function failure(code) {
  const messages = {
    unavailable: gettext("No connection. Please try again."),
    internal: gettext("Something went wrong on our side. Please try again."),
    unauthenticated: gettext("Your session has ended. Please go back to the game to start again."),
    cookies: gettext("Please allow cookies for this site, then reload the page. They are needed to save your games."),
  };
  return { error: { code, message: Reflect.get(messages, code) } };
}

/**
 * Never throws: a network failure is returned as `{error}`, in the same shape as the API's own errors.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, timeoutMs = TIMEOUT_MS) {
  const token = csrfToken();
  const controller = new AbortController();
  if (!token && method !== "GET") return failure("cookies");
  const timer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const response = await fetch(`/api/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": token ?? "" },
      body: JSON.stringify(body),
      signal: controller.signal,
    });
    clearIfDeleted();
    if (response.status === 401) return failure("unauthenticated");
    if (response.status === 500) return failure("internal");
    // A proxy's page for a server that is down is not JSON, and so throws.
    return response.status === 204 ? {} : await response.json();
  } catch {
    return failure("unavailable");
  } finally {
    clearTimeout(timer);
  }
}

/** Returns an id by which the server recognises a retry of a request. */
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {string} path */
export const openSocket = (path) => new WebSocket(`${location.origin.replace("http", "ws")}/ws/${path}`);

/** Whether the same request may succeed later. @param {{error?: ApiError}} reply */
export const isTemporary = (reply) => ["unavailable", "throttled"].includes(reply.error?.code ?? "");

/**
 * Returns the delay before a retry: exponential backoff, with jitter so that clients do not all retry at once.
 * @param {number} failures
 */
export const backoff = (failures) => Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);

/**
 * Passes each message of a WebSocket to a callback, and reconnects if it closes. Returns a function that unsubscribes.
 * @param {string} path @param {(message: any) => void} onMessage @param {() => void} [onClose]
 */
export function subscribe(path, onMessage, onClose) {
  let failures = 0;
  let timer = 0;
  let socket = open();
  function open() {
    const opened = openSocket(path);
    opened.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (isTemporary(message)) return opened.close();
      failures = 0;
      onMessage(message);
    };
    opened.onclose = () => {
      timer = setTimeout(() => (socket = open()), backoff(failures++));
      onClose?.();
    };
    return opened;
  }
  return () => {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
}
