/** @import {Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased } from "../board/marks.js";
import { distance, nearest } from "../board/pointing.js";
import { act, announce, selectedRegions, state } from "../store.js";
import { toggle } from "../ui/controls.js";
import { magnetOption, sketching } from "./sketch.js";

let onlySelected = false;
/** Strokes that have cut nothing yet. A region round an island stays whole until its second. @type {XY[][]} */
let unfinished = [];

/** @param {XY[][]} strokes */
function keep(strokes) {
  unfinished = strokes;
  show("counters", ...strokes.map((path) => cased([path], "unfinished")));
  announce("tool");
}

/** Whether a stroke has become a border: some of it lies on one. @param {XY[]} path */
function hasCut(path) {
  const borders = Object.values(state.scene.borders);
  return path.slice(1).some(([x, y], leg) =>
    [0.25, 0.5, 0.75].some((share) => {
      /** @type {XY} */
      const at = [x + (path[leg][0] - x) * share, y + (path[leg][1] - y) * share];
      const hit = nearest(at, borders, { vertices: false });
      return hit && distance(at, hit.at) < 0.05;
    }),
  );
}

const sketch = sketching({
  start:
    "Drag or click a path from one side of a region to the other · a closed loop cuts an island",
  guides: () => unfinished,
  async finish(path) {
    const only = onlySelected ? selectedRegions().map((region) => region.id) : [];
    const made = await act("cut", { path, unfinished, only });
    if (made) keep(unfinished.filter((stroke) => !hasCut(stroke)));
    else if (path.length > 1) keep([...unfinished, path]);
  },
});

/** @type {Tool} */
export const knifeTool = {
  name: "Knife",
  key: "K",
  icon: "knife",
  suits: (scene) => !scene.hex,
  options: () => [
    magnetOption(),
    selectedRegions().length > 0 &&
      toggle("Cut only what is selected", onlySelected, (on) => {
        onlySelected = on;
        announce("tool");
      }),
  ],
  ...sketch,
  hint: () =>
    unfinished.length
      ? "A dashed stroke waits for another to complete its cut · [Esc] drops it"
      : sketch.hint(),
  enter: () => keep([]),
  press(key) {
    if (sketch.press(key)) return true;
    const drops = key === "Escape" && unfinished.length > 0;
    if (drops) keep([]);
    return drops;
  },
};
