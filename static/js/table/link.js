/** Carries a game's actions: over its socket, or by REST while that is down. A resend acts once, so retrying is safe. */

import { backoff, isTemporary, openSocket, request } from "../shared/api.js";
import { pause } from "../shared/dom.js";

const SOCKET_PATIENCE_MS = 3000;

/**
 * @param {string} gameId
 * @param {{pushed: (view: View) => void, reachable: (reachable: boolean) => void}} hooks
 */
export function createLink(gameId, hooks) {
  /** @type {WebSocket} */
  let socket;
  /** @type {{id: string, settle: (answer?: Answer) => void} | undefined} */
  let awaited;
  let closed = false;
  let failures = 0;

  function connect() {
    if (closed) return;
    socket = openSocket(`games/${gameId}/`);
    socket.onmessage = ({ data }) => {
      /** @type {Answer} */
      const message = JSON.parse(data);
      if (awaited && message.action_id === awaited.id) awaited.settle(message);
      else if (message.game) {
        failures = 0;
        hooks.reachable(true);
        hooks.pushed(message.game);
      }
    };
    socket.onclose = reconnect;
  }

  async function reconnect() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    awaited?.settle();
    if (failures && !closed) await poll();
    setTimeout(connect, backoff(failures++));
  }

  /** Some networks block sockets alone, so REST decides whether the site is really out of reach. */
  async function poll() {
    const reply = await request("GET", `games/${gameId}/`);
    if (closed) return;
    hooks.reachable(!isTemporary(reply));
    if (!reply.error) hooks.pushed(reply);
  }

  /** @param {Action} action @returns {Promise<Answer | undefined>} */
  function overSocket(action) {
    return new Promise((resolve) => {
      const timer = setTimeout(reconnect, SOCKET_PATIENCE_MS);
      awaited = {
        id: action.action_id,
        settle(answer) {
          clearTimeout(timer);
          awaited = undefined;
          resolve(answer);
        },
      };
      socket.send(JSON.stringify(action));
    });
  }

  connect();
  return {
    /** @param {Action} action @returns {Promise<Answer>} */
    async send(action) {
      for (let tries = 0; ; tries++) {
        const answer =
          (socket.readyState === WebSocket.OPEN && (await overSocket(action))) ||
          (await request("POST", `games/${gameId}/actions/`, action));
        hooks.reachable(!isTemporary(answer));
        if (!isTemporary(answer)) return answer;
        await pause(backoff(tries));
      }
    },
    close() {
      closed = true;
      reconnect();
    },
  };
}
