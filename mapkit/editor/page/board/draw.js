/** The board's layers, drawn from the state. A part that is the same object is not drawn again. */
/** @import {Border, Link, Overlay, Region, Shape, Wall, XY} from "../types.js" */
/** @import {Attributes, Child} from "../ui/dom.js" */

import { restingPieces } from "../play/pieces.js";
import { currentPointer, waitingPaths } from "../pointer.js";
import { cached, memo } from "../render.js";
import { address } from "../server.js";
import { own, state } from "../state.js";
import { selectedRegions } from "../store.js";
import { balanceLayers } from "../tools/balance.js";
import { classes, patch, svg, withAttributes } from "../ui/dom.js";
import { drawAxis } from "./grid.js";
import { drawLabels, magnified } from "./labels.js";
import { badge, cased, dots, movedTo, pinned, ringsOf, stroke } from "./marks.js";
import { drawGhosts, drawPanel, drawStairs } from "./other_panels.js";
import { drawPaint, paintAddress } from "./paint.js";
import { distance, linkLine, stairEnds } from "./pointing.js";
import { drawStages } from "./stages.js";

/** Those that hold pinned things. Set on the whole board, a zoom would restyle every outline. */
const SCALED = /^(stages|locks|labels|stairs|magnified|figures|counters|finding|pointer)$/;

/** With more, the arcs between panels would bury the board. */
const MANY_LINKS = 8;

const picture = own("picture", { loaded: "" });

/** @param {Overlay} overlay */
export function drawBoard(overlay) {
  const { scene, view, tool, selection } = state;
  const balance = balanceLayers();
  const paint = paintAddress();
  const pointer = currentPointer();
  const chosen = [scene, selection.ids];
  /** From the bottom up. @type {Record<string, Child[]>} */
  const layers = {
    picture: memo("picture", [scene.picture, scene.size, state.panel], drawPicture),
    paint: memo("paint", [paint, scene.size], () => drawPaint(paint)),
    panels: memo("panels", [scene.panels], () => scene.panels.flatMap(drawPanel)),
    ghosts: memo("ghosts", [scene.regions, scene.panels], drawGhosts),
    pits: each("pits", scene.pits, drawPit),
    regions: memo("regions", [scene.regions], drawRegions),
    balance: balance.under,
    wash: overlay.wash ?? [],
    spires: each("spires", scene.spires, drawSpire),
    selection: memo("selection", chosen, drawSelection),
    borders: each("borders", scene.borders, drawBorder),
    walls: each("walls", scene.walls, drawWall),
    links: memo("links", [scene.links, scene.regions], () =>
      Object.values(scene.links).map(drawLink),
    ),
    axis: memo("axis", [scene.symmetry, scene.size], () => drawAxis(scene.symmetry)),
    stages: memo("stages", [scene.mode, scene.regions, scene.borders, scene.links], drawStages),
    locks: memo("locks", [scene.borders, scene.regions], () =>
      Object.values(scene.borders).map(drawLock),
    ),
    labels: drawLabels(),
    stairs: memo("stairs", [scene.links, scene.regions, scene.panels, view.zoom], drawStairs),
    figures: balance.over,
    counters: [...restingPieces(), ...(overlay.counters ?? [])],
    magnified: memo("magnified", [...chosen, view.zoom], () =>
      selection.ids.length === 1 ? selectedRegions().map(magnified) : [],
    ),
    finding: state.highlight,
    pointer: [
      ...(overlay.pointer ?? []),
      ...((pointer && tool.cursor?.(pointer)) || []),
      ...drawWaiting(),
    ],
  };
  const more = overlay.layers ?? {};
  const panes = Object.entries(layers).map(([name, children]) => pane(name, children, more[name]));
  const kind = classes(
    !scene.picture && !paint && "bare",
    paint && "painted",
    state.panning && "panning",
    balance.isShown && "balanced",
    scene.panels.length > 0 && Object.keys(scene.links).length > MANY_LINKS && "many-links",
    overlay.board?.class,
  );
  patch("board", [hatch(), ...panes], { "data-tool": tool.icon, ...overlay.board, class: kind });
}

export function isPictureLoading() {
  return Boolean(state.scene.picture) && picture.loaded !== pictureAddress();
}

/**
 * Each layer is in an SVG of its own, since a browser goes through all of an SVG again whenever any
 * part of it changes.
 * @param {string} name @param {Child[]} children @param {Attributes} [more]
 */
