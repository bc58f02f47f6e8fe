/** @import {Tool} from "../types.js" */

import { act, announce, selectedRegions } from "../store.js";
import { hand, take } from "../toolbox.js";
import { choice, row } from "../ui/controls.js";
import { brushing } from "./brush.js";
import { showingStranded, strandedOptions } from "./stranded.js";

/** @type {[number, string][]} */
export const LEVELS = [
  [0, "0"],
  [1, "1"],
  [2, "2"],
];
let level = 1;

/** The keys 0, 1 and 2: paint the selection if there is one, else take up the brush. @param {number} chosen */
export function paintLevel(chosen) {
  const ids = selectedRegions().map((region) => region.id);
  level = chosen;
  if (ids.length && hand.tool !== elevationTool) act("elevation", { ids, level });
  else take(elevationTool);
  announce("tool");
}

/** @type {Tool} */
export const elevationTool = {
  name: "Elevation",
  key: "E",
  icon: "elevation",
  hint: () =>
    `Click or drag across regions to put them at elevation ${level} · [0] [1] [2] change it`,
  options: () => [
    row("Paint", choice("Elevation", LEVELS, level, paintLevel)),
    ...strandedOptions(),
  ],
  ...showingStranded,
  ...brushing((ids) => act("elevation", { ids, level })),
};
