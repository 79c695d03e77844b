/** The connection to the server: the current game's WebSocket, or REST while that is down. */

import { backoff, openSocket, request } from "../shared/api.js";

const SOCKET_TIMEOUT_MS = 3000;
/** Longer messages go by REST, because on a slow network they would exceed the socket's timeout. */
const MAX_SOCKET_MESSAGE = 8000;

/**
 * Emits "pushed" with a view sent by the server (or none if it lacks the game), and "reachable" when reachability
 * changes.
 */
export const connection = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;
/** @type {((reply?: any) => void) | undefined} */
let awaiting;
let gameId = "";
let failures = 0;
let timer = 0;
let reachable = true;

/** Whether the last attempt got through. It is only a hint: whatever needs the server should still try. */
export const isReachable = () => reachable;

/** @param {boolean} now */
function setReachable(now) {
  if (now === reachable) return;
  reachable = now;
  connection.dispatchEvent(new Event("reachable"));
}

/** A request that also shows whether the server can be reached. @type {typeof request} */
export async function trackedRequest(method, path, body) {
  const reply = await request(method, path, body);
  setReachable(reply.error?.code !== "unavailable");
  return reply;
}

/** Finds out by making a small request. */
export const checkReachable = () => trackedRequest("GET", "daily/").then(isReachable);

/** @param {{game?: View, error?: ApiError}} message */
function pushed({ game, error }) {
  if (game || ["not_found", "unauthenticated"].includes(error?.code ?? ""))
    connection.dispatchEvent(new CustomEvent("pushed", { detail: game }));
}

function disconnect() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
  awaiting?.();
}

function connect() {
  disconnect();
  if (!gameId) return;
  socket = openSocket(`games/${gameId}/`);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if ("outbox" in message) return awaiting?.(message);
    if (message.game) failures = 0;
    if (message.game) setReachable(true);
    pushed(message);
  };
  socket.onclose = reconnect;
}

/** Some networks block sockets alone, so REST decides whether the site is really out of reach. */
async function reconnect() {
  disconnect();
  const id = gameId;
  const reply = await trackedRequest("GET", `games/${gameId}/`);
  if (id !== gameId || socket) return;
  pushed(reply.error ? reply : { game: reply });
  clearTimeout(timer);
  timer = setTimeout(connect, backoff(failures++));
}

/** Connects to a game's socket. The id is empty for a game that the server has not yet stored. @param {string} id */
export function connectToGame(id) {
  if (id === gameId) return;
  gameId = id;
  connect();
}

/** @param {WebSocket} open @param {string} text */
function overSocket(open, text) {
  return new Promise((resolve) => {
    const timeout = setTimeout(() => {
      setReachable(false);
      reconnect();
    }, SOCKET_TIMEOUT_MS);
    awaiting = (reply) => {
      clearTimeout(timeout);
      awaiting = undefined;
      resolve(reply);
    };
    open.send(text);
  });
}

/**
 * Sends an outbox message. The caller must wait for the reply before sending another.
 * @param {{outbox: OutboxRun[]}} message
 * @returns {Promise<{outbox: Receipt[], error?: ApiError}>}
 */
export async function send(message) {
  const text = JSON.stringify(message);
  const reply =
    socket?.readyState === WebSocket.OPEN && text.length < MAX_SOCKET_MESSAGE && (await overSocket(socket, text));
  // The socket also fails if the server has lost its game, so any error is retried by REST.
  if (!reply || reply.error) return trackedRequest("POST", "outbox/", message);
  setReachable(true);
  return reply;
}

// These events are not trusted to say whether the site can be reached. They only prompt another try.
for (const name of ["online", "offline"]) addEventListener(name, () => (gameId ? reconnect() : checkReachable()));
