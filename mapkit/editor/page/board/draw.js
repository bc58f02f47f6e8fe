/** Keeps the drawing the same as the scene, making elements only for what has changed. */
/** @import {Border, Link, Region, Shape, Wall, XY} from "../types.js" */

import { address } from "../server.js";
import { on, selectedRegions, state } from "../store.js";
import { byId, svg } from "../ui/dom.js";
import { labelOf, magnified } from "./labels.js";
import { layers, show } from "./layers.js";
import { badge, cased, dots, movedTo, pinned, ringsOf, stroke } from "./marks.js";
import { distance, linkLine, stairEnds } from "./pointing.js";
import { fit } from "./viewport.js";

const regions = keeper(layers.regions, drawRegion);
const labels = keeper(layers.labels, labelOf);
const borders = keeper(layers.borders, drawBorder);
const walls = keeper(layers.walls, drawWall);
const pits = keeper(layers.pits, (/** @type {Shape} */ pit) => stroke(pit.lines, "pit"));
const spires = keeper(layers.spires, drawSpire);
let drawn = { picture: "", looks: "", panel: /** @type {unknown} */ (null) };

on(["scene"], () => {
  const { scene } = state;
  const panel = scene.panel ?? null;
  const spawns = scene.mode?.stages.map((stage) => stage.spawns);
  const looks = JSON.stringify([scene.teams, scene.teamLooks, scene.marks, spawns]);
  const now = { picture: `${scene.picture} ${scene.size}`, looks, panel };
  if (drawn.picture && panel !== drawn.panel) drawPicture(false);
  else if (now.picture !== drawn.picture) drawPicture(!drawn.picture || Boolean(scene.picture));
  if (now.looks !== drawn.looks) labels(Object.create(null));
  drawn = now;
  regions(scene.regions);
  labels(scene.regions);
  borders(scene.borders);
  show("locks", ...Object.values(scene.borders).map(drawLock));
  walls(scene.walls);
  pits(scene.pits);
  spires(scene.spires);
  show("links", ...Object.values(scene.links).map(drawLink));
  for (const roof of [...layers.regions.querySelectorAll(".over")]) layers.regions.append(roof);
});

on(["scene", "selection"], () => {
  const { kind, ids } = state.selection;
  const parts = ids.map((id) => state.scene[kind][id]);
  const lines = parts.flatMap((part) => ("between" in part ? [linkLine(part)] : ringsOf(part)));
  show("selection", cased(lines, "selected"));
  show("magnified", ...(ids.length === 1 ? selectedRegions().map(magnified) : []));
});

/** @param {boolean} [jump] */
export function showAll(jump = false) {
  fit([0, 0, ...state.scene.size], { jump });
}

/**
 * The store replaces a part that changes, so one that is the same object needs no redrawing.
 * @template Part
 * @param {SVGElement} layer @param {(part: Part) => SVGElement | null} draw
 */
function keeper(layer, draw) {
  /** @type {Map<string, [Part, SVGElement | null]>} */
  const kept = new Map();
  return (/** @type {Record<string, Part>} */ parts) => {
    for (const [id, [part, element]] of kept) {
      if (parts[id] === part) continue;
      const heir = parts[id] ? draw(parts[id]) : null;
      // In its old place, so that the browser sees nothing else move.
      if (element && heir) element.replaceWith(heir);
      else if (heir) layer.append(heir);
      else element?.remove();
      if (parts[id]) kept.set(id, [parts[id], heir]);
      else kept.delete(id);
    }
    for (const id in parts) {
      if (kept.has(id)) continue;
      const element = draw(parts[id]);
      kept.set(id, [parts[id], element]);
      if (element) layer.append(element);
    }
  };
}

/** @param {boolean} refit */
function drawPicture(refit) {
  const { picture, size } = state.scene;
  const frame = { width: size[0], height: size[1] };
  const href = picture && address("image/picture", { stamp: picture });
  const wait = (/** @type {boolean} */ loading) =>
    byId("stage").classList.toggle("loading", loading);
  const ends = { onload: () => wait(false), onerror: () => wait(false) };
  const image = href && svg("image", { ...frame, ...ends, href, preserveAspectRatio: "none" });
  wait(Boolean(image));
  byId("board").classList.toggle("bare", !picture);
  show("picture", svg("rect", { ...frame, class: picture ? "backing" : "paper" }), image);
  if (refit) showAll(true);
}

/** @param {Region} region */
function drawRegion(region) {
  const rings = ringsOf(region);
  const kind = `region level-${region.elevation}${region.over.length ? " over" : ""}`;
  return svg(
    "g",
    { class: kind, "data-region": region.id },
    region.inset && cased([[region.spot, region.inset]], "leader"),
    region.inset && stroke(movedTo(region, region.inset), "paper"),
    stroke(rings, "ground"),
    region.visionLoss && stroke(rings, "unseen"),
    stroke(rings, "rim"),
  );
}

/** @param {Border} border */
function drawBorder({ lines, crossing, opaque, apart, between }) {
  const element = cased(lines, `border ${apart ? "apart" : crossing}${opaque ? " opaque" : ""}`);
  element.dataset.between = between.join(" ");
  return element;
}

/** Stairs, a door or a padlock, on the longest straight of a locked border. @param {Border} border */
function drawLock({ locked, lines, crossing, between }) {
  if (!locked) return null;
  const [one, other] = between.map((id) => state.scene.regions[id]?.elevation);
  const way = one === other ? "door" : "elevation";
  const sign = crossing === "open" ? badge(way) : badge("lock", { transform: "scale(0.72)" });
  const edges = lines.flatMap((line) => line.slice(1).map((end, i) => [line[i], end]));
  const [[a, b]] = edges.sort((p, q) => distance(q[0], q[1]) - distance(p[0], p[1]));
  const length = edges.reduce((sum, [start, end]) => sum + distance(start, end), 0);
  /** @type {XY} */
  const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  return pinned(middle, length / 36, "", sign);
}

/** @param {Wall} wall */
function drawWall(wall) {
  return cased(wall.lines, wall.solid ? "wall solid" : wall.traced ? "wall traced" : "wall");
}

/** @param {Link} link */
function drawLink(link) {
  // A line across the board for each stair would hide it, so only the ends are marked.
  if (stairEnds(link).length) return null;
  const line = linkLine(link);
  const ends = dots([line[0], line[line.length - 1]], "mouth");
  return svg("g", { class: `link ${link.crossing}` }, cased([line], "way"), ends);
}

/** @param {Shape} spire */
function drawSpire({ id, lines, bounds: [left, top, right, bottom] }) {
  const [x, y, size] = [(left + right) / 2, (top + bottom) / 2, (right - left) / 4];
  const place = { transform: `translate(${x} ${y}) scale(${size})` };
  const sides = [
    svg("path", { d: "M0-1.1 .75.9H-.75z", class: "shaded", ...place }),
    svg("path", { d: "M0-1.1 .15.9H-.75z", class: "sunlit", ...place }),
  ];
  return svg("g", { class: "spire", "data-spire": id }, stroke(lines, "ground"), ...sides);
}
