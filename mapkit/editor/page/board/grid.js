/** The grid of a board that is drawn from nothing, and the axis of a symmetric one. */
/** @import {Symmetry, XY} from "../types.js" */

import { memo } from "../render.js";
import { own, state } from "../state.js";
import { toggle } from "../ui/controls.js";
import { cased, dots, stroke } from "./marks.js";

/** Picture pixels. */
export const GRID = 20;

const grid = own("grid", { isOn: true });

/** A page with no picture has one. */
export function hasGrid() {
  const { picture, hex, isPage } = state.scene;
  return isPage && !picture && !hex;
}

export function toggleGrid() {
  grid.isOn = !grid.isOn;
}

export function gridOption() {
  return hasGrid() && toggle("Snap to the grid", grid.isOn, toggleGrid, "G");
}

/** The nearest crossing of the grid, or null if there is none to snap to. @param {XY} at @returns {XY | null} */
export function onGrid([x, y]) {
  return hasGrid() && grid.isOn ? [Math.round(x / GRID) * GRID, Math.round(y / GRID) * GRID] : null;
}

/** For the tools that snap to it. */
export function drawGrid() {
  if (!onGrid([0, 0])) return [];
  return memo("grid", [state.scene.size], () => gridLines(state.scene.size));
}

/** @param {XY} size */
function gridLines([width, height]) {
  const lines = (/** @type {number} */ every) => {
    const stops = (/** @type {number} */ side) =>
      Array.from({ length: Math.min(side / every, 500) + 1 }, (_, n) => n * every);
    const down = stops(width).map((x) => [
      [x, 0],
      [x, height],
    ]);
    const across = stops(height).map((y) => [
      [0, y],
      [width, y],
    ]);
    return /** @type {XY[][]} */ ([...down, ...across]);
  };
  return [stroke(lines(GRID), "grid"), stroke(lines(5 * GRID), "grid strong")];
}

/** A mirror's line from one side of the board to the other. A half turn has none. @param {Symmetry | null} symmetry @returns {XY[][]} */
export function axisLines(symmetry) {
  if (!symmetry?.mirror) return [];
  const [x, y, u, v] = symmetry.mirror;
  const [width, height] = state.scene.size;
  const shares = [
    [x, u, width],
    [y, v, height],
  ].map(([from, to, side]) =>
    [-from / (to - from), (side - from) / (to - from)].sort((a, b) => a - b),
  );
  const finite = shares.filter((two) => two.every(Number.isFinite));
  const ends = [Math.max(...finite.map(([a]) => a)), Math.min(...finite.map(([, b]) => b))];
  return [ends.map((share) => [x + (u - x) * share, y + (v - y) * share])];
}

/** @param {Symmetry | null} symmetry */
export function drawAxis(symmetry) {
  if (!symmetry) return [];
  return [symmetry.turn ? dots([symmetry.turn], "pivot") : cased(axisLines(symmetry), "axis")];
}
