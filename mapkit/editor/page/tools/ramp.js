/** Ramps, stairs and doors: borders that anyone can cross, whatever lies along them. */
/** @import {Border, Tool, XY} from "../types.js" */

import { cased, stroke } from "../board/marks.js";
import { borderAt } from "../board/pointing.js";
import { state } from "../state.js";
import { act } from "../store.js";
import { aside, button } from "../ui/controls.js";
import { drawStranded, isAnyStranded, strandedOptions } from "./stranded.js";
import { crossedBy } from "./sweep.js";

/** @param {XY[]} path */
function shutOnTheWay(path) {
  const shut = Object.values(state.scene.borders).filter(({ crossing }) => crossing !== "open");
  return crossedBy(path, shut);
}

/** @param {Border[]} borders @param {boolean} present */
function setRamps(borders, present) {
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
    aside("Where a wall runs along it, that is a door, and lets sight through too."),
    ...strandedOptions(),
    isAnyStranded() &&
      !(state.scene.heightmap || state.scene.level) &&
      button("Guess the missing doors", () => act("guess_doors"), { icon: "ramp" }),
  ],
  draw: drawStranded,
  cursor({ at, path, dragging }) {
    const borders = dragging ? shutOnTheWay(path) : [borderAt(at) ?? []].flat();
    const lines = borders.flatMap((border) => border.lines);
    return [stroke(lines, "halo"), dragging && cased([path], "sketch")];
  },
  grab: () => true,
  drop: ({ path }) => setRamps(shutOnTheWay(path), true),
  click({ at, again }) {
    const border = borderAt(at);
    if (border && !again) setRamps([border], !(border.locked && border.crossing === "open"));
  },
};
