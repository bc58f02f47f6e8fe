/** Selecting, and dragging, adding and removing the vertices of what is selected. */
/** @import {Pointer, Selection, Shape, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { lightUp } from "../board/light.js";
import { cased, dots } from "../board/marks.js";
import {
  covers,
  distance,
  footOn,
  linkLine,
  nearest,
  outlines,
  regionsAt,
  snapped,
} from "../board/pointing.js";
import { focusName } from "../panels/inspector.js";
import { act, select, state } from "../store.js";
import { hover } from "./brush.js";

/** The point being dragged, the ends of the edges that meet there, and what it may land on. */
let held = {
  at: /** @type {XY} */ ([0, 0]),
  ends: /** @type {XY[]} */ ([]),
  others: /** @type {Shape[]} */ ([]),
};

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
    ["walls", Object.values(walls).filter(isAt)],
    ["regions", regionsAt(at)],
    ["pits", Object.values(pits).filter(isAt)],
  ];
  return found.flatMap(([kind, parts]) =>
    parts.map(({ id }) => /** @type {[Selection["kind"], string]} */ ([kind, id])),
  );
}

/** A second click on the same spot goes down to what lies under. @param {Pointer} pointer */
function pick({ at, shift }) {
  const { kind, ids } = state.selection;
  const stack = stackAt(at);
  const now = stack.findIndex(([k, id]) => k === kind && ids.includes(id));
  const [nextKind, id] = stack[shift ? 0 : (now + 1) % stack.length] ?? [];
  if (!id) select(shift ? ids : [], kind);
  else if (!shift || nextKind !== kind || kind !== "regions") select([id], nextKind);
  else select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

/** @type {Tool} */
export const selectTool = {
  name: "Select",
  key: "V",
  icon: "select",
  hint: () =>
    editable().length
      ? "Drag a corner or an edge · double-click one to remove or add a corner · [Shift] selects more · [Enter] renames"
      : "Click a region to see what it sees · drag to pan · scroll or pinch to zoom",
  refresh() {
    lightUp(false);
    show("counters", dots(editable().flatMap((shape) => shape.lines.flat())));
  },
  grab({ at }) {
    const hit = nearest(at, editable());
    if (!hit) return false;
    const ends = outlines().map((shape) => (follows(shape) ? endsOfEdges(shape, hit.at) : []));
    const others = outlines().filter((_, index) => !ends[index].length);
    held = { at: hit.at, ends: ends.flat(), others };
    return true;
  },
  move(pointer) {
    if (pointer.dragging) {
      const to = snapped(pointer, held.others);
      const edges = held.ends.map((end) => [end, to.at]);
      return show("pointer", cased(edges, "sketch"), dots([to.at], to.kind));
    }
    const hit = nearest(pointer.at, editable());
    if (hit) show("pointer", dots([hit.at], hit.vertex ? "on-vertex" : "on-edge"));
    else hover(pointer);
  },
  async drop(pointer) {
    await moveCorner(held.at, snapped(pointer, held.others).at);
    show("pointer");
  },
  click(pointer) {
    if (!nearest(pointer.at, editable())) pick(pointer);
  },
  doubleClick({ at }) {
    const hit = nearest(at, editable());
    if (!hit) focusName();
    else moveCorner(hit.at, hit.vertex ? null : hit.at);
  },
};
