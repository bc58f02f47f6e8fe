/** The board from above, as mapkit understands a perspective still. Shown while it has a camera. */
/** @import {XY} from "../types.js" */

import { stroke } from "../board/marks.js";
import { asker } from "../server.js";
import { on, select, state, titleOf } from "../store.js";
import { aside, sentence } from "../ui/controls.js";
import { byId, fill, html, svg } from "../ui/dom.js";

/** @typedef {{floors: Record<string, XY[][]>, walls: XY[][], pits: XY[][], hidden: XY[][]}} Plan */

const body = html("div");
const card = html(
  "details",
  { id: "plan", open: true, hidden: true },
  html("summary", {}, "From above"),
  body,
);
byId("checks").before(card);

/** @type {Plan | null} */
let plan = null;

const ask = asker(
  "plan",
  (/** @type {Plan} */ answer) => {
    plan = answer;
    draw();
  },
  ({ message }) => {
    plan = null;
    fill(body, [aside(`${sentence(message)}.`)]);
  },
);

/** @param {XY[]} points */
function frameRound(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b));
  const [width, height] = [xs, ys].map((values) => values[values.length - 1] - values[0]);
  const margin = Math.max(width, height) / 40;
  return [xs[0] - margin, ys[0] - margin, width + 2 * margin, height + 2 * margin].join(" ");
}

function draw() {
  if (!plan) return;
  const { regions } = state.scene;
  const floors = Object.entries(plan.floors).filter(([id]) => id in regions);
  if (!floors.length) {
    fill(body, [aside("Draw some regions, and they are shown here as on a map.")]);
    return;
  }
  floors.sort(([a], [b]) => regions[a].elevation - regions[b].elevation);
  const shapes = floors.map(([id, lines]) => {
    const shape = stroke(lines, "floor", {
      "data-region": id,
      "--level": `var(--level-${regions[id].elevation})`,
      onclick: () => select([id]),
    });
    shape.append(svg("title", {}, titleOf(regions[id])));
    return shape;
  });
  const { kind, ids } = state.selection;
  const chosen = floors.filter(([id]) => kind === "regions" && ids.includes(id));
  const viewBox = frameRound(floors.flatMap(([, lines]) => lines.flat()));
  const lost = Object.values(regions).filter(({ id }) => !floors.some(([other]) => other === id));
  fill(body, [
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
  ]);
}

on(["scene"], () => {
  card.hidden = !state.scene.camera;
  ask(state.scene.camera ? {} : null);
});
on(["selection"], draw);
