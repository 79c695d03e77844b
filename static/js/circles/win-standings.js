/** The part of the win screen that compares the win with the player's circles, and offers a rematch. */

import { byId, element, setText } from "../shared/dom.js";
import { format, number } from "../shared/format.js";
import { onPress } from "../shared/request-button.js";
import { trackedRequest } from "../sync/connection.js";
import { toast } from "../table/draw/messages.js";
import { describeProgressAndHelp, isolated, nameElement } from "./members.js";

const RIVALS_NAMED = 2;

/** Returns an empty string until the standings include the win. @param {MemberStanding[]} standings @param {string} me */
function describePlace(standings, me) {
  const mine = standings.find(({ member }) => member === me);
  if (mine?.status !== "won") return "";
  const others = standings.filter((each) => each !== mine && each.game);
  if (!others.length) return gettext("Nobody else has played this deal yet.");
  const text = others.some(({ place }) => place === mine.place)
    ? gettext("You are tied for rank %(place)s of %(played)s.")
    : gettext("Your rank: %(place)s of %(played)s.");
  const place = format(text, {
    place: number(mine.place ?? 0),
    played: number(others.length + 1),
  });
  const rivals = others.slice(0, RIVALS_NAMED).map((each) =>
    format(gettext("%(name)s: %(progress)s."), {
      name: isolated(each.nickname),
      progress: describeProgressAndHelp(each),
    }),
  );
  return [mine.place ? place : "", ...rivals].join(" ").trim();
}

/**
 * Returns a function that draws these circles. Their buttons stay in place, so that a friend's move loses no tap.
 * @param {import("../table/play/game.js").Game} game
 * @param {import("../table/play/game-loader.js").GameLoader} loader
 */
export function initWinStandings(game, loader) {
  let drawn = "";

  /** @param {Membership} circle */
  async function rematch({ id, name }) {
    const reply = await trackedRequest("POST", `circles/${id}/rematches/`, { game: game.view()?.id });
    const error = reply.error ?? (await loader.fetchGame(reply.game));
    if (!error) toast(format(gettext("Everyone in %(circle)s gets this deal."), { circle: isolated(name) }));
    return error;
  }

  /** @param {Membership} circle */
  const rowFor = ({ id, name }) =>
    element(
      "div",
      {},
      element(
        "p",
        { id: `won-circle-${id}` },
        element("b", {}, element("a", { href: `/circles/${id}/`, "data-network": "" }, nameElement(name))),
        element("span", { id: `place-${id}` }),
      ),
      element(
        "button",
        { type: "button", class: "button", id: `rematch-${id}`, "aria-describedby": `won-circle-${id}` },
        gettext("Rematch"),
      ),
    );

  return (/** @type {{circle: Membership, standings: MemberStanding[]}[]} */ followed) => {
    const circles = followed.map(({ circle }) => circle);
    const wanted = JSON.stringify(circles.map(({ id, name }) => [id, name]));
    if (wanted !== drawn) {
      drawn = wanted;
      byId("won-circles").replaceChildren(...circles.map(rowFor));
      for (const circle of circles) onPress(`rematch-${circle.id}`, () => rematch(circle));
    }
    for (const { circle, standings } of followed) setText(`place-${circle.id}`, describePlace(standings, circle.me));
  };
}
