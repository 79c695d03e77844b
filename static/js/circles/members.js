/** Formats the names and progress of a circle's members. */

import { element } from "../shared/dom.js";
import { format } from "../shared/format.js";

/** Isolates a name, so that a right-to-left script cannot reorder the text around it. @param {string} name */
export const nameElement = (name) => element("bdi", {}, name);

/** Does the same as `nameElement` for a name within a sentence. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** How far a member of a circle has got. @param {MemberStanding} rival */
export function describeProgress({ status, assisted, late, seconds, ...figures }) {
  const text = {
    won: assisted ? gettext("won in %(moves)s moves, with help") : gettext("won in %(moves)s moves"),
    playing: gettext("%(turned)s turned over, %(home)s on foundations"),
    given_up: gettext("gave up, %(turned)s turned over, %(home)s on foundations"),
    not_started: gettext("not started"),
  }[status];
  return format(text, figures) + (late ? ` · ${gettext("late")}` : "");
}
