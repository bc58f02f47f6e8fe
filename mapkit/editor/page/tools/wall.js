/** @import {Tool} from "../types.js" */

import { act, announce } from "../store.js";
import { aside, choice } from "../ui/controls.js";
import { magnetOption, sketching } from "./sketch.js";

let door = false;

const sketch = sketching({
  start: "Click along a wall that stops sight · [Shift] keeps it square",
  finish: (path) =>
    door ? act("door", { start: path[0], end: path.at(-1) }) : act("wall", { path }),
});

/** @type {Tool} */
export const wallTool = {
  name: "Wall",
  key: "W",
  icon: "wall",
  suits: (scene) => !scene.hex,
  ...sketch,
  hint: () => (door ? "Drag along a wall, from doorpost to doorpost" : sketch.hint()),
  options: () => [
    choice(
      "Draw",
      [
        [false, "Wall"],
        [true, "Door"],
      ],
      door,
      (value) => {
        door = value;
        announce("tool");
      },
    ),
    aside("Walls change who sees whom when you derive. They are not printed as borders."),
    !door && magnetOption(),
  ],
};
