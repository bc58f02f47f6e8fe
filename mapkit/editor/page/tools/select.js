/** Selecting, and dragging, adding and removing the vertices of what is selected. */
/** @import {Box, Pointer, Selection, Shape, Tool, XY} from "../types.js" */

import { lightUp } from "../board/light.js";
import { boxRing, cased, dots, ringsOf, spotOf, stroke } from "../board/marks.js";
import {
  covers,
  distance,
  footOn,
  linkLine,
  nearest,
  outlines,
  REACH,
  regionAt,
  regionsAt,
  snapped,
} from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { focusName } from "../sidebars/inspector.js";
import { own, state } from "../state.js";
import { act, select, selectedRegions } from "../store.js";
import { hover } from "./brush.js";
import { drawMovedSpawn, moveSpawn, spawnAt } from "./spawns.js";

/** The point being dragged, the ends of the edges that meet there, and what it may land on. */
const held = own("select", {
  at: /** @type {XY} */ ([0, 0]),
  ends: /** @type {XY[]} */ ([]),
  others: /** @type {Shape[]} */ ([]),
  /** What the drag does. */
  kind: /** @type {"corner" | "box" | "spawn"} */ ("corner"),
});

/** Screen pixels beyond the selection's outline in which a click is still meant for it. */
const NEAR_SIDE = 3;

/** The last single click: what a double click there means, and the selection that it made. */
const clicked = own("last click", {
  at: /** @type {XY} */ ([Infinity, Infinity]),
  onOutline: false,
  meant: /** @type {string | undefined} */ (undefined),
  made: "",
});

/** @returns {Shape[]} */
function editable() {
  const { kind, ids } = state.selection;
  return state.scene.hex || kind === "links" ? [] : ids.map((id) => state.scene[kind][id]);
}

/** Walls move with walls, and regions with regions and pits. @param {Shape} shape */
function follows(shape) {
  return (state.scene.walls[shape.id] === shape) === (state.selection.kind === "walls");
}

/** @param {XY} start @param {XY | null} end Null removes the corner. */
function moveCorner(start, end) {
  if (state.selection.kind === "walls") return act("wall_corner", { start, end });
  return end ? act("move_vertex", { start, end }) : act("remove_vertex", { vertex: start });
}

/** @param {Shape} shape @param {XY} at */
function endsOfEdges(shape, at) {
  const edges = shape.lines.flatMap((ring) => ring.slice(1).map((end, i) => [ring[i], end]));
  const through = edges.filter(([a, b]) => distance(at, footOn(at, a, b)) < 0.02);
  return through.flat().filter((end) => distance(end, at) > 0.02);
}

/** All that is at a point, from the top down. @param {XY} at @returns {[Selection["kind"], string][]} */
function stackAt(at) {
  const { links, walls, pits } = state.scene;
  const isAt = (/** @type {Shape} */ shape) => covers(shape, at) || nearest(at, [shape]);
  /** @type {[Selection["kind"], {id: string}[]][]} */
  const found = [
    ["links", Object.values(links).filter((link) => nearest(at, [{ lines: [linkLine(link)] }]))],
    [
      "walls",
      Object.values(walls)
        .filter(isAt)
        .sort((a, b) => Number(a.traced) - Number(b.traced)),
    ],
    ["regions", regionsAt(at)],
    ["pits", Object.values(pits).filter(isAt)],
  ];
  return found.flatMap(([kind, parts]) =>
    parts.map(({ id }) => /** @type {[Selection["kind"], string]} */ ([kind, id])),
  );
}

/** The point of the selection's outline that a click is on. Well inside a neighbour, it is on none. @param {XY} at */
function outlineAt(at) {
  const shapes = editable();
  const hit = nearest(at, shapes);
  if (!hit || state.selection.kind !== "regions" || !regionAt(at)) return hit;
  const edge = nearest(at, shapes, { vertices: false })?.at ?? hit.at;
  return shapes.some((shape) => covers(shape, at)) || distance(at, edge) <= pixels(NEAR_SIDE)
    ? hit
    : null;
}

