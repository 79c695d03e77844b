/** Formats the names and progress of a circle's members. */

import { element } from "../shared/dom.js";
import { format } from "../shared/format.js";
import { CARDS, FACE_DOWN } from "../shared/share.js";

/** Isolates a name, so that a right-to-left script cannot reorder the text around it. @param {string} name */
export const nameElement = (name) => element("bdi", {}, name);

/** Does the same as `nameElement` for a name within a sentence. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** Counts the face-down cards or, once there are none, the cards that are not on a foundation. @param {MemberStanding} standing */
function describeCardsLeft({ turned, home }) {
  const count = turned < FACE_DOWN ? FACE_DOWN - turned : CARDS - home;
  const text =
    turned < FACE_DOWN
      ? ngettext("%(count)s card face down", "%(count)s cards face down", count)
      : ngettext("%(count)s card left", "%(count)s cards left", count);
  return format(text, { count });
}

/** How far a member of a circle has got, in few enough words for a phone's table. @param {MemberStanding} standing */
export function describeProgress(standing) {
  const text = {
    won: format(gettext("won in %(moves)s moves"), { moves: standing.moves }),
    playing: describeCardsLeft(standing),
    given_up: gettext("gave up"),
    not_started: gettext("has not started"),
  }[standing.status];
  return standing.late ? `${text} · ${gettext("late")}` : text;
}

/** Also says whether the member had help, which decides their rank. @param {MemberStanding} standing */
export function describeProgressAndHelp(standing) {
  const hadHelp = standing.assisted && ["playing", "won"].includes(standing.status);
  return hadHelp ? `${describeProgress(standing)} · ${gettext("with help")}` : describeProgress(standing);
}
