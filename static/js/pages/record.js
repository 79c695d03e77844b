/** The player's record: its chart, and the buttons that move or delete their games. */

import { request } from "../shared/api.js";
import { drawCharts } from "../shared/charts.js";
import { wipe } from "../shared/device.js";
import { local } from "../shared/local.js";
import { byId, dialog, input } from "../shared/dom.js";
import { copy } from "../shared/share.js";
import { catchUp } from "./catch-up.js";

/** @param {string} id @param {string} method @param {string} path @param {(reply: any) => void} then */
function wire(id, method, path, then) {
  byId(id)?.addEventListener("click", async () => {
    const reply = await request(method, path);
    byId("data-error").textContent = reply.error?.message ?? "";
    if (!reply.error) then(reply);
  });
}

wire("make-link", "POST", "transfers/", ({ link, code, qr }) => {
  input("transfer-link").value = link;
  byId("transfer-code").textContent = code;
  byId("qr").innerHTML = qr;
  dialog("transfer").showModal();
});
wire("make-code", "POST", "recovery-codes/", ({ code }) => {
  input("recovery-code").value = code;
  dialog("recovery").showModal();
});
wire("delete-all", "DELETE", "players/me/", async () => {
  local.clear();
  await wipe();
  location.assign("/stats/?deleted");
});

for (const name of ["transfer-link", "recovery-code"])
  byId(`copy-${name}`)?.addEventListener("click", () => copy(input(name), byId(`copied-${name}`)));
drawCharts();
catchUp();
