/** @import {Tool, Wall, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, stroke } from "../board/marks.js";
import { covers, nearest } from "../board/pointing.js";
import { act, announce, state } from "../store.js";
import { aside, button, choice } from "../ui/controls.js";
import { magnetOption, sketching } from "./sketch.js";
import { crossedBy } from "./sweep.js";

/** @type {Record<string, string>} */
const HINTS = {
  Door: "Drag along a wall, from doorpost to doorpost",
  Erase: "Click a wall or cover to delete it, or drag across several",
};
let mode = "Wall";
/** @type {XY[]} */
let swept = [];

const sketch = sketching({
  start: "Click along a wall that stops sight · [Shift] keeps it square",
  finish: (path) =>
    mode === "Door" ? act("door", { start: path[0], end: path.at(-1) }) : act("wall", { path }),
});

/** @param {XY} at @param {boolean} dragging @returns {Wall[]} */
function pointedAt(at, dragging) {
  const walls = Object.values(state.scene.walls);
  if (dragging) return crossedBy(swept, walls);
  const wall = nearest(at, walls, { vertices: false })?.part ?? walls.find((w) => covers(w, at));
  return wall ? [wall] : [];
}

/** @type {Required<Pick<Tool, "grab" | "move" | "drop" | "click">>} */
const eraser = {
  grab({ at }) {
    swept = [at];
    return true;
  },
  move({ at, dragging }) {
    if (dragging) swept.push(at);
    const lines = pointedAt(at, dragging).flatMap((wall) => wall.lines);
    show("pointer", stroke(lines, "halo"), dragging && cased([swept], "sketch"));
  },
  drop({ at, dragging, again }) {
    const names = pointedAt(at, dragging).map(({ id }) => id);
    show("pointer");
    if (names.length && !again) act("erase_walls", { names });
  },
  click: (pointer) => eraser.drop(pointer),
};

function inHand() {
  return mode === "Erase" ? eraser : sketch;
}

/** @type {Tool} */
export const wallTool = {
  name: "Wall",
  key: "W",
  icon: "wall",
  suits: (scene) => !scene.hex,
  ...sketch,
  grab: (pointer) => inHand().grab(pointer),
  move: (pointer) => inHand().move(pointer),
  drop: (pointer) => inHand().drop(pointer),
  click: (pointer) => inHand().click(pointer),
  hint: () => HINTS[mode] ?? sketch.hint(),
  options: () => [
    choice(
      "Draw",
      ["Wall", "Door", "Erase"].map((name) => [name, name]),
      mode,
      (value) => {
        mode = value;
        sketch.leave();
        announce("tool");
      },
    ),
    aside("Walls stop sight when you derive. They are printed only as the borders they turn red."),
    mode === "Wall" && magnetOption(),
    Boolean(state.scene.picture) &&
      button("Read walls from the picture", () => act("trace_walls"), { icon: "trace" }),
  ],
};
