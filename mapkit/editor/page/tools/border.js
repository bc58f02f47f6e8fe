/** @import {Border, Crossing, Tool} from "../types.js" */

import { stroke } from "../board/marks.js";
import { borderAt } from "../board/pointing.js";
import { own } from "../state.js";
import { act } from "../store.js";
import { aside, choice, setting } from "../ui/controls.js";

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
const chosen = own("border", { mode: "Class" });

/** @type {Tool} */
export const borderTool = {
  name: "Border",
  key: "B",
  icon: "border",
  hint: () =>
    chosen.mode === "Class"
      ? "Click a border to cycle it through black, blue and red"
      : `Click a border to switch “${chosen.mode.toLowerCase()}” on or off`,
  options: () => [
    choice(
      "A click sets",
      Object.keys(MODES).map((name) => [name, name]),
      chosen.mode,
      setting(chosen, "mode"),
    ),
    aside(MODES[chosen.mode][1]),
  ],
  cursor: ({ at }) => [stroke(borderAt(at)?.lines ?? [], "halo")],
  click({ at }) {
    const border = borderAt(at);
    if (border) act("border", { between: border.between, ...MODES[chosen.mode][0](border) });
  },
};