function pane(name, children, more) {
  const { x, y, zoom } = state.view;
  const pixel = SCALED.test(name) ? 1 / zoom : null;
  const layer = memo(`layer ${name}`, [children, pixel, JSON.stringify(more)], () =>
    svg("g", { id: `layer-${name}`, "--pixel": pixel, ...more }, ...children),
  );
  const moved = svg("g", { transform: `translate(${x} ${y}) scale(${zoom})` }, layer);
  return svg("svg", { class: "pane", key: name }, moved);
}

/** @template Part @param {string} name @param {Record<string, Part>} parts @param {(part: Part) => Child} draw */
function each(name, parts, draw) {
  return memo(name, [parts], () => Object.values(parts).map(draw));
}

function hatch() {
  const patternTransform = `rotate(45) scale(${1 / state.view.zoom})`;
  const tile = { width: 10, height: 10, patternUnits: "userSpaceOnUse", patternTransform };
  const stripe = (/** @type {number} */ width, /** @type {string} */ fill) =>
    svg("rect", { width, height: 10, fill });
  return svg(
    "svg",
    { "aria-hidden": true },
    svg("pattern", { id: "hatch", ...tile }, stripe(10, "#12131a59"), stripe(3, "#12131a99")),
    svg("pattern", { id: "climbers", ...tile }, stripe(3, "#2f7bff")),
  );
}

function pictureAddress() {
  return address("image/picture", { stamp: state.scene.picture ?? "" });
}

export function pictureImage() {
  const [width, height] = state.scene.size;
  const href = pictureAddress();
  const done = () => Object.assign(picture, { loaded: href });
  const ends = { onload: done, onerror: done };
  return svg("image", { key: href, width, height, href, preserveAspectRatio: "none", ...ends });
}

function drawPicture() {
  const { picture, size } = state.scene;
  const back = svg("rect", {
    width: size[0],
    height: size[1],
    class: picture ? "backing" : "paper",
  });
  return [back, picture && pictureImage()];
}

function drawRegions() {
  const regions = Object.values(state.scene.regions);
  const isRoof = (/** @type {Region} */ { over }) => Number(over.length > 0);
  return regions.sort((a, b) => isRoof(a) - isRoof(b)).map(drawRegion);
}

function drawSelection() {
  const { kind, ids } = state.selection;
  const parts = ids.map((id) => state.scene[kind][id]);
  const lines = parts.flatMap((part) => ("between" in part ? [linkLine(part)] : ringsOf(part)));
  return [cased(lines, "selected")];
}

/** Clicks and strokes that wait for the server show that they were heard. */
function drawWaiting() {
  const paths = waitingPaths();
  const starts = paths.map(([start]) => start);
  return paths.length ? [svg("g", { class: "waiting" }, cased(paths, "trail"), dots(starts))] : [];
}

const drawRegion = cached((/** @type {Region} */ region) => {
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
});

const drawBorder = cached((/** @type {Border} */ { lines, crossing, opaque, apart, between }) => {
  const kind = classes("border", apart ? "apart" : crossing, opaque && "opaque");
  return cased(lines, kind, { key: String(between), "data-between": between.join(" ") });
});

const drawPit = cached((/** @type {Shape} */ { id, lines }) => stroke(lines, "pit", { key: id }));

const drawWall = cached((/** @type {Wall} */ { id, lines, solid, traced, window: isWindow }) =>
  cased(lines, classes("wall", solid ? "solid" : traced && "traced", isWindow && "window"), {
    key: id,
  }),
);

const drawSpire = cached(
  (/** @type {Shape} */ { id, lines, bounds: [left, top, right, bottom] }) => {
    const [x, y, size] = [(left + right) / 2, (top + bottom) / 2, (right - left) / 4];
    const place = { transform: `translate(${x} ${y}) scale(${size})` };
    const sides = [
      svg("path", { d: "M0-1.1 .75.9H-.75z", class: "shaded", ...place }),
      svg("path", { d: "M0-1.1 .15.9H-.75z", class: "sunlit", ...place }),
    ];
    return svg(
      "g",
      { class: "spire", key: id, "data-spire": id },
      stroke(lines, "ground"),
      ...sides,
    );
  },
);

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
  return withAttributes(pinned(middle, length / 36, "", sign), { key: String(between) });
}

/** @param {Link} link */
function drawLink(link) {
  const line = linkLine(link);
  const ends = dots([line[0], line[line.length - 1]], "mouth");
  const kind = classes("link", link.crossing, stairEnds(link).length > 0 && "between-panels");
  return svg("g", { class: kind, key: link.id }, cased([line], "way"), ends);
}
