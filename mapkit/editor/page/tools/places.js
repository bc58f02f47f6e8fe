/** Growing regions from places: a click in each, or a stroke along a long one. */
/** @import {Tool, XY} from "../types.js" */

import { caption } from "../board/labels.js";
import { layers, show } from "../board/layers.js";
import { cased, dots } from "../board/marks.js";
import { distance, nearest } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { asker } from "../server.js";
import { act, select, selectedRegions, state } from "../store.js";
import { aside } from "../ui/controls.js";
import { smoothed } from "./sketch.js";

/** Screen pixels. A shorter stroke was meant as a click. */
const SHORTEST = 12;

/** @typedef {{id: string, lines: XY[][]}} Place */
/** @type {Place[]} */
let places = [];
/** The stroke under way, and the place that it drags. @type {{path: XY[], place?: Place}} */
let held = { path: [] };

const ask = asker("places", (/** @type {{places: [string, XY[]][]}} */ answer) => {
  places = answer.places.map(([id, path]) => ({ id, lines: [path] }));
  const paths = places.flatMap(({ lines }) => lines);
  const points = paths.filter((path) => path.length === 1).flat();
  const strokes = paths.filter((path) => path.length > 1);
  show("counters", cased(strokes, "place"), dots(points, "place"), ...places.map(captionOf));
  layers.labels.classList.add("captioned");
  layers.counters.setAttribute("aria-busy", "false");
});

/** A dot would cover its region's label, so the name goes with the dot. @param {Place} place */
function captionOf({ id, lines: [path] }) {
  const region = state.scene.regions[id];
  return region && caption(region, path[Math.floor(path.length / 2)]);
}

/** @param {XY} at */
function placeAt(at) {
  return nearest(at, places)?.part;
}

/** @param {Place} place @returns {XY[]} */
function dragged({ lines }) {
  const [from, to] = [held.path[0], held.path[held.path.length - 1]];
  return lines[0].map(([x, y]) => [x + to[0] - from[0], y + to[1] - from[1]]);
}

/** @param {XY[]} path */
async function add(path) {
  const added = await act("place", { path });
  if (added) select(added);
}

/** @type {Tool} */
export const placesTool = {
  name: "Places",
  key: "Q",
  icon: "places",
  suits: (scene) => !scene.hex && Boolean(scene.picture),
  hint: () =>
    selectedRegions().length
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
  refresh() {
    layers.counters.setAttribute("aria-busy", "true");
    ask({});
  },
  leave() {
    ask(null);
    places = [];
    show("counters");
    layers.labels.classList.remove("captioned");
    layers.counters.setAttribute("aria-busy", "false");
  },
  grab({ at }) {
    held = { path: [at], place: placeAt(at) };
    return true;
  },
  move({ at, dragging }) {
    if (dragging) held.path.push(at);
    const place = dragging ? held.place : placeAt(at);
    const path = place && (dragging ? dragged(place) : place.lines[0]);
    if (path) show("pointer", cased([path], "place held"));
    else show("pointer", dragging && cased([held.path], "place"));
  },
  async drop() {
    const { path, place } = held;
    const isClick = path.every((point) => distance(point, path[0]) < pixels(SHORTEST));
    if (place) await act("move_place", { region: place.id, path: dragged(place) });
    else await add(isClick ? [path[0]] : smoothed(path, pixels(3)));
    show("pointer");
  },
  click({ at, again }) {
    if (held.place) select([held.place.id]);
    else if (!again) add([at]);
  },
  press(key) {
    const [region, ...others] = selectedRegions();
    if (!region || others.length || key !== "Delete") return false;
    act("remove_place", { region: region.id });
    return true;
  },
};
