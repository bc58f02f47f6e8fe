/** Which part of the board is in view. */
/** @import {Box, XY} from "../types.js" */

import { byId, svg } from "../ui/dom.js";

const GLIDE_MS = 220;
const board = byId("board");
/** @type {SVGElement[]} */
const panes = [];

/** A board point is on screen at `point * zoom + (x, y)`. */
let view = { x: 0, y: 0, zoom: 1 };
let glide = 0;
let frame = 0;
let drawnZoom = 0;
let wheel = { time: -Infinity, pans: false };
/** @type {((pixel: number) => void)[]} */
const listeners = [];

/** @param {(pixel: number) => void} listener Given the board pixels in one screen pixel. */
export function onZoom(listener) {
  listeners.push(listener);
}

/**
 * A group that moves with the view. Each is in an SVG of its own, since a browser goes through
 * all of an SVG again whenever any part of it changes.
 */
export function newPane() {
  const pane = svg("g");
  board.append(svg("svg", { class: "pane" }, pane));
  panes.push(pane);
  return pane;
}

/** Screen pixels as board pixels. @param {number} count */
export function pixels(count) {
  return count / view.zoom;
}

/** @param {MouseEvent} event @returns {XY} */
export function toBoard(event) {
  const { left, top } = board.getBoundingClientRect();
  return [pixels(event.clientX - left - view.x), pixels(event.clientY - top - view.y)];
}

/** @param {number} dx @param {number} dy */
export function pan(dx, dy) {
  cancelAnimationFrame(glide);
  show({ ...view, x: view.x + dx, y: view.y + dy });
}

/** Move the view at once, as far as the board has just moved the other way. @param {number} dx */
export function jumpBy(dx) {
  cancelAnimationFrame(glide);
  view = { ...view, x: view.x + dx * view.zoom };
  draw();
}

/** @param {number} factor */
export function zoomBy(factor) {
  glideTo(zoomed(factor, board.clientWidth / 2, board.clientHeight / 2));
}

/** @param {Box} box @param {{margin?: number, closest?: number, jump?: boolean}} [how] */
export function fit([left, top, right, bottom], { margin = 28, closest = 8, jump = false } = {}) {
  const [width, height] = [board.clientWidth, board.clientHeight];
  const room = (/** @type {number} */ side) => Math.max(side - 2 * margin, side / 3);
  const zoom = Math.min(room(width) / (right - left), room(height) / (bottom - top), closest);
  const to = {
    x: (width - (left + right) * zoom) / 2,
    y: (height - (top + bottom) * zoom) / 2,
    zoom,
  };
  if (jump) {
    cancelAnimationFrame(glide);
    view = to;
    draw();
  } else glideTo(to);
}

/** A wheel zooms, as does a pinch, which comes with Ctrl. Two fingers pan. @param {WheelEvent} event */
export function onWheel(event) {
  event.preventDefault();
  // Only the start of a gesture tells them apart: fingers start with small steps, or sideways.
  const small = Math.abs(event.deltaY) < 40 && Number.isInteger(event.deltaY * devicePixelRatio);
  const starts = event.timeStamp - wheel.time > 200;
  const pans = starts ? event.deltaMode === 0 && (event.deltaX !== 0 || small) : wheel.pans;
  wheel = { time: event.timeStamp, pans };
  if (pans && !event.ctrlKey) {
    pan(-event.deltaX, -event.deltaY);
    return;
  }
  const steps = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.002);
  const { left, top } = board.getBoundingClientRect();
  cancelAnimationFrame(glide);
  const factor = Math.exp(-Math.max(-0.3, Math.min(steps, 0.3)));
  show(zoomed(factor, event.clientX - left, event.clientY - top));
}

/** @param {number} factor @param {number} x @param {number} y */
function zoomed(factor, x, y) {
  const zoom = Math.max(0.005, Math.min(view.zoom * factor, 64));
  const grown = zoom / view.zoom;
  return { x: x - (x - view.x) * grown, y: y - (y - view.y) * grown, zoom };
}

/** @param {typeof view} to */
function glideTo(to) {
  const [from, began] = [view, performance.now()];
  const still = matchMedia("(prefers-reduced-motion)").matches;
  const step = () => {
    const left = still ? 0 : Math.max(1 - (performance.now() - began) / GLIDE_MS, 0) ** 3;
    const mixed = (/** @type {keyof typeof view} */ key) => to[key] + (from[key] - to[key]) * left;
    view = { x: mixed("x"), y: mixed("y"), zoom: mixed("zoom") };
    draw();
    if (left) glide = requestAnimationFrame(step);
  };
  cancelAnimationFrame(glide);
  step();
}

/** @param {typeof view} to */
function show(to) {
  view = to;
  if (!frame) frame = requestAnimationFrame(draw);
}

function draw() {
  frame = 0;
  const transform = `translate(${view.x} ${view.y}) scale(${view.zoom})`;
  for (const pane of panes) pane.setAttribute("transform", transform);
  if (view.zoom !== drawnZoom) for (const listener of listeners) listener(pixels(1));
  drawnZoom = view.zoom;
}
