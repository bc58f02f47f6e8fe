/** @import {Tool} from "../types.js" */

import { own } from "../state.js";
import { act, select } from "../store.js";
import { aside, choice, setting } from "../ui/controls.js";
import { magnetOption, sketching } from "./sketch.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  clip: "It gives way to its neighbours. One drawn wholly on others is carved out of them.",
  carve: "It takes its ground from the regions under it.",
  over: "It lies on top of them, as a roof or a bridge does.",
  under: "It lies beneath the roof that it is drawn on, as a room or a tunnel does.",
};
const chosen = own("pen", { meeting: "clip" });

/** @type {Tool} */
export const penTool = {
  name: "Pen",
  key: "P",
  icon: "pen",
  suits: (scene) => !scene.hex,
  options: () => [
    choice(
      "Where it meets others",
      [
        ["clip", "Clip"],
        ["carve", "Carve"],
        ["over", "Over"],
        ["under", "Under"],
      ],
      chosen.meeting,
      setting(chosen, "meeting"),
    ),
    aside(MEANINGS[chosen.meeting]),
    magnetOption(),
  ],
  ...sketching({
    start:
      "Click a region’s corners, or drag round it · start and end on neighbours to draw only its free side",
    fills: true,
    async finish(path) {
      select([]);
      const added = await act("draw", { path, meeting: chosen.meeting });
      if (added) select(added.slice(-1));
      return added;
    },
  }),
};
