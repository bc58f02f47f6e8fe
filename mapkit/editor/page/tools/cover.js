/** Rocks and buildings, each in one gesture: a loop round it, or a brush stroke over it. */
/** @import {Tool, Wall, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, pill, pinned, stroke } from "../board/marks.js";
import { pixels } from "../board/viewport.js";
import { act, announce, state } from "../store.js";
import { aside, choice, row } from "../ui/controls.js";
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
const chosen = { levels: /** @type {number | null} */ (1), brush: 28 };
/** @type {XY[]} */
let path = [];

/** @param {Partial<typeof chosen>} keys */
function set(keys) {
  Object.assign(chosen, keys);
  announce("tool");
}

async function finish() {
  const drawn = path.length > 1 ? smoothed(path, pixels(2)) : path;
  await act("cover", { path: drawn, brush: pixels(chosen.brush), levels: chosen.levels });
  show("pointer");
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
    row(
      "Levels high",
      choice("Levels high", HEIGHTS, chosen.levels, (levels) => set({ levels })),
    ),
    row(
      "Brush",
      choice("Brush", BRUSHES, chosen.brush, (brush) => set({ brush })),
    ),
    aside(
      chosen.levels
        ? "It hides what is behind it, but one can see over it from high enough."
        : "Nobody sees over it, and places do not grow into it.",
    ),
    aside("Cover itself is not printed. Once you Derive, the zones show what it hides."),
    state.scene.camera && aside("On a still, loop only the ground that it stands on."),
  ],
  refresh() {
    const covers = Object.values(state.scene.walls).filter(({ solid, traced }) => solid && !traced);
    show("counters", ...covers.map(topLabel));
  },
  grab({ at }) {
    path = [at];
    return true;
  },
  move({ at, dragging }) {
    if (dragging) path.push(at);
    const tip = { cx: at[0], cy: at[1], r: pixels(chosen.brush / 2), class: "cover-brush" };
    const line = dragging && [stroke([path], "draft"), cased([path], "sketch")];
    show("pointer", ...(line || []), svg("circle", tip));
  },
  drop: finish,
  click({ again }) {
    if (!again) finish();
  },
  press(key) {
    if (!["1", "2", "3"].includes(key)) return false;
    set({ levels: Number(key) });
    return true;
  },
};
