/** The sight curve as a chart. Pointing at a step of it outlines those regions on the board. */

import { html, svg } from "../ui/dom.js";
import { teamName } from "./parts.js";
import { pointsAt } from "./picture.js";

/**
 * @typedef {object} Curve
 * @property {string} from_
 * @property {string} to
 * @property {string} fit
 * @property {boolean} is_bell
 * @property {string[]} faults
 * @property {{position: number, sees: number, bell: number}[]} points
 * @property {Record<string, number>} positions
 */

const [WIDTH, LEFT, EDGE] = [276, 24, 7];

/** @param {Curve} curve @param {number} height */
export function curveChart({ from_, to, points, positions }, height) {
  const most = Math.ceil(Math.max(1, ...points.flatMap(({ sees, bell }) => [sees, bell])));
  const x = (/** @type {number} */ position) => LEFT + position * (WIDTH - LEFT - EDGE);
  const y = (/** @type {number} */ sees) =>
    EDGE + (1 - Math.max(0, sees) / most) * (height - 2 * EDGE);
  const line = (/** @type {"sees" | "bell"} */ key) =>
    points.map((point) => `${x(point.position)},${y(point[key])}`).join(" ");
  const half = 0.5 / (points.length - 1);
  const steps = points.map(({ position, sees }) => {
    const near = Object.keys(positions).filter((id) => Math.abs(positions[id] - position) <= half);
    const [left, right] = [x(position - half), x(position + half)];
    return svg(
      "g",
      { class: "station", ...pointsAt(near) },
      svg("title", {}, `Sees ${sees} on average`),
      svg("rect", { x: left, width: right - left, height }),
      svg("circle", { cx: x(position), cy: y(sees), r: 3 }),
    );
  });
  const label = `Regions seen at each step: ${points.map(({ sees }) => sees).join(", ")}`;
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label },
    ...[0, most].flatMap((tick) => [
      svg("path", { class: "grid", d: `M${x(0)} ${y(tick)}H${x(1)}` }),
      svg("text", { x: LEFT - 7, y: y(tick) }, tick),
    ]),
    svg("polygon", { points: `${x(0)},${y(0)} ${line("sees")} ${x(1)},${y(0)}` }),
    svg("polyline", { class: "bell", points: line("bell") }),
    svg("polyline", { points: line("sees") }),
    ...steps,
  );
  return html(
    "figure",
    { class: "curve" },
    chart,
    html("div", { class: "ends" }, teamName(from_), teamName(to)),
  );
}
