/** What the table and the pages of circles have in common. */

import { byId, dialog, element, input } from "./dom.js";
import { copy } from "./share.js";

/** Keeps a name in a right-to-left script from turning the text around it. @param {string} name */
export const named = (name) => element("bdi", {}, name);

/** Shows circles/invitation.html. @param {Invitation} invitation */
export function invite({ id, link, qr }) {
  input("invitation-link").value = link;
  byId("invitation-qr").innerHTML = qr;
  byId("invitation-copied").textContent = "";
  byId("to-circle").setAttribute("href", `/circles/${id}/`);
  byId("copy-invitation").onclick = () => copy(input("invitation-link"), byId("invitation-copied"));
  byId("send-invitation").hidden = !navigator.share;
  const text = gettext("Play the same cards as me at Alaska Solitaire:");
  // Closing the share sheet rejects, and is no error.
  byId("send-invitation").onclick = () => navigator.share({ text, url: link }).catch(() => {});
  dialog("invitation").showModal();
}
