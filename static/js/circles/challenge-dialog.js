/** Challenge a friend: shares the deal on the table with a new circle, or with one that the player has. */

import { newRequestId } from "../shared/api.js";
import { onPress } from "../shared/request-button.js";
import { showInvitation } from "./invitation.js";
import { withPlayer } from "../sync/transitions.js";
import * as device from "../sync/device.js";
import { byId, dialog, element, input } from "../shared/dom.js";
import { toast, withSlowWarning } from "../table/draw/messages.js";
import { ensureSynced } from "../table/input/toolbar.js";
import { trackedRequest } from "../sync/connection.js";
import { format } from "../shared/format.js";
import { isolated } from "./members.js";

/**
 * @param {import("../table/play/game.js").Game} game
 * @param {() => void} onShared
 */
export function initChallenge(game, onShared) {
  const box = dialog("challenge");
  let requestId = newRequestId();

  /** @param {Membership} [circle] left out to create a new one @returns {Promise<ApiError | undefined>} */
  async function shareDeal(circle) {
    const body = { game: game.view()?.id };
    const reply = await (circle
      ? trackedRequest("POST", `circles/${circle.id}/deals/`, body)
      : trackedRequest("POST", "circles/", { ...body, nickname: input("nickname").value, request_id: requestId }));
    if (reply.error) return reply.error;
    requestId = newRequestId();
    box.close();
    if (circle && circle.size > 1) {
      dialog("won").close();
      toast(format(gettext("Everyone in %(circle)s gets this deal."), { circle: isolated(circle.name) }));
    } else showInvitation(reply);
    device.update((data) => withPlayer(data, { inCircles: true }));
    onShared();
  }

  async function open() {
    const offline = gettext("You need to be online to challenge a friend.");
    const { circles, error } = (await ensureSynced(offline))
      ? await withSlowWarning(trackedRequest("GET", "circles/"))
      : { circles: null, error: null };
    if (!circles) {
      dialog("won").close();
      return toast(error?.message ?? offline);
    }
    const buttons = circles.map((/** @type {Membership} */ { id, name }, /** @type {number} */ index) =>
      element(
        "button",
        { type: "button", class: index ? "button" : "button primary", id: `circle-${id}` },
        element("span", {}, format(gettext("Send to %(circle)s"), { circle: isolated(name) })),
      ),
    );
    byId("my-circles").replaceChildren(...buttons);
    byId("or-new-circle").hidden = !circles.length;
    byId("create-circle").classList.toggle("primary", !circles.length);
    for (const circle of circles) onPress(`circle-${circle.id}`, () => shareDeal(circle));
    input("nickname").value ||= circles[0]?.nickname ?? "";
    if (!box.open) box.showModal();
  }

  onPress("create-circle", () => shareDeal());
  for (const button of document.querySelectorAll("[data-challenge]")) button.addEventListener("click", open);
}
