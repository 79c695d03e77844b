/** The dialog that shows a circle's invitation link. */

import { byId, dialog, input } from "../shared/dom.js";
import { format } from "../shared/format.js";
import { siteName } from "../shared/site-name.js";
import { copyToClipboard } from "../shared/share.js";

/** Shows circles/invitation.html. @param {Invitation} invitation */
export function showInvitation({ id, link, qr }) {
  input("invitation-link").value = link;
  byId("invitation-qr").innerHTML = qr;
  byId("invitation-copied").textContent = "";
  byId("to-circle").setAttribute("href", `/circles/${id}/`);
  byId("copy-invitation").onclick = () => copyToClipboard(input("invitation-link"), byId("invitation-copied"));
  byId("send-invitation").hidden = !navigator.share;
  const text = format(gettext("Play the same deal as me on %(site)s:"), { site: siteName() });
  // Closing the share sheet rejects, and is no error.
  byId("send-invitation").onclick = () => navigator.share({ text, url: link }).catch(() => {});
  dialog("invitation").showModal();
}
