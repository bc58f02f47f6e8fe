/** Which lines a drag has crossed. */
/** @import {XY} from "../types.js" */

/**
 * @template {{lines: XY[][]}} Part
 * @param {XY[]} path @param {Part[]} parts
 */
export function crossedBy(path, parts) {
  const steps = legsOf(path);
  const isCrossed = (/** @type {XY[]} */ leg) =>
    steps.some((step) => straddles(step, leg) && straddles(leg, step));
  return parts.filter(({ lines }) => lines.flatMap(legsOf).some(isCrossed));
}

/** @param {XY[]} line */
function legsOf(line) {
  return line.slice(1).map((end, i) => [line[i], end]);
}

/** Whether a leg's ends lie on the two sides of another's line. @param {XY[]} leg @param {XY[]} other */
function straddles(leg, [[ax, ay], [bx, by]]) {
  const [first, last] = leg.map(([x, y]) => (bx - ax) * (y - ay) > (by - ay) * (x - ax));
  return first !== last;
}
