/** The player's record: its chart, and the buttons that move or delete their games. */

import { request } from "../shared/api.js";
import { clearError, navigateTo, onPress } from "../shared/request-button.js";
import { drawCharts } from "../shared/charts.js";
import { clearAll } from "../sync/device.js";
import { local } from "../shared/local-storage.js";
import { byId, dialog, element, input } from "../shared/dom.js";
import { copyToClipboard } from "../shared/share.js";
import { syncAndReload, sendMoves } from "../sync/unsent-moves.js";

const DOWNLOAD_TIMEOUT_MS = 300_000;

/** @param {string} id of the dialog @param {string} field @param {string} text */
function show(id, field, text) {
  input(field).value = text;
  byId(`copied-${field}`).textContent = "";
  dialog(id).showModal();
}

async function makeLink() {
  const sent = await sendMoves();
  if (sent.error) return sent.error;
  const { error, link, code, qr } = await request("POST", "transfers/");
  if (error) return error;
  byId("transfer-code").textContent = code;
  byId("qr").innerHTML = qr;
  show("transfer", "transfer-link", link);
}

/** Creates a recovery code. Earlier codes keep working until the player confirms the new one. */
async function makeCode() {
  const { error, code } = await request("POST", "recovery-codes/", { keep_old: true });
  if (error) return error;
  byId("old-code").hidden = !hasCode();
  byId("make-code").dataset.open = "replace";
  clearError("confirm-code");
  dialog("replace").close();
  show("recovery", "recovery-code", code);
}

const hasCode = () => byId("make-code").hasAttribute("data-open");

async function confirmCode() {
  const { error } = await request("POST", "recovery-codes/confirm/", { code: input("recovery-code").value });
  if (error) return error;
  byId("old-code").hidden = true;
  byId("copied-recovery-code").textContent = gettext("Your old code no longer works.");
  input("recovery-code").focus();
}

/** A plain download link cannot show why the server refused, so the data is fetched first. */
async function download() {
  const data = await request("GET", "players/me/export/", undefined, DOWNLOAD_TIMEOUT_MS);
  if (data.error) return data.error;
  const href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: "application/json" }));
  element("a", { href, download: "alaska-solitaire.json" }).click();
}

let perhapsDeleted = false;

async function deleteAll() {
  if (!input("understood").checked) return { message: gettext("To delete everything, first tick the box above.") };
  const { error } = await request("DELETE", "players/me/");
  // If the response to an earlier attempt was lost, "unauthenticated" means that the earlier attempt deleted the
  // player.
  perhapsDeleted ||= error?.code === "unavailable";
  if (error && !(perhapsDeleted && error.code === "unauthenticated")) return error;
  local.clear();
  await clearAll();
  return navigateTo("/stats/?deleted");
}

function initMyData() {
  onPress("make-link", makeLink);
  onPress("make-code", async () => (hasCode() ? undefined : makeCode()));
  onPress("replace-code", makeCode);
  onPress("confirm-code", confirmCode);
  onPress("download", download);
  onPress("delete-all", deleteAll);
  dialog("replace").onclose = () => clearError("replace-code");
  dialog("delete").onclose = () => {
    input("understood").checked = false;
    clearError("delete-all");
  };
  for (const name of ["transfer-link", "recovery-code"])
    byId(`copy-${name}`).onclick = () => copyToClipboard(input(name), byId(`copied-${name}`));
}

if (byId("make-link")) initMyData();
drawCharts();
syncAndReload();
