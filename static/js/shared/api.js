/** REST requests, as the player whose cookie this browser holds. */

const PATIENCE_MS = 10_000;

/**
 * Never throws: a failed request comes back as the contract's `unavailable` error.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  try {
    const response = await fetch(`/api/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": document.documentElement.dataset.csrf ?? "" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // A proxy's page for a server that is down has one of the statuses above 500.
    if (response.status <= 500 && response.headers.get("Content-Type")?.includes("html"))
      return {
        error: { code: "internal", message: gettext("Something went wrong on our side, and that was not done.") },
      };
    return response.status === 204 ? {} : await response.json();
  } catch {
    return {
      error: { code: "unavailable", message: gettext("The site cannot be reached just now. Please try again.") },
    };
  }
}

/** @param {string} path */
export const openSocket = (path) => new WebSocket(`${location.origin.replace("http", "ws")}/ws/${path}`);

/** Whether the same request may succeed later. @param {{error?: Refusal}} reply */
export const isTemporary = (reply) => ["unavailable", "throttled"].includes(reply.error?.code ?? "");

/** How long to wait before trying again; the spread keeps tabs from returning all at once. @param {number} failures */
export const backoff = (failures) => Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);
