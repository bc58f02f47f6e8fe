/** @import {Tool, XY} from "../types.js" */

import { cased } from "../board/marks.js";
import { distance } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { call } from "../server.js";
import { own } from "../state.js";
import { act, selectedRegions } from "../store.js";
import { setting, toggle } from "../ui/controls.js";
import { magnetOption, sketching } from "./sketch.js";

/** Screen pixels. Less of a stroke than this, left over from a cut, is only overshoot. */
const OVERSHOOT = 30;

const knife = own("knife", {
  onlySelected: false,
  /** Strokes that have cut nothing yet. A region round an island stays whole until its second. @type {XY[][]} */
  unfinished: [],
});

/**
 * What still waits after a cut: what the stroke crossed without parting, and the rest of earlier ones.
 * @param {XY[]} latest @param {string[]} only @returns {Promise<XY[][]>}
 */
async function leftOver(latest, only) {
  const { unfinished } = knife;
  const body = { strokes: [...unfinished, latest], only };
  /** @type {{parts: {path: XY[], crosses: boolean}[][]}} */
  const { parts } = await call("ask/uncut", { body }).catch(() => ({ parts: [] }));
  const isLong = (/** @type {XY[]} */ path) =>
    path.slice(1).reduce((sum, end, i) => sum + distance(path[i], end), 0) > pixels(OVERSHOOT);
  return parts.flatMap((pieces, index) =>
    pieces
      .filter(({ path, crosses }) => crosses || (index < unfinished.length && isLong(path)))
      .map(({ path }) => path),
  );
}

const sketch = sketching({
  start:
    "Drag or click a path from one side of a region to the other · a closed loop cuts an island",
  guides: () => knife.unfinished,
  async finish(path) {
    const { onlySelected, unfinished } = knife;
    const only = onlySelected ? selectedRegions().map((region) => region.id) : [];
    const made = await act("cut", { path, unfinished, only, wait: true });
    if (!made) return;
    knife.unfinished = made.length
      ? await leftOver(path, only.length ? [...only, ...made] : [])
      : [...unfinished, path];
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
      toggle("Cut only what is selected", knife.onlySelected, setting(knife, "onlySelected")),
  ],
  ...sketch,
  hint: () =>
    knife.unfinished.length
      ? "A dashed stroke waits for another to complete its cut · [Esc] drops it"
      : sketch.hint(),
  draw: () => ({ counters: knife.unfinished.map((path) => cased([path], "unfinished")) }),
  enter: () => Object.assign(knife, { unfinished: [] }),
  press: (key) => sketch.press(key) || dropUnfinished(key),
};

/** @param {string} key */
function dropUnfinished(key) {
  if (!knife.unfinished.length || (key !== "Escape" && key !== "Backspace")) return false;
  knife.unfinished = key === "Escape" ? [] : knife.unfinished.slice(0, -1);
  return true;
}
