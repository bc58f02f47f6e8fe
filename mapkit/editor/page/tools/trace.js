/** @import {Tool} from "../types.js" */

import { dropWaiting } from "../gestures.js";
import { own, state } from "../state.js";
import { act, select } from "../store.js";
import { take } from "../toolbox.js";
import { aside, button, choice, row, setting, toggle } from "../ui/controls.js";
import { stepper } from "../ui/fields.js";
import { arenaOptions, drawArenas } from "./arenas.js";
import { deriveTool } from "./derive.js";
import { underpassOffers } from "./underpass.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  colours: "Splits the level into regions that follow the picture’s edges.",
  lines: "Reads a board that is already drawn as outlines, with its colours.",
  level: "Follows the rooms, doorways and ledges of the 3D level, on every storey.",
  heightmap: "Follows ledges and doorways, so that each region lies on one level.",
};
const wanted = own("trace", { source: "colours", count: 40, walls: true });

/** @returns {[string, string][]} */
function sources() {
  const { picture, heightmap, level } = state.scene;
  if (level) return [["level", "3D level"]];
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
    [[wanted.source]] = sources();
  },
  options() {
    if (state.scene.level) wanted.source = "level";
    const { source, count } = wanted;
    const traced = Object.keys(state.scene.regions).length;
    const replacing = traced > 0;
    // Clicks that were made meanwhile were aimed at the old regions.
    const trace = async () => {
      select([]);
      if (await send()) dropWaiting();
    };
    const send = () =>
      source === "level"
        ? act("trace_level", { count, replacing })
        : act("trace", {
            ...wanted,
            replacing,
            walls: wanted.walls && wanted.source === "colours",
            count: wanted.source === "lines" ? null : wanted.count,
          });
    return [
      choice("From", sources(), source, setting(wanted, "source")),
      aside(MEANINGS[source]),
      ...(source === "colours" ? arenaOptions() : []),
      source !== "lines" && row("Regions", stepper("regions", count, 1, setting(wanted, "count"))),
      source === "colours" &&
        toggle("With the walls it draws", wanted.walls, setting(wanted, "walls")),
      button(traced > 1 ? `Replace all ${traced} regions` : "Trace", trace, {
        class: traced > 1 ? "button" : "button primary",
        icon: "trace",
      }),
      replacing && aside("The new regions take the place of what is traced. Undo brings it back."),
      traced > 1 &&
        !state.scene.zones.length &&
        button("Next: Derive", () => take(deriveTool), { class: "button primary", icon: "derive" }),
      ...underpassOffers(),
    ];
  },
  draw: () => ({ counters: wanted.source === "colours" ? drawArenas() : [] }),
};
