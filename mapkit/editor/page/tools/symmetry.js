/** Choosing a mirror or a half turn, and making one half of the board from the other. */
/** @import {Pointer, Symmetry, Tool, XY} from "../types.js" */

import { drawAxis } from "../board/grid.js";
import { outlines, snapped } from "../board/pointing.js";
import { ask } from "../questions.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, button, choice, setting, toggle } from "../ui/controls.js";
import { html } from "../ui/dom.js";

const chosen = own("symmetry", {
  /** The axis that waits for a half to be chosen. */
  axis: /** @type {Symmetry | null} */ (null),
});

/** The usual axes, through the middle of the page. @param {XY} size @returns {[Symmetry, string][]} */
function usualAxes([width, height]) {
  return [
    [{ mirror: [width / 2, 0, width / 2, height], turn: null }, "Left–right"],
    [{ mirror: [0, height / 2, width, height / 2], turn: null }, "Top–bottom"],
    [{ mirror: null, turn: [width / 2, height / 2] }, "Half turn"],
  ];
}

/** @param {XY | null} keep */
async function mirror(keep) {
  const axis = chosen.axis ?? state.scene.symmetry;
  if (axis && (await act("mirror", { line: axis.mirror, turn: axis.turn, keep })))
    chosen.axis = null;
}

/** On an empty board there is no half to choose. @param {Symmetry} axis */
function choose(axis) {
  chosen.axis = axis;
  return Object.keys(state.scene.regions).length ? undefined : mirror(null);
}

/** @param {Pointer} pointer @returns {Symmetry} */
function dragged({ start, at, alt, shift }) {
  const [from, to] = [start, at].map((point) => snapped({ at: point, alt }, outlines()).at);
  /** @type {XY} */
  const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  return shift ? { mirror: null, turn: middle } : { mirror: [...from, ...to], turn: null };
}

/** Shown over the board, whatever the tool. */
export function bothSidesSwitch() {
  if (!state.scene.symmetry) return null;
  const label = state.oneSide ? "Next edit: this side only" : "Edits go on both sides";
  const set = (/** @type {boolean} */ both) => setting(state, "oneSide")(!both);
  return html("div", { class: "both-sides" }, toggle(label, !state.oneSide, set));
}

/** @type {Tool} */
export const symmetryTool = {
  name: "Symmetry",
  key: "Shift+M",
  icon: "symmetry",
  hint: () =>
    chosen.axis
      ? "Click the half to keep: the other is made from it · [Esc] drops this axis"
      : "Drag along the mirror’s line · for a half turn, drag with [Shift] from a point to its twin",
  leave: () => Object.assign(chosen, { axis: null }),
  options() {
    const { size, picture, symmetry } = state.scene;
    const offered = ask("axis", {}, { wanted: Boolean(picture), about: picture }).answer?.symmetry;
    const axes = usualAxes(size);
    const text = (/** @type {Symmetry | null} */ axis) =>
      JSON.stringify([axis?.mirror, axis?.turn]);
    const current = axes.find(([axis]) => text(axis) === text(chosen.axis ?? symmetry))?.[0];
    return [
      offered &&
        button(
          offered.turn ? "Use the picture’s half turn" : "Use the picture’s mirror",
          () => choose(offered),
          { class: "button primary" },
        ),
      choice("Axis", axes, current, (axis) => axis && choose(axis)),
      aside(
        chosen.axis
          ? "Now click the half to keep. Whatever is on the other half is replaced."
          : "While a board is symmetric, each edit is made on both sides.",
      ),
      symmetry && !chosen.axis && button("Mirror one half again…", () => choose(symmetry)),
      symmetry && button("End the symmetry", () => act("end_symmetry")),
    ];
  },
  draw: () => ({ counters: drawAxis(chosen.axis) }),
  grab: () => true,
  cursor: (pointer) => (pointer.dragging ? drawAxis(dragged(pointer)) : []),
  drop: (pointer) => choose(dragged(pointer)),
  click: ({ at }) => chosen.axis && mirror(at),
  press: (key) => key === "Escape" && chosen.axis && Object.assign(chosen, { axis: null }),
};
