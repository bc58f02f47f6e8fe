/** @import {Tool} from "../types.js" */

import { act, announce, state } from "../store.js";
import { aside, button, choice, row, stepper, toggle } from "../ui/controls.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  colours: "Splits the level into regions that follow the picture’s edges.",
  lines: "Reads a board that is already drawn as outlines, with its colours.",
  heightmap: "Follows ledges and doorways, so that each region lies on one level.",
};
const wanted = { source: "colours", count: 30, replacing: false };

/** @param {Partial<typeof wanted>} keys */
function set(keys) {
  Object.assign(wanted, keys);
  announce("tool");
}

/** @returns {[string, string][]} */
function sources() {
  const { picture, heightmap } = state.scene;
  /** @type {[string, string][]} */
  const all = [
    ["colours", "Colours"],
    ["lines", "Lines"],
    ["heightmap", "Heights"],
  ];
  return all.filter(([source]) => (source === "heightmap" ? heightmap : picture));
}

/** @type {Tool} */
export const traceTool = {
  name: "Auto-trace",
  key: "A",
  icon: "trace",
  suits: (scene) => !scene.hex && Boolean(scene.picture || scene.heightmap),
  hint: () => "Let mapkit propose the regions, then correct them with the knife and by merging",
  enter() {
    Object.assign(wanted, { source: sources()[0][0], replacing: false });
  },
  options() {
    const { source, count, replacing } = wanted;
    const trace = () =>
      act("trace", { ...wanted, count: wanted.source === "lines" ? null : wanted.count });
    return [
      choice("From", sources(), source, (value) => set({ source: value })),
      aside(MEANINGS[source]),
      source !== "lines" &&
        row(
          "Regions",
          stepper("regions", count, 1, (n) => set({ count: n })),
        ),
      Object.keys(state.scene.regions).length > 0 &&
        toggle("Replace the regions", replacing, (on) => set({ replacing: on })),
      button("Trace", trace, { class: "button primary", icon: "trace" }),
    ];
  },
};
