/** The way to the server: the socket of the game on the table, or REST while that is down. */

import { backoff, openSocket, request } from "../../shared/api.js";

const SOCKET_PATIENCE_MS = 3000;
/** A day's outbox takes a slow link longer than that. */
const LONGEST_BY_SOCKET = 8000;

/** `pushed` has a view that came unasked, or none if the server does not know the game; `reachable` changes. */
export const link = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;
/** @type {((reply?: any) => void) | undefined} */
let awaiting;
let [gameId, failures, timer, reachable] = ["", 0, 0, true];

export const isReachable = () => reachable && navigator.onLine;

/** @param {boolean} now */
function setReachable(now) {
  if (now === reachable) return;
  reachable = now;
  link.dispatchEvent(new Event("reachable"));
}

/** A request that also shows whether the server can be reached. @type {typeof request} */
export async function ask(method, path, body) {
  const reply = await request(method, path, body);
  setReachable(reply.error?.code !== "unavailable");
  return reply;
}

/** @param {{game?: View, error?: Refusal}} message */
function pushed({ game, error }) {
  if (game || ["not_found", "unauthenticated"].includes(error?.code ?? ""))
    link.dispatchEvent(new CustomEvent("pushed", { detail: game }));
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
  awaiting?.();
}

function connect() {
  hangUp();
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
  hangUp();
  const [id, reply] = [gameId, await ask("GET", `games/${gameId}/`)];
  if (id !== gameId || socket) return;
  pushed(reply.error ? reply : { game: reply });
  timer = setTimeout(connect, backoff(failures++));
}

/** Listens to a game. One that the server has yet to hear of has no id. @param {string} id */
export function follow(id) {
  if (id === gameId) return;
  gameId = id;
  connect();
}

/** @param {WebSocket} open @param {string} text */
function overSocket(open, text) {
  return new Promise((resolve) => {
    const patience = setTimeout(() => {
      setReachable(false);
      reconnect();
    }, SOCKET_PATIENCE_MS);
    awaiting = (reply) => {
      clearTimeout(patience);
      awaiting = undefined;
      resolve(reply);
    };
    open.send(text);
  });
}

/** One at a time. @param {{outbox: Run[]}} message @returns {Promise<{outbox: Receipt[], error?: Refusal}>} */
export async function send(message) {
  const text = JSON.stringify(message);
  const reply =
    socket?.readyState === WebSocket.OPEN && text.length < LONGEST_BY_SOCKET && (await overSocket(socket, text));
  // A socket speaks only for a game that the server knows, so REST has the last word on any refusal.
  if (!reply || reply.error) return ask("POST", "outbox/", message);
  setReachable(true);
  return reply;
}

addEventListener("online", connect);
for (const name of ["online", "offline"]) addEventListener(name, () => link.dispatchEvent(new Event("reachable")));
