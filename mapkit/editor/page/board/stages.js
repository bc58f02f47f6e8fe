/** The stages on the board: each road with its direction, each point, and the doors. */
/** @import {Stage, XY} from "../types.js" */

import { state } from "../state.js";
import { svg } from "../ui/dom.js";
import { badge, cased, pinned, ringsOf, spotOf } from "./marks.js";
import { distance, linkLine } from "./pointing.js";

const ARROW = "M-6 -7 7 0-6 7-3 0z";

/** The borders and links, any of which can be a door. */
export function ways() {
  const { borders, links } = state.scene;
  const tunnels = Object.values(links).map((link) => ({ ...link, lines: [linkLine(link)] }));
  return [...Object.values(borders), ...tunnels];
}

/** @param {ReturnType<typeof ways>} all @param {string[]} two */
export function waysBetween(all, two) {
  return all.filter(({ between }) => between.every((id) => two.includes(id)));
}

/** Halfway along the longest of some lines. @param {XY[][]} lines @returns {XY} */
function middleOf(lines) {
  const lengths = (/** @type {XY[]} */ line) => line.slice(1).map((p, n) => distance(line[n], p));
  const total = (/** @type {XY[]} */ line) => lengths(line).reduce((a, b) => a + b, 0);
  const line = lines.reduce((a, b) => (total(b) > total(a) ? b : a));
  let left = total(line) / 2;
  for (const [n, length] of lengths(line).entries()) {
    if (left <= length && length) {
      const [x, y] = line[n].map(
        (from, axis) => from + ((line[n + 1][axis] - from) * left) / length,
      );
      return [x, y];
    }
    left -= length;
  }
  return line[0];
}

/** @param {Stage} stage @param {number} index @param {ReturnType<typeof ways>} all */
function drawStage({ route, opens }, index, all) {
  const regions = route.flatMap((id) => state.scene.regions[id] ?? []);
  const steps = regions.slice(1).map((to, n) => {
    const [a, b] = [spotOf(regions[n]), spotOf(to)];
    const [way] = waysBetween(all, [regions[n].id, to.id]).filter(({ lines }) => lines.length);
    const at = middleOf(way?.lines ?? [[a, b]]);
    const turn = (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;
    const arrow = svg("path", { d: ARROW, transform: `rotate(${turn})` });
    return { line: [a, at, b], arrow: pinned(at, to.room / 12, "arrow", arrow) };
  });
  const doors = opens.flatMap((two) => waysBetween(all, two)).filter(({ lines }) => lines.length);
  const lines = steps.map(({ line }) => line);
  return svg(
    "g",
    { class: "stage", "data-stage": index + 1, "--stage": index + 1 },
    cased(regions.slice(-1).flatMap(ringsOf), "goal"),
    cased(lines, "road"),
    ...steps.map(({ arrow }) => arrow),
    ...doors.map((door) => pinned(middleOf(door.lines), 1e6, "door", badge("lock"))),
  );
}

export function drawStages() {
  const stages = state.scene.mode?.stages ?? [];
  const all = stages.length ? ways() : [];
  return stages.map((stage, index) => drawStage(stage, index, all));
}
