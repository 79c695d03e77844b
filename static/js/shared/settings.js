/** The player's settings. The server keeps them; this browser has a copy, and the changes that it has yet to send. */

import { isTemporary, owner, request } from "./api.js";
import { local } from "./local.js";

const DEFAULTS = {
  language: "auto",
  theme: "green",
  cardBack: "aurora",
  zoom: 1,
  fourColours: false,
  leftHanded: false,
  twoTaps: false,
  steadyHands: false,
  markMovable: false,
  sendHome: false,
  sound: false,
  hideClock: false,
  letterKeys: true,
  welcomed: false,
};

/** @typedef {Partial<typeof DEFAULTS>} Settings */

export const settings = { ...DEFAULTS, ...local.read("settings") };
/** @type {(() => void)[]} */
const listeners = [];
let sending = false;

/** @param {() => void} listener */
export const onSettings = (listener) => listeners.push(listener);

export const hasUnsent = () => Object.keys(local.read("unsent")).length > 0;

function refresh() {
  Object.assign(settings, DEFAULTS, local.read("settings"));
  for (const listener of listeners) listener();
}

/** @param {Settings} changes */
export function remember(changes) {
  for (const name of ["settings", "unsent"]) local.write(name, { ...local.read(name), ...changes });
  refresh();
  sendSettings();
}

/** Takes the server's, except where this browser has a later change or the server has none. @param {Settings} stored */
export function takeSettings(stored) {
  const onlyHere = Object.entries(local.read("settings")).filter(([name]) => name in DEFAULTS && !(name in stored));
  local.write("unsent", { ...Object.fromEntries(onlyHere), ...local.read("unsent") });
  local.write("settings", { ...stored, ...local.read("unsent") });
  refresh();
}

export async function sendSettings() {
  const sent = local.read("unsent");
  if (sending || !owner() || !hasUnsent()) return;
  sending = true;
  const reply = await request("PATCH", "players/me/settings/", sent);
  sending = false;
  if (isTemporary(reply)) return;
  const since = Object.entries(local.read("unsent")).filter(([name, value]) => sent[name] !== value);
  local.write("unsent", Object.fromEntries(since));
  refresh();
  sendSettings();
}

addEventListener("storage", ({ key }) => ["settings", "unsent"].includes(key ?? "") && refresh());
