/** @import {Pointer, Tool, Wall, XY} from "../types.js" */

import { cased, stroke } from "../board/marks.js";
import { covers, nearest } from "../board/pointing.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, button, choice } from "../ui/controls.js";
import { magnetOption, sketching } from "./sketch.js";
import { crossedBy } from "./sweep.js";

/** @type {Record<string, string>} */
const HINTS = {
  Door: "Drag along a wall, from doorpost to doorpost · a door lets walkers and sight through",
  Erase: "Click a wall or cover to delete it, or drag across several",
};
const chosen = own("wall", { mode: "Wall" });

const sketch = sketching({
  start: "Click along a wall that stops sight · [Shift] keeps it square",
  finish: (path) =>
    chosen.mode === "Door"
      ? act("door", { start: path[0], end: path.at(-1) })
      : act("wall", { path }),
});

/** What the designer drew lies on top, so a traced wall under cover is out of reach. @param {Pointer} pointer @returns {Wall[]} */
function pointedAt({ at, path, dragging }) {
  const walls = Object.values(state.scene.walls);
  const [drawn, traced] = [false, true].map((kind) => walls.filter((wall) => wall.traced === kind));
  if (!dragging) {
    const under = (/** @type {Wall[]} */ some) =>
      nearest(at, some, { vertices: false })?.part ?? some.findLast((wall) => covers(wall, at));
    return [under(drawn) ?? under(traced) ?? []].flat();
  }
  const crossed = crossedBy(path, drawn);
  const touched = drawn.filter((wall) => crossed.includes(wall) || covers(wall, path[0]));
  const isBare = (/** @type {XY} */ point) => !touched.some((wall) => covers(wall, point));
  return [...touched, ...crossedBy(path, traced, isBare)];
}

/** @param {Pointer} pointer */
function erase(pointer) {
  const names = pointedAt(pointer).map(({ id }) => id);
  if (names.length && !pointer.again) act("delete_walls", { names });
}

/** @type {Required<Pick<Tool, "grab" | "cursor" | "drop" | "click">>} */
const eraser = {
  grab: () => true,
  cursor(pointer) {
    const lines = pointedAt(pointer).flatMap((wall) => wall.lines);
    return [stroke(lines, "halo"), pointer.dragging && cased([pointer.path], "sketch")];
  },
  drop: erase,
  click: erase,
};

function inHand() {
  return chosen.mode === "Erase" ? eraser : sketch;
}

/** @type {Tool} */
export const wallTool = {
  name: "Wall",
  key: "W",
  icon: "wall",
  suits: (scene) => !scene.hex,
  ...sketch,
  grab: (pointer) => inHand().grab(pointer),
  cursor: (pointer) => inHand().cursor(pointer),
  drop: (pointer) => inHand().drop(pointer),
  click: (pointer) => inHand().click(pointer),
  hint: () => HINTS[chosen.mode] ?? sketch.hint(),
  options: () => [
    choice(
      "Draw",
      ["Wall", "Door", "Erase"].map((name) => [name, name]),
      chosen.mode,
      (value) => {
        chosen.mode = value;
        sketch.leave();
      },
    ),
    aside("Walls stop sight when you derive. They are printed only as the borders they turn red."),
    chosen.mode === "Wall" && magnetOption(),
    Boolean(state.scene.picture) &&
      button("Read walls from the picture", () => act("trace_walls"), { icon: "trace" }),
  ],
};
