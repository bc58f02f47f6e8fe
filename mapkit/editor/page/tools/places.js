/** Growing regions from places: a click in each, or a stroke along a long one. */
/** @import {Pointer, Tool, XY} from "../types.js" */

import { caption } from "../board/labels.js";
import { cased, dots } from "../board/marks.js";
import { distance, nearest } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { answerTo, ask } from "../questions.js";
import { own, state } from "../state.js";
import { act, select, selectedRegions } from "../store.js";
import { aside } from "../ui/controls.js";
import { smoothed } from "./sketch.js";

/** Screen pixels. A shorter stroke was meant as a click. */
const SHORTEST = 12;

/** @typedef {{id: string, lines: XY[][]}} Place */
const held = own("places", {
  /** The place that a press began on. @type {Place | undefined} */
  place: undefined,
  /** The last place was refused, so a name that is typed ahead for it must not run as tool keys. */
  refused: /** @type {"" | "place" | "name"} */ (""),
});

/** @returns {Place[]} */
function places() {
  /** @type {[string, XY[]][]} */
  const found = ask("places").answer?.places ?? [];
  return found.map(([id, path]) => ({ id, lines: [path] }));
}

function draw() {
  const all = places();
  const paths = all.flatMap(({ lines }) => lines);
  const points = paths.filter((path) => path.length === 1).flat();
  const strokes = paths.filter((path) => path.length > 1);
  return {
    counters: [cased(strokes, "place"), dots(points, "place"), ...all.map(captionOf)],
    layers: { labels: { class: "captioned" }, counters: { "aria-busy": !ask("places").fresh } },
  };
}

/** A dot would cover its region's label, so the name goes with the dot. @param {Place} place */
function captionOf({ id, lines: [path] }) {
  const region = state.scene.regions[id];
  return region && caption(region, path[Math.floor(path.length / 2)]);
}

/** @param {XY} at */
function placeAt(at) {
  return nearest(at, places())?.part;
}

/** @param {Place} place @param {Pointer} pointer @returns {XY[]} */
function dragged({ lines }, { start, at }) {
  return lines[0].map(([x, y]) => [x + at[0] - start[0], y + at[1] - start[1]]);
}

/** @param {XY[]} path */
async function add(path) {
  select([]);
  const added = await act("place", { path });
  if (added) select(added);
  else held.refused = "place";
}

/** @type {Tool} */
export const placesTool = {
  name: "Places",
  key: "Q",
  icon: "places",
  suits: (scene) => !scene.hex && Boolean(scene.picture),
  hint: () =>
    held.refused === "name"
      ? "That place was refused, so there is nothing to name · [Esc] or a click goes on"
      : selectedRegions().length
        ? "Click the next place · [Enter] names this one · drag its dot to move it · [Delete] removes it"
        : "Click once in each place that should be a region, or drag along a long one",
  options: () => [
    aside("A region grows from each place, and stops at walls, ledges and the picture’s edges."),
    !state.scene.heightmap &&
      aside("Ground that ledges ring is proposed as elevation 1, with a ramp where they open."),
    !state.scene.heightmap &&
      !Object.keys({ ...state.scene.regions, ...state.scene.walls }).length &&
      aside("If the level is hemmed in by cliffs, first loop them with Cover, as endless."),
  ],
  draw,
  cursor(pointer) {
    const { at, path, dragging } = pointer;
    const place = dragging ? held.place : placeAt(at);
    if (place) return [cased([dragged(place, pointer)], "place held")];
    return [dragging && cased([path], "place")];
  },
  async grab({ at }) {
    held.refused = "";
    await answerTo("places");
    held.place = placeAt(at);
    return true;
  },
  drop(pointer) {
    const [{ path, start }, { place }] = [pointer, held];
    if (place) return act("move_place", { region: place.id, path: dragged(place, pointer) });
    const isClick = path.every((point) => distance(point, start) < pixels(SHORTEST));
    return add(isClick ? [start] : smoothed(path, pixels(3)));
  },
  click: ({ at, again }) => (held.place ? select([held.place.id]) : !again && add([at])),
  enter: () => Object.assign(held, { refused: "" }),
  press(key) {
    const { refused } = held;
    held.refused = "";
    if (refused === "name" || (refused && key === "Enter")) {
      const isOver = refused === "name" && (key === "Enter" || key === "Escape");
      held.refused = isOver ? "" : "name";
      return true;
    }
    return key === "Delete" && selectedRegions().length > 0 && removeSelected();
  },
};

async function removeSelected() {
  for (const { id } of selectedRegions()) await act("remove_place", { region: id });
}
