/**
 * A board's panels in a row. The one in hand stays at its own coordinates and the others move
 * aside, so a tool draws on it as on any picture, and can still point at every region.
 */
/** @import {Box, Panel, Scene, XY} from "./types.js" */

import { own } from "./state.js";

/** Of the widest panel. */
const GAP = 0.06;
/** Each part's latest copy, and how far that is moved. @type {WeakMap<object, [number, any]>} */
const moved = own("moved parts", new WeakMap());

/**
 * @param {Scene} whole As the server gave it. @param {string | null} wanted
 * @returns {Scene} Its picture, size, heightmap and camera are those of the panel in hand.
 */
export function sideBySide(whole, wanted) {
  if (!whole.panels.length) return whole;
  const held =
    whole.panels.find(({ id }) => id === wanted) ?? /** @type {Panel} */ (panelOf(whole, null));
  const gap = GAP * Math.max(...whole.panels.map(({ size }) => size[0]));
  const starts = [0];
  for (const { size } of whole.panels)
    starts.push(Math.ceil(starts[starts.length - 1] + size[0] + gap));
  const origin = starts[whole.panels.indexOf(held)];
  const panels = whole.panels.map((panel, index) => ({ ...panel, x: starts[index] - origin }));
  const shifts = new Map(panels.map(({ id, x }) => [id, x]));
  const place = (/** @type {Record<string, any>} */ parts) => {
    const placed = Object.create(null);
    for (const id in parts) {
      const { panel } = whole.regions[parts[id].between?.[0]] ?? parts[id];
      placed[id] = shifted(parts[id], shifts.get(panel) ?? 0);
    }
    return placed;
  };
  const { id, size, picture, turn, heightmap, camera, cameraBox } = held;
  return {
    ...{ ...whole, panel: id, panels, size, picture, turn, heightmap, camera, cameraBox },
    regions: place(whole.regions),
    borders: place(whole.borders),
    walls: place(whole.walls),
    pits: place(whole.pits),
  };
}

/** A part that has not moved since stays the same object. @param {any} part @param {number} dx */
function shifted(part, dx) {
  const known = moved.get(part);
  if (!dx || known?.[0] === dx) return dx ? known?.[1] : part;
  const copy = { ...part, lines: shiftLines(part.lines, dx) };
  if (part.bounds) copy.bounds = shiftBox(part.bounds, dx);
  for (const key of ["spot", "label", "inset"]) copy[key] &&= [part[key][0] + dx, part[key][1]];
  moved.set(part, [dx, copy]);
  return copy;
}

/** @param {XY[][]} lines @param {number} dx @returns {XY[][]} */
export function shiftLines(lines, dx) {
  return lines.map((line) => line.map(([x, y]) => [x + dx, y]));
}

/** @param {Box} box @param {number} dx @returns {Box} */
function shiftBox([left, top, right, bottom], dx) {
  return [left + dx, top, right + dx, bottom];
}

/** @param {Scene} scene @param {string | null | undefined} id @returns {Panel | undefined} */
export function panelOf(scene, id) {
  return scene.panels.find((panel) => panel.id === id);
}

/** How far aside a panel is. @param {Scene} scene @param {string | null | undefined} id */
export function shiftOf(scene, id) {
  return panelOf(scene, id)?.x ?? 0;
}

/** The box round every panel. @param {Scene} scene @returns {Box} */
export function boxOfAll({ panels, size }) {
  const last = panels.at(-1);
  if (!last) return [0, 0, ...size];
  return [panels[0].x, 0, last.x + last.size[0], Math.max(...panels.map((one) => one.size[1]))];
}

/**
 * The outlines of a region on another storey, where it lies over or under the one in hand.
 * @param {Scene} scene @param {import("./types.js").Region} region @returns {XY[][]}
 */
export function ghostOf(scene, region) {
  const [home, held] = [panelOf(scene, region.panel), panelOf(scene, scene.panel)];
  const inLine = home && held && home !== held && home.storey !== null && held.storey !== null;
  return inLine ? shiftLines(region.lines, -home.x) : [];
}
