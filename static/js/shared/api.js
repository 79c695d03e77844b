/** REST requests, as the player whose cookie this browser holds. */

const PATIENCE_MS = 10_000;

/** @param {string} name */
export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

/** Tells this browser's player from any other, and is no secret. */
export const owner = () => cookie("alaska_owner");

/** A page that was kept on the device came without one. Django asks only that cookie and header agree. */
function csrfToken() {
  const made = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 36).toString(36)).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: our oldest browsers have no cookieStore
  if (!cookie("csrftoken")) document.cookie = `csrftoken=${made}; path=/; samesite=lax`;
  return cookie("csrftoken");
}

/** The server's words for these are meant for a programmer. @param {string} code @returns {{error: Refusal}} */
export function failure(code) {
  const messages = {
    unavailable: gettext("The site cannot be reached just now. Please try again."),
    internal: gettext("Something went wrong on our side, and that was not done."),
    unauthenticated: gettext("The site no longer knows this browser. Please go to the table and start again."),
    cookies: gettext("Please allow cookies for this site, then reload. It needs one to know which games are yours."),
  };
  return { error: { code, message: Reflect.get(messages, code) } };
}

/**
 * Never throws: a failed request comes back as one of the contract's errors.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const [token, giveUp] = [csrfToken(), new AbortController()];
  if (!token && method !== "GET") return failure("cookies");
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/api/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": token ?? "" },
      body: JSON.stringify(body),
      signal: giveUp.signal,
    });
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

/** @param {string} path */
export const openSocket = (path) => new WebSocket(`${location.origin.replace("http", "ws")}/ws/${path}`);

/** Whether the same request may succeed later. @param {{error?: Refusal}} reply */
export const isTemporary = (reply) => ["unavailable", "throttled"].includes(reply.error?.code ?? "");

/** How long to wait before trying again; the spread keeps tabs from returning all at once. @param {number} failures */
export const backoff = (failures) => Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);

/**
 * Hands on each message of a socket, and opens it again if it drops. Returns what ends that.
 * @param {string} path @param {(message: any) => void} hear
 */
export function listen(path, hear) {
  let [failures, timer, socket] = [0, 0, open()];
  function open() {
    const opened = openSocket(path);
    opened.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (isTemporary(message)) return opened.close();
      failures = 0;
      hear(message);
    };
    opened.onclose = () => (timer = setTimeout(() => (socket = open()), backoff(failures++)));
    return opened;
  }
  return () => {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
}
