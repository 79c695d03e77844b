/** Challenge a friend: shares the deal on the table with a new circle, or with one that the player has. */

import { onPress } from "../../shared/busy.js";
import { invite, named } from "../../shared/circles.js";
import * as device from "../../shared/device.js";
import { byId, dialog, element, input } from "../../shared/dom.js";
import { say, waitFor } from "../draw/messages.js";
import { needsNetwork } from "../input/tools.js";
import { ask } from "../play/link.js";

/** @param {import("../play/game.js").Game} game @param {import("../play/dealer.js").Dealer} dealer @param {() => void} shared */
export function wireChallenge(game, dealer, shared) {
  const box = dialog("challenge");

  /** @param {string} path @param {object} [more] @returns {Promise<Refusal | undefined>} */
  async function share(path, more) {
    const reply = await ask("POST", path, { game: game.view()?.id, ...more });
    if (reply.error) return reply.error;
    box.close();
    invite(reply);
    await device.change(["player"], (player) => [player && { ...player, inCircles: true }]);
    shared();
  }

  async function open() {
    await dealer.keepInHand();
    const offline = gettext("A challenge needs the network, which is missing just now.");
    const { circles, error } = (await needsNetwork(offline))
      ? await waitFor(ask("GET", "circles/"))
      : { circles: null, error: null };
    if (!circles) {
      dialog("won").close();
      return say(error?.message ?? offline);
    }
    const buttons = circles.map((/** @type {Membership} */ { id, name }) =>
      element("button", { type: "button", id: `circle-${id}` }, element("span", {}, gettext("Add it to")), named(name)),
    );
    byId("my-circles").replaceChildren(...buttons);
    for (const { id } of circles) onPress(`circle-${id}`, () => share(`circles/${id}/deals/`));
    input("nickname").value ||= circles[0]?.nickname ?? "";
    if (!box.open) box.showModal();
  }

  onPress("found", () => share("circles/", { nickname: input("nickname").value }));
  for (const button of document.querySelectorAll("[data-challenge]")) button.addEventListener("click", open);
}