/** @param {Pointer} pointer @param {boolean} deeper Goes down to what lies under the selection. */
function pick({ at, shift }, deeper) {
  const { kind, ids } = state.selection;
  const stack = stackAt(at);
  const now = deeper ? stack.findIndex(([k, id]) => k === kind && ids.includes(id)) : -1;
  const [nextKind, id] = stack[shift ? 0 : (now + 1) % stack.length] ?? [];
  if (!id) select(shift ? ids : [], kind);
  else if (!shift || nextKind !== kind || kind !== "regions") select([id], nextKind);
  else select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

/** @param {Pointer} pointer @returns {Box} */
function boxOf({ start: [a, b], at: [c, d] }) {
  return [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
}

/** The regions whose labels are in a box, or if there are none, the walls that lie in it. @param {Box} box @returns {[string[], "regions" | "walls"]} */
function inBox([left, top, right, bottom]) {
  const isIn = (/** @type {XY} */ [x, y]) => x >= left && x <= right && y >= top && y <= bottom;
  const regions = Object.values(state.scene.regions).filter((region) => isIn(spotOf(region)));
  if (regions.length) return [regions.map(({ id }) => id), "regions"];
  const walls = Object.values(state.scene.walls).filter(({ lines }) => lines.flat().every(isIn));
  return [walls.map(({ id }) => id), "walls"];
}

/** @param {Pointer} pointer */
function drawBox(pointer) {
  const box = boxOf(pointer);
  const [ids, kind] = inBox(box);
  const lines = ids.flatMap((id) => ringsOf(state.scene[kind][id]));
  return [stroke(lines, kind === "walls" ? "halo" : "brushed"), cased([boxRing(box)], "sketch")];
}

/** @param {Pointer} pointer */
function selectBox(pointer) {
  const [ids, kind] = inBox(boxOf(pointer));
  const had = state.selection.kind === kind ? state.selection.ids : [];
  if (ids.length) select([...new Set([...had, ...ids])], kind);
}

/** @type {Tool} */
export const selectTool = {
  name: "Select",
  key: "V",
  icon: "select",
  hint() {
    if (state.selection.ids.length > 1)
      return "[0] [1] [2] set their elevation · [Delete] removes them · [Shift] click or drag selects more";
    return editable().length
      ? "Drag a corner or an edge · double-click one to remove or add a corner · [Shift] selects more · [Enter] renames · [Delete] removes"
      : "Click a region to see what it sees · [Shift] drag selects a box · drag to pan · scroll to zoom";
  },
  draw: () => ({
    ...lightUp(false),
    counters: [dots(editable().flatMap((shape) => shape.lines.flat()))],
  }),
  mayGrab: ({ at, shift }) => shift || Boolean(spawnAt(at) || nearest(at, editable())),
  grab({ at, shift }) {
    held.kind = shift ? "box" : spawnAt(at) ? "spawn" : "corner";
    if (held.kind !== "corner") return true;
    const hit = nearest(at, editable());
    if (!hit) return false;
    const ends = outlines().map((shape) => (follows(shape) ? endsOfEdges(shape, hit.at) : []));
    const others = outlines().filter((_, index) => !ends[index].length);
    Object.assign(held, { at: hit.at, ends: ends.flat(), others });
    return true;
  },
  cursor(pointer) {
    if (pointer.dragging && held.kind === "box") return drawBox(pointer);
    if (pointer.dragging && held.kind === "spawn") return drawMovedSpawn(pointer);
    if (pointer.dragging) {
      const to = snapped(pointer, held.others);
      const edges = held.ends.map((end) => [end, to.at]);
      return [cased(edges, "sketch"), dots([to.at], to.kind)];
    }
    const hit = nearest(pointer.at, editable());
    return hit ? [dots([hit.at], hit.vertex ? "on-vertex" : "on-edge")] : hover(pointer);
  },
  drop(pointer) {
    if (held.kind === "box") return selectBox(pointer);
    if (held.kind === "spawn") return moveSpawn(pointer);
    return moveCorner(held.at, snapped(pointer, held.others).at);
  },
  click(pointer) {
    if (pointer.again) return;
    const { at } = pointer;
    const onOutline = Boolean(outlineAt(at));
    const isSameSpot = distance(at, clicked.at) < pixels(REACH);
    const deeper = isSameSpot && clicked.made === String(state.selection.ids);
    const meant = (deeper && selectedRegions()[0]) || regionAt(at);
    if (!onOutline) pick(pointer, deeper);
    Object.assign(clicked, { at, onOutline, meant: meant?.id, made: String(state.selection.ids) });
  },
  doubleClick({ at, shift }) {
    const hit = clicked.onOutline && outlineAt(at);
    if (hit) moveCorner(hit.at, hit.vertex ? null : hit.at);
    else if (clicked.meant && !shift) {
      select([clicked.meant]);
      focusName();
    }
  },
};
