/** @import {Crossing, Pointer, Region, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, spotOf } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { act, announce, state } from "../store.js";
import { aside, choice } from "../ui/controls.js";
import { CROSSINGS } from "./border.js";
import { hover } from "./brush.js";

/** @type {Crossing} */
let crossing = "open";
/** @type {Region | undefined} */
let from;
/** @type {Region | undefined} */
let pressed;
/** Where the link began, on its own panel: a stair's marks print there. @type {XY} */
let start = [0, 0];

/** @param {Region | undefined} region */
function begin(region) {
  from = region;
  show("pointer");
  announce("tool");
}

/** @param {Pointer} pointer */
function arrive({ at }) {
  const to = regionAt(at);
  if (from && to && from.id !== to.id) {
    const place = from.panel === to.panel ? {} : { at: start };
    act("link", { between: [from.id, to.id], crossing, ...place });
  }
  start = at;
  begin(from ? undefined : to);
}

/** @type {Tool} */
export const linkTool = {
  name: "Link",
  key: "L",
  icon: "link",
  spansPanels: true,
  hint: () => (from ? "Click the region at the other end" : "Drag from one region to another"),
  options: () => [
    choice("Crossing", CROSSINGS, crossing, (value) => {
      crossing = value;
      announce("tool");
    }),
    aside("Black: anyone crosses. Blue: climbers, and anyone going down. Red: nobody."),
    aside("A link makes neighbours of regions that don’t touch: a tunnel, or hidden stairs."),
  ],
  enter: () => begin(undefined),
  grab({ at }) {
    pressed = regionAt(at);
    if (!from) start = at;
    return !from && Boolean(pressed);
  },
  move(pointer) {
    if (pointer.dragging) from = pressed;
    if (from)
      show(
        "pointer",
        cased([[spotOf(state.scene.regions[from.id] ?? from), pointer.at]], "sketch"),
      );
    else hover(pointer);
  },
  drop: arrive,
  click: (pointer) => pointer.again || arrive(pointer),
  press(key) {
    const drops = key === "Escape" && Boolean(from);
    if (drops) begin(undefined);
    return drops;
  },
};
