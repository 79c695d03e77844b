/** The graph of the chance to win over a game. It is also the slider that chooses a position. */

import { byId, element, input, setText } from "../shared/dom.js";
import { format, number } from "../shared/format.js";

/** @param {Review} review @param {(step: number) => void} onChoose receives a number of moves played */
export function createGraph({ chances, mistakes, first_lost: lost }, onChoose) {
  const [graph, slider] = [byId("graph"), input("step")];
  const count = chances.length - 1;
  const xOf = (/** @type {number} */ step) => step / (count || 1);
  const choose = (/** @type {number} */ step) => onChoose(Math.max(0, Math.min(step, count)));

  const line = `M${chances.map((chance, step) => `${xOf(step)} ${1 - chance}`).join("L")}`;
  byId("graph-line").setAttribute("d", line);
  byId("graph-area").setAttribute("d", `${line}V1H0Z`);
  for (const mistake of mistakes) {
    const mark = graph.appendChild(element("span", { class: "cross", "aria-hidden": "true" }, "✕"));
    mark.style.left = `${100 * xOf(mistake.number - 1)}%`;
    mark.style.top = `${100 * (1 - chances[mistake.number - 1])}%`;
  }

  /** @param {PointerEvent} event */
  function follow({ clientX }) {
    const { left, width } = graph.getBoundingClientRect();
    choose(Math.round((count * (clientX - left)) / width));
  }

  graph.onpointerdown = (event) => {
    event.preventDefault();
    graph.setPointerCapture(event.pointerId);
    slider.focus({ preventScroll: true });
    follow(event);
  };
  graph.onpointermove = (event) => graph.hasPointerCapture(event.pointerId) && follow(event);
  slider.oninput = () => choose(slider.valueAsNumber);
  byId("back").onclick = () => choose(slider.valueAsNumber - 1);
  byId("next").onclick = () => choose(slider.valueAsNumber + 1);
  byId("timeline").hidden = false;

  return {
    /** @param {number} step */
    show(step) {
      const values = { step, chance: number(chances[step], "percent") };
      // The chance is judged from the face-up cards, so it can still be high in a game that is already lost.
      const isLost = lost !== null && step >= lost;
      const afterMove = isLost
        ? gettext("After move %(step)s: not winnable")
        : gettext("After move %(step)s: %(chance)s win chance");
      const text = step ? afterMove : gettext("At the start: %(chance)s win chance");
      slider.value = String(step);
      slider.setAttribute("aria-valuetext", format(text, values));
      setText("chance", format(text, values));
      byId("graph-cursor").setAttribute("d", `M${xOf(step)} 0V1`);
    },
  };
}
