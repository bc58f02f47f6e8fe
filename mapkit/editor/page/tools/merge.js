/** @import {Tool} from "../types.js" */

import { act, select, selectedRegions } from "../store.js";
import { brushing } from "./brush.js";

/** @type {Tool} */
export const mergeTool = {
  name: "Merge",
  key: "M",
  icon: "merge",
  suits: (scene) => !scene.hex,
  hint: () =>
    selectedRegions().length
      ? "Click the region to merge with the selected one · [Esc] starts again"
      : "Drag across the regions to merge, or click one and then the other",
  ...brushing(async (stroked) => {
    const before = stroked.length > 1 ? [] : selectedRegions().map((region) => region.id);
    const ids = [...new Set([...before, ...stroked])];
    if (ids.length < 2) select(ids);
    else if (await act("merge", { ids })) select([]);
  }),
};
