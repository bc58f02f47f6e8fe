/** Which lines a drag has crossed. */
/** @import {XY} from "../types.js" */

/**
 * @template {{lines: XY[][]}} Part
 * @param {XY[]} path @param {Part[]} parts @param {(crossing: XY) => boolean} [counts]
 */
export function crossedBy(path, parts, counts = () => true) {
  const steps = legsOf(path);
  const isCrossed = (/** @type {XY[]} */ leg) =>
    steps.some(
      (step) => straddles(step, leg) && straddles(leg, step) && counts(meeting(step, leg)),
    );
  return parts.filter(({ lines }) => lines.flatMap(legsOf).some(isCrossed));
}

/** @param {XY[]} line */
function legsOf(line) {
  return line.slice(1).map((end, i) => [line[i], end]);
}

/** Whether a leg's ends lie on the two sides of another's line. @param {XY[]} leg @param {XY[]} other */
function straddles(leg, other) {
  const [first, last] = sidesOf(leg, other);
  return first > 0 !== last > 0;
}

/** Where two legs cross. @param {XY[]} leg @param {XY[]} other @returns {XY} */
function meeting(leg, other) {
  const [[first, last], [[ax, ay], [bx, by]]] = [sidesOf(leg, other), leg];
  const share = first / (first - last);
  return [ax + (bx - ax) * share, ay + (by - ay) * share];
}

/** @param {XY[]} leg @param {XY[]} other */
function sidesOf(leg, [[ax, ay], [bx, by]]) {
  return leg.map(([x, y]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax));
}
