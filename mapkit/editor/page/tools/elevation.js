/** @import {Tool} from "../types.js" */

import { colourKey } from "../balance/picture.js";
import { own, state } from "../state.js";
import { act, selectedRegions } from "../store.js";
import { isSelectionChosen, take } from "../toolbox.js";
import { choice, row } from "../ui/controls.js";
import { brushing } from "./brush.js";
import { drawStranded, strandedOptions } from "./stranded.js";

/** @type {[number, string][]} */
export const LEVELS = [
  [0, "0"],
  [1, "1"],
  [2, "2"],
];
const brush = own("elevation", { level: 1 });

/** What the tints mean, once a region has one. */
export function elevationKey() {
  if (!Object.values(state.scene.regions).some(({ elevation }) => elevation)) return null;
  return colourKey("Elevation", [
    ["transparent", "0 (no tint)"],
    ["var(--level-1)", "1"],
    ["var(--level-2)", "2"],
  ]);
}

/** The keys 0, 1 and 2: paint what the designer has selected, or else take up the brush. @param {number} level */
export function paintLevel(level) {
  const ids = isSelectionChosen() ? selectedRegions().map((region) => region.id) : [];
  brush.level = level;
  if (ids.length && state.tool !== elevationTool) act("elevation", { ids, level });
  else take(elevationTool);
}

/** @type {Tool} */
export const elevationTool = {
  name: "Elevation",
  key: "E",
  icon: "elevation",
  hint: () =>
    `Click or drag across regions to put them at elevation ${brush.level} · [0] [1] [2] change it`,
  options: () => [
    row("Paint", choice("Elevation", LEVELS, brush.level, paintLevel)),
    ...strandedOptions(),
  ],
  draw: drawStranded,
  ...brushing((ids) => act("elevation", { ids, level: brush.level })),
};
