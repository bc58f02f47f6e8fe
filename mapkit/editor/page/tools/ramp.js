/** Ramps, stairs and doors: borders that anyone can cross, whatever lies along them. */
/** @import {Border, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, stroke } from "../board/marks.js";
import { nearest } from "../board/pointing.js";
import { act, state } from "../store.js";
import { aside, button } from "../ui/controls.js";
import { isAnyStranded, showingStranded, strandedOptions } from "./stranded.js";
import { crossedBy } from "./sweep.js";

/** @type {XY[]} */
let path = [];

/** @param {XY} at */
function borderAt(at) {
  return nearest(at, Object.values(state.scene.borders), { vertices: false })?.part;
}

function shutOnTheWay() {
  const shut = Object.values(state.scene.borders).filter(({ crossing }) => crossing !== "open");
  return crossedBy(path, shut);
}

/** @param {Border[]} borders @param {boolean} present */
function setRamps(borders, present) {
  show("pointer");
  if (borders.length) act("ramps", { borders: borders.map(({ between }) => between), present });
}

/** @type {Tool} */
export const rampTool = {
  name: "Ramp",
  key: "Shift+B",
  icon: "ramp",
  hint: () =>
    "Click a blue or red border to make it a ramp, stairs or a door · or drag across several",
  options: () => [
    aside("The whole border opens, and prints black: anyone crosses. To open part, cut it first."),
    ...strandedOptions(),
    isAnyStranded() &&
      !(state.scene.heightmap || state.scene.level) &&
      button("Guess the missing doors", () => act("guess_doors"), { icon: "ramp" }),
  ],
  ...showingStranded,
  grab({ at }) {
    path = [at];
    return true;
  },
  move({ at, dragging }) {
    if (dragging) path.push(at);
    const borders = dragging ? shutOnTheWay() : [borderAt(at) ?? []].flat();
    const lines = borders.flatMap((border) => border.lines);
    show("pointer", stroke(lines, "halo"), dragging && cased([path], "sketch"));
  },
  drop: () => setRamps(shutOnTheWay(), true),
  click({ at, again }) {
    const border = borderAt(at);
    if (border && !again) setRamps([border], !(border.locked && border.crossing === "open"));
  },
};
