/** The player's settings. The server keeps them; this browser has a copy, and the changes that it has yet to send. */

import { isTemporary, ownerId, request } from "./api.js";
import { local } from "./local-storage.js";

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
export const onSettingsChange = (listener) => listeners.push(listener);

export const hasUnsentSettings = () => Object.keys(local.read("unsent")).length > 0;

function refresh() {
  Object.assign(settings, DEFAULTS, local.read("settings"));
  for (const listener of listeners) listener();
}

/** @param {Settings} changes */
export function saveSettings(changes) {
  for (const name of ["settings", "unsent"]) local.write(name, { ...local.read(name), ...changes });
  refresh();
  sendSettings();
}

/**
 * Adopts the server's settings, except those that have an unsent change here or that the server lacks.
 * @param {Settings} stored
 */
export function mergeServerSettings(stored) {
  const onlyHere = Object.entries(local.read("settings")).filter(([name]) => name in DEFAULTS && !(name in stored));
  local.write("unsent", { ...Object.fromEntries(onlyHere), ...local.read("unsent") });
  local.write("settings", { ...stored, ...local.read("unsent") });
  refresh();
}

export async function sendSettings() {
  const sent = local.read("unsent");
  if (sending || !ownerId() || !hasUnsentSettings()) return;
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
