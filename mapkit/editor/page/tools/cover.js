/** Rocks and buildings, each in one gesture: a loop round it, or a brush stroke over it. */
/** @import {Tool, Wall, XY} from "../types.js" */

import { cased, pill, pinned, stroke } from "../board/marks.js";
import { pixels } from "../board/viewport.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, choice, row, setting } from "../ui/controls.js";
import { svg } from "../ui/dom.js";
import { smoothed } from "./sketch.js";

/** @type {[number | null, string][]} */
const HEIGHTS = [
  [1, "1"],
  [2, "2"],
  [3, "3"],
  [null, "Endless"],
];
/** Screen pixels. @type {[number, string][]} */
const BRUSHES = [
  [12, "Fine"],
  [28, "Medium"],
  [64, "Wide"],
];
const chosen = own("cover", { levels: /** @type {number | null} */ (1), brush: 28 });

/** @param {XY[]} path */
function addCover(path) {
  return act("cover", { path, brush: pixels(chosen.brush), levels: chosen.levels });
}

/** @param {Wall} cover */
function topLabel({ top, bounds: [left, up, right, down] }) {
  const text = top === null ? "endless" : `top ${Number(top.toFixed(1))}`;
  return pinned([(left + right) / 2, (up + down) / 2], 1e6, "cover-top", pill(text));
}

/** @type {Tool} */
export const coverTool = {
  name: "Cover",
  key: "Shift+W",
  icon: "cover",
  suits: (scene) => !scene.hex,
  hint: () =>
    "Drag a loop round a rock or a building, or brush over it · [1] [2] [3] set its height",
  options: () => [
    row("Levels high", choice("Levels high", HEIGHTS, chosen.levels, setting(chosen, "levels"))),
    row("Brush", choice("Brush", BRUSHES, chosen.brush, setting(chosen, "brush"))),
    aside(
      chosen.levels
        ? "It hides what is behind it, but one can see over it from high enough."
        : "Nobody sees over it, and places do not grow into it.",
    ),
    aside("Once you Derive, the zones show what it hides."),
    state.scene.camera &&
      aside("On a still, loop only the ground that it stands on, even where a roof hides that."),
  ],
  draw() {
    const covers = Object.values(state.scene.walls).filter(({ solid, traced }) => solid && !traced);
    return { counters: covers.map(topLabel) };
  },
  cursor({ at, path, dragging }) {
    const tip = { cx: at[0], cy: at[1], r: pixels(chosen.brush / 2), class: "cover-brush" };
    const line = dragging ? [stroke([path], "draft"), cased([path], "sketch")] : [];
    return [...line, svg("circle", tip)];
  },
  grab: () => true,
  drop: ({ path }) => addCover(smoothed(path, pixels(2))),
  click: ({ start, again }) => !again && addCover([start]),
  press: (key) => ["1", "2", "3"].includes(key) && Object.assign(chosen, { levels: Number(key) }),
};
