/** Getting a game onto the table: the first one, New Game, and the way back to the one before. */

import { backoff, isTemporary, request } from "../shared/api.js";
import { byId, dialog, input, pause, showOnly } from "../shared/dom.js";
import { fetchGame, firstGame, firstOrder, start } from "./first.js";
import { notify } from "./notice.js";

/** @typedef {ReturnType<typeof createDealer>} Dealer */

/** @param {import("./game.js").Game} game */
export function createDealer(game) {
  const box = dialog("new-game");
  let [dealing, { usual }] = [false, start];
  game.on("opened", ({ source, level, variant }) => {
    if (source === "dealt" && !game.view()?.version) usual = { level, variant };
  });

  /** @param {View} previous */
  async function goBack(previous) {
    const reply = await request("POST", `games/${previous.id}/resume/`);
    if (reply.error) return notify(reply.error.message);
    history.replaceState(null, "", `/games/${previous.id}/`);
    game.open(reply, "still");
  }

  /** @param {Order} order @param {(message: string) => void} complain */
  async function deal(order, complain = notify) {
    if (dealing) return;
    dealing = true;
    const [previous, reply] = [game.view(), await fetchGame(order)];
    dealing = false;
    if (reply.error) return complain(reply.error.message);
    box.close();
    history.replaceState(null, "", "/");
    game.open(reply, "deal");
    if (previous?.moves && previous.status === "playing") {
      notify(gettext("Here is a new game."), [[gettext("Back to my last game"), () => goBack(previous)]]);
    }
  }

  /** @param {string} message */
  const complain = (message) => (byId("deal-error").textContent = message);
  const levels = [...byId("levels").querySelectorAll("button")];
  const variants = [...byId("variants").querySelectorAll("input")];
  const variant = () => variants.find((each) => each.checked)?.value ?? "alaska";
  byId("variants").onchange = () => showOnly(box, variant());
  for (const button of levels) button.onclick = () => deal({ level: button.value, variant: variant() }, complain);
  byId("by-number").onsubmit = (event) => {
    event.preventDefault();
    const easy = new FormData(/** @type {HTMLFormElement} */ (event.target)).has("easy");
    const typed = input("deal-box").value;
    // A pasted link brings its own rules.
    const linked = typed.includes("/deal/") ? new URLSearchParams(typed.trim().split(/[?#]/)[1]) : undefined;
    const level = linked ? (linked.get("level") ?? "classic") : easy ? "easy" : "classic";
    deal({ deal: typed, level, variant: linked ? (linked.get("variant") ?? "alaska") : variant() }, complain);
  };

  return {
    /** Deals the page's first game, however long the site takes to answer. */
    async begin() {
      for (let tries = 0; !game.view(); tries++) {
        const reply = await ((!tries && firstGame) || fetchGame(firstOrder));
        if (!reply.error) return game.open(reply, "deal");
        notify(reply.error.message, [], true);
        if (!isTemporary(reply)) return;
        await pause(backoff(tries));
      }
    },
    /** Another at the level and variant that the player last chose. */
    again: () => deal(usual),
    choose() {
      complain("");
      /** @type {HTMLFormElement} */ (byId("by-number")).reset();
      for (const button of levels) button.ariaCurrent = String(button.value === usual.level);
      for (const each of variants) each.checked = each.value === usual.variant;
      showOnly(box, variant());
      box.showModal();
      levels.find((button) => button.ariaCurrent === "true")?.focus();
    },
  };
}
