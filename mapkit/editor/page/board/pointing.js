/** What is under the pointer, and what it snaps to. The server works out all other geometry. */
/** @import {Link, Pointer, Region, Shape, XY} from "../types.js" */

import { shiftLines, shiftOf } from "../side_by_side.js";
import { state } from "../state.js";
import { axisLines, onGrid } from "./grid.js";
import { ringsOf, spotOf } from "./marks.js";
import { pixels } from "./viewport.js";

/** Screen pixels within which the pointer is on something. */
export const REACH = 8;

/** The way that each arrow key points. @type {Record<string, XY>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {XY} a @param {XY} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The nearest point of the edge from a to b. @param {XY} at @param {XY} a @param {XY} b @returns {XY} */
export function footOn(at, a, b) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = ((at[0] - a[0]) * dx + (at[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
  const along = Math.max(0, Math.min(share, 1));
  return [a[0] + dx * along, a[1] + dy * along];
}

/** The regions at a point: roofs first, then the smallest. @param {XY} at */
export function regionsAt(at) {
  const found = Object.values(state.scene.regions).filter((region) => covers(region, at));
  return found.sort((a, b) => b.over.length - a.over.length || a.area - b.area);
}

/** @param {XY} at @returns {Region | undefined} */
export function regionAt(at) {
  return regionsAt(at)[0];
}

/** Whether a point is inside an odd number of a shape's rings. @param {Shape} shape @param {XY} at */
export function covers(shape, [x, y]) {
  const [left, top, right, bottom] = shape.bounds;
  const isFar = x < left || x > right || y < top || y > bottom;
  if (isFar && !("inset" in shape && shape.inset)) return false;
  let inside = false;
  for (const ring of shape.solid ? ringsOf(shape) : []) {
    for (let i = 1; i < ring.length; i++) {
      const [a, b] = [ring[i - 1], ring[i]];
      if (a[1] > y === b[1] > y) continue;
      if (x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) inside = !inside;
    }
  }
  return inside;
}

/**
 * The nearest point within reach on the lines of some parts. A vertex wins over an edge.
 * @template {{lines: XY[][]}} Part
 * @param {XY} at @param {Part[]} parts @param {{vertices?: boolean}} [how]
 * @returns {{at: XY, part: Part, vertex: boolean} | null}
 */
export function nearest(at, parts, { vertices = true } = {}) {
  const reach = pixels(REACH);
  let [best, least] = [
    /** @type {{at: XY, part: Part, vertex: boolean} | null} */ (null),
    Infinity,
  ];
  for (const part of parts) {
    for (const line of part.lines) {
      for (let i = 0; i < line.length; i++) {
        const foot = footOn(at, line[Math.max(i - 1, 0)], line[i]);
        if (distance(at, foot) > reach) continue;
        const vertex = vertices && distance(at, line[i]) <= reach;
        const score = vertex ? distance(at, line[i]) : reach + distance(at, foot);
        if (score < least) [best, least] = [{ at: vertex ? line[i] : foot, part, vertex }, score];
      }
    }
  }
  return best;
}

/** @param {XY} at */
export function borderAt(at) {
  return nearest(at, Object.values(state.scene.borders), { vertices: false })?.part;
}

/** All that a drawn point may snap to. @returns {Shape[]} */
export function outlines() {
  const { regions, pits, walls } = state.scene;
  return [...Object.values(regions), ...Object.values(pits), ...Object.values(walls)];
}

/** Where a point lands. Alt lets it land anywhere. @param {Pick<Pointer, "at" | "alt">} pointer @param {{lines: XY[][]}[]} shapes */
export function snapped({ at, alt }, shapes) {
  const hit = alt ? null : nearest(at, [...shapes, { lines: axisLines(state.scene.symmetry) }]);
  const free = /** @type {XY} */ (at.map((side) => Math.round(side * 10) / 10));
  const crossing = alt ? null : onGrid(at);
  // On an edge that runs along the grid, its crossings are what is meant.
  if (crossing && !hit?.vertex && (!hit || isOnLines(crossing, hit.part.lines)))
    return { at: crossing, kind: hit ? "on-edge" : "free" };
  return { at: hit?.at ?? free, kind: hit ? (hit.vertex ? "on-vertex" : "on-edge") : "free" };
}

/** @param {XY} at @param {XY[][]} lines */
function isOnLines(at, lines) {
  const isOn = (/** @type {XY} */ end, /** @type {number} */ i, /** @type {XY[]} */ line) =>
    i > 0 && distance(at, footOn(at, line[i - 1], end)) < 0.01;
  return lines.some((line) => line.some(isOn));
}

/** Where a link between two panels leaves each. Other links have no such ends. @param {Link} link @returns {XY[]} */
export function stairEnds({ between, places }) {
  const { scene } = state;
  const ends = between.map((id) => scene.regions[id]);
  if (ends[0].panel === ends[1].panel) return [];
  return ends.map((region, end) => {
    const [at, [x, y]] = [places[end], spotOf(region)];
    return at ? [at[0] + shiftOf(scene, region.panel), at[1]] : [x, y + 0.7 * region.room];
  });
}

/** An arc between two regions, which stops short of their labels. @param {Link} link @returns {XY[]} */
export function linkLine(link) {
  const ends = link.between.map((id) => state.scene.regions[id]);
  if (link.under) return shiftLines([link.under], shiftOf(state.scene, ends[0].panel))[0];
  const stairs = stairEnds(link);
  const [[ax, ay], [bx, by]] = stairs.length ? stairs : ends.map(spotOf);
  const length = Math.hypot(bx - ax, by - ay) || 1;
  const [first, last] = ends.map(({ room }) =>
    stairs.length ? 0 : Math.min((0.75 * room) / length, 0.35),
  );
  return Array.from({ length: 17 }, (_, step) => {
    const along = first + ((1 - first - last) * step) / 16;
    const out = (stairs.length ? 0.15 : 0.5) * along * (1 - along);
    return [ax + (bx - ax) * along + (by - ay) * out, ay + (by - ay) * along - (bx - ax) * out];
  });
}
