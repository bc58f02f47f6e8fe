/** A lens beside the pointer, for placing a point exactly. */
/** @import {XY} from "../types.js" */

import { state } from "../state.js";
import { svg } from "../ui/dom.js";
import { pictureImage } from "./draw.js";
import { pinned, stroke } from "./marks.js";
import { boxInView, pixels } from "./viewport.js";

const RADIUS = 64;
const POWER = 4;
/** Screen pixels from the point to the middle of the lens, along each axis. */
const AWAY = 74;

/** The picture round a point, enlarged, with some lines that meet there. @param {XY} at @param {XY[][]} lines */
export function magnifier(at, lines) {
  if (!state.scene.picture) return null;
  const [, top, right] = boxInView();
  const room = pixels(AWAY + RADIUS);
  const [x, y] = [right - at[0] < room ? -AWAY : AWAY, at[1] - top < room ? AWAY : -AWAY];
  const zoom = POWER / pixels(1);
  const enlarged = svg(
    "g",
    { transform: `scale(${zoom}) translate(${-at[0]} ${-at[1]})` },
    pictureImage(),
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
