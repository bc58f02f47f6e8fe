/** A lens beside the pointer, for placing a point exactly. */
/** @import {XY} from "../types.js" */

import { byId, svg } from "../ui/dom.js";
import { layers } from "./layers.js";
import { pinned, stroke } from "./marks.js";
import { pixels, toBoard } from "./viewport.js";

const RADIUS = 64;
const POWER = 4;
/** Screen pixels from the point to the middle of the lens, along each axis. */
const AWAY = 74;

/** The picture round a point, enlarged, with some lines that meet there. @param {XY} at @param {XY[][]} lines */
export function magnifier(at, lines) {
  const picture = layers.picture.querySelector("image");
  if (!picture) return null;
  const { top, right } = byId("board").getBoundingClientRect();
  const corner = toBoard(/** @type {MouseEvent} */ ({ clientX: right, clientY: top }));
  const room = pixels(AWAY + RADIUS);
  const [x, y] = [corner[0] - at[0] < room ? -AWAY : AWAY, at[1] - corner[1] < room ? AWAY : -AWAY];
  const zoom = POWER / pixels(1);
  const enlarged = svg(
    "g",
    { transform: `scale(${zoom}) translate(${-at[0]} ${-at[1]})` },
    picture.cloneNode(),
    stroke(lines, "edges"),
  );
  const lens = svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("clipPath", { id: "lens" }, svg("circle", { r: RADIUS })),
    svg("circle", { r: RADIUS + 3, class: "rim" }),
    svg("g", { "clip-path": "url(#lens)" }, enlarged),
    svg("circle", { r: 5, class: "aim" }),
  );
  return pinned(at, Infinity, "magnifier", lens);
}
