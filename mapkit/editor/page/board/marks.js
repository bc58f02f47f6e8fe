/** The pieces that the board and the tools are drawn from. */
/** @import {Region, Shape, XY} from "../types.js" */
/** @import {Attributes, Child} from "../ui/dom.js" */

import { cached } from "../render.js";
import { svg } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";

const pathOf = cached((/** @type {XY[][]} */ lines) =>
  lines.map((points) => `M${points.join("L")}${points.length > 1 ? "" : "h0"}`).join(""),
);

/** @param {XY[][]} lines @param {string} kind @param {Attributes} [more] */
export function stroke(lines, kind, more = {}) {
  return svg("path", { d: pathOf(lines), class: kind, ...more });
}

/** A line over a wider one of another colour, which shows on any picture. @param {XY[][]} lines @param {string} kind @param {Attributes} [more] */
export function cased(lines, kind, more = {}) {
  return svg("g", { class: kind, ...more }, stroke(lines, "casing"), stroke(lines, "line"));
}

/** Dots that keep their size on screen. @param {XY[]} points @param {string} [kind] */
export function dots(points, kind = "handle") {
  const lines = points.map((point) => [point]);
  return cased(lines, `dots ${kind}`);
}

/** The outline of a box. @param {import("../types.js").Box} box @returns {XY[]} */
export function boxRing([left, top, right, bottom]) {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
}

/** A region's rings, and those of its inset. @param {Shape | Region} shape @returns {XY[][]} */
export function ringsOf(shape) {
  return "inset" in shape && shape.inset
    ? [...shape.lines, ...movedTo(shape, shape.inset)]
    : shape.lines;
}

/** A shape's rings with the centre of its bounds at a point. @param {Shape} shape @param {XY} to @returns {XY[][]} */
export function movedTo(shape, to) {
  return shape.lines.map((ring) => ring.map((point) => carried(shape, to, point)));
}

/** Where a point of a shape goes when that moves so. @param {Shape} shape @param {XY} to @param {XY} point @returns {XY} */
function carried({ bounds: [left, top, right, bottom] }, to, [x, y]) {
  return [x + to[0] - (left + right) / 2, y + to[1] - (top + bottom) / 2];
}

/** Where a region's label and counters go. @param {Region} region */
export function spotOf(region) {
  return region.inset ? carried(region, region.inset, region.spot) : region.spot;
}

/**
 * A group in screen pixels round a board point. It shrinks with the board below `most` board
 * pixels to one of its own, so that labels stay inside small regions.
 * @param {XY} at @param {number} most @param {string} kind @param {Child[]} children
 */
export function pinned([x, y], most, kind, ...children) {
  const place = { "--x": `${x}px`, "--y": `${y}px`, "--most": Math.min(most, 1e6) };
  return svg("g", { class: `pinned ${kind}`, ...place }, ...children);
}

/**
 * A short text on a pill. It is placed without a transform, thousands of which slow every frame.
 * @param {string} text @param {Attributes} [more] @param {XY} [at]
 */
export function pill(text, more = {}, [x, y] = [0, 0]) {
  const width = pillWidth(text);
  const back = svg("rect", { x: x - width / 2, y: y - 9, width, height: 18, rx: 9 });
  return svg("g", { class: "pill", ...more }, back, svg("text", { x, y }, text));
}

/** @param {string} text */
export function pillWidth(text) {
  return text.length < 2 ? 18 : 7 + text.length * 6.6;
}

/** An icon on a disc. @param {string} name @param {Attributes} [more] */
export function badge(name, more = {}) {
  const glyph = svg("path", { d: ICONS[name], transform: "scale(0.62) translate(-10 -10)" });
  return svg("g", { class: `badge ${name}`, ...more }, svg("circle", { r: 9 }), glyph);
}
