/** @import {Border, Crossing, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { stroke } from "../board/marks.js";
import { nearest } from "../board/pointing.js";
import { act, announce, state } from "../store.js";
import { aside, choice } from "../ui/controls.js";

/** @type {[Crossing, string][]} */
export const CROSSINGS = [
  ["open", "Black"],
  ["climb", "Blue"],
  ["blocked", "Red"],
];

/** What a click does, and what that means. @type {Record<string, [(border: Border) => object, string]>} */
const MODES = {
  Class: [
    () => ({ crossing: "next" }),
    "Black: anyone crosses. Blue: climbers, and anyone going down. Red: nobody.",
  ],
  Opaque: [({ opaque }) => ({ opaque: !opaque }), "An opaque border is also a wall to sight."],
  Apart: [
    ({ apart }) => ({ apart: !apart }),
    "For two places that only seem to touch in the picture, such as a roof and the street far behind it. Nobody crosses.",
  ],
  Lock: [({ locked }) => ({ locked: !locked }), "Deriving leaves a locked border’s class alone."],
};
let mode = "Class";

/** @param {XY} at */
function borderAt(at) {
  return nearest(at, Object.values(state.scene.borders), { vertices: false })?.part;
}

/** @type {Tool} */
export const borderTool = {
  name: "Border",
  key: "B",
  icon: "border",
  hint: () =>
    mode === "Class"
      ? "Click a border to cycle it through black, blue and red"
      : `Click a border to switch “${mode.toLowerCase()}” on or off`,
  options: () => [
    choice(
      "A click sets",
      Object.keys(MODES).map((name) => [name, name]),
      mode,
      (value) => {
        mode = value;
        announce("tool");
      },
    ),
    aside(MODES[mode][1]),
  ],
  move({ at }) {
    const border = borderAt(at);
    show("pointer", border && stroke(border.lines, "halo"));
  },
  click({ at }) {
    const border = borderAt(at);
    if (border) act("border", { between: border.between, ...MODES[mode][0](border) });
  },
};
