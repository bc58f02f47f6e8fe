/** The board from above, as mapkit understands a perspective still. Shown while it has a camera. */
/** @import {XY} from "../types.js" */

import { stroke } from "../board/marks.js";
import { ask } from "../questions.js";
import { memo } from "../render.js";
import { state } from "../state.js";
import { select, titleOf } from "../store.js";
import { aside, sentence } from "../ui/controls.js";
import { html, svg } from "../ui/dom.js";

/** @typedef {{floors: Record<string, XY[][]>, walls: XY[][], pits: XY[][], hidden: XY[][]}} Plan */

export function planCard() {
  if (!state.scene.camera) return [];
  const { answer, trouble } = ask("plan", {}, { lasts: true });
  const from = [answer, state.scene.regions, state.selection.ids];
  const body = answer ? memo("plan", from, () => drawPlan(answer)) : [];
  return [
    html("summary", {}, "From above"),
    html("div", {}, trouble && aside(`${sentence(trouble)}.`), ...body),
  ];
}

/** @param {XY[]} points */
function frameRound(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b));
  const [width, height] = [xs, ys].map((values) => values[values.length - 1] - values[0]);
  const margin = Math.max(width, height) / 40;
  return [xs[0] - margin, ys[0] - margin, width + 2 * margin, height + 2 * margin].join(" ");
}

/** @param {Plan} plan */
function drawPlan(plan) {
  const { regions } = state.scene;
  const floors = Object.entries(plan.floors).filter(([id]) => id in regions);
  if (!floors.length) return [aside("Draw some regions, and they are shown here as on a map.")];
  floors.sort(([a], [b]) => regions[a].elevation - regions[b].elevation);
  const shapes = floors.map(([id, lines]) => {
    const shape = stroke(lines, "floor", {
      "data-region": id,
      "--level": `var(--level-${regions[id].elevation})`,
      onclick: () => select([id]),
    });
    return svg("path", shape.attributes, svg("title", {}, titleOf(regions[id])));
  });
  const { kind, ids } = state.selection;
  const chosen = floors.filter(([id]) => kind === "regions" && ids.includes(id));
  const viewBox = frameRound(floors.flatMap(([, lines]) => lines.flat()));
  const lost = Object.values(regions).filter(
    ({ id, panel }) => (panel ?? "") === state.panel && !(id in plan.floors),
  );
  return [
    svg(
      "svg",
      { viewBox, role: "img", "aria-label": "The board from above" },
      stroke(plan.hidden, "unseen"),
      ...shapes,
      stroke(plan.pits, "hollow"),
      stroke(plan.walls, "walls"),
      ...chosen.map(([, lines]) => stroke(lines, "chosen")),
    ),
    lost.length > 0 && aside(`All wall, with no floor: ${lost.map(titleOf).join(", ")}.`),
  ];
}
