/** @import {Crossing, Tool, XY} from "../types.js" */

import { cased, spotOf } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { shiftOf } from "../side_by_side.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, choice, setting } from "../ui/controls.js";
import { CROSSINGS } from "./border.js";
import { hover } from "./brush.js";

const held = own("link", {
  /** @type {Crossing} */
  crossing: "open",
  /** The first end: its region, and the point on that region's own panel. @type {End | null} */
  from: null,
});

/** @typedef {{id: string, at: XY}} End */

/** @param {XY} at @returns {End | null} */
function endAt(at) {
  const region = regionAt(at);
  return region ? { id: region.id, at: [at[0] - shiftOf(state.scene, region.panel), at[1]] } : null;
}

/** @param {End | null} from @param {End | null} to */
function join(from, to) {
  held.from = null;
  const { regions } = state.scene;
  if (!from || !to || from.id === to.id || !(from.id in regions)) return;
  // A stair's marks print where it was drawn.
  const place = regions[from.id].panel === regions[to.id].panel ? {} : { places: [from.at, to.at] };
  act("link", { between: [from.id, to.id], crossing: held.crossing, ...place });
}

/** @type {Tool} */
export const linkTool = {
  name: "Link",
  key: "L",
  icon: "link",
  spansPanels: true,
  hint: () => (held.from ? "Click the region at the other end" : "Drag from one region to another"),
  options: () => [
    choice("Crossing", CROSSINGS, held.crossing, setting(held, "crossing")),
    aside("Black: anyone crosses. Blue: climbers, and anyone going down. Red: nobody."),
    aside(
      "A link makes neighbours of regions that don’t touch: a tunnel, or stairs to another panel.",
    ),
  ],
  cursor(pointer) {
    const region = held.from && state.scene.regions[held.from.id];
    const start = pointer.dragging ? pointer.start : region && spotOf(region);
    return start ? [cased([[start, pointer.at]], "sketch")] : hover(pointer);
  },
  enter: () => Object.assign(held, { from: null }),
  grab: ({ at }) => !held.from && Boolean(regionAt(at)),
  drop: ({ start, at }) => join(endAt(start), endAt(at)),
  click({ at, again }) {
    if (again) return;
    if (held.from) join(held.from, endAt(at));
    else held.from = endAt(at);
  },
  press: (key) => key === "Escape" && held.from && Object.assign(held, { from: null }),
};
