/** @import {Tool} from "../types.js" */

import { lightUp } from "../board/light.js";
import { covers, regionAt } from "../board/pointing.js";
import { act, select, selectedRegions, state } from "../store.js";
import { choice, row } from "../ui/controls.js";
import { hover } from "./brush.js";
import { sightSummary } from "./sight.js";

/** @type {Tool} */
export const spireTool = {
  name: "Spires",
  key: "N",
  icon: "spire",
  suits: (scene) => Boolean(scene.hex),
  hint: () => "Click a hex to place or lift a Spire · [Shift] click looks from there",
  options: () => [
    row(
      "Rule",
      choice(
        "Rule",
        [
          ["edge", "Edge"],
          ["line", "Line"],
        ],
        state.scene.hex,
        (rule) => act("settings", { rule }),
      ),
    ),
    sightSummary(),
  ],
  enter() {
    const hexes = Object.values(state.scene.regions);
    const watcher = hexes.find(({ spawn }) => spawn) ?? hexes[0];
    if (watcher && selectedRegions().length !== 1) select([watcher.id]);
  },
  refresh: () => lightUp(true),
  move: hover,
  click({ at, shift }) {
    const hex = regionAt(at);
    const spire = Object.values(state.scene.spires).find((shape) => covers(shape, at));
    if (shift) select(hex ? [hex.id] : []);
    else if (spire) act("spire", { name: spire.id, present: false });
    else if (hex) act("spire", { name: hex.id, present: true });
  },
};
