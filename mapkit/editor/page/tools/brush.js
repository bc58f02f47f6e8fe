/** Clicking a region, or dragging across several, for all the tools that paint. */
/** @import {Pointer, Region, Tool, XY} from "../types.js" */

import { magnified } from "../board/labels.js";
import { washes } from "../board/light.js";
import { distance, regionAt } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { state } from "../state.js";

/** Show which region a click would take. @param {Pointer} pointer */
export function hover({ at }) {
  const region = regionAt(at);
  return region ? [...washes([region.id], "hover"), magnified(region)] : [];
}

/** A quick hand moves far between events, so the way between them counts too. @param {XY[]} path */
function regionsAlong(path) {
  const points = path.flatMap((to, index) => {
    const from = path[Math.max(index - 1, 0)];
    const steps = Math.ceil(distance(from, to) / pixels(6)) || 1;
    const along = (/** @type {number} */ step) =>
      /** @type {XY} */ (from.map((side, axis) => side + ((to[axis] - side) * step) / steps));
    return Array.from({ length: steps }, (_, step) => along(step + 1));
  });
  return [...new Set(points.flatMap((point) => regionAt(point)?.id ?? []))];
}

/**
 * One stroke is one edit, and so one step of undo.
 * @param {(ids: string[], first: Region) => unknown} paint
 * @returns {Required<Pick<Tool, "grab" | "cursor" | "drop" | "click">>}
 */
export function brushing(paint) {
  /** @param {XY[]} path */
  function paintAlong(path) {
    const ids = regionsAlong(path);
    return ids.length > 0 && paint(ids, state.scene.regions[ids[0]]);
  }

  return {
    grab: ({ at }) => Boolean(regionAt(at)),
    cursor: (pointer) =>
      pointer.dragging ? washes(regionsAlong(pointer.path), "brushed") : hover(pointer),
    drop: ({ path }) => paintAlong(path),
    click: ({ start }) => paintAlong([start]),
  };
}
