/** Which part of the board is in view. It changes at once, and waits for no gesture. */
/** @import {Box, XY} from "../types.js" */

import { redrawBoard } from "../render.js";
import { own, state } from "../state.js";
import { byId } from "../ui/dom.js";

/** @typedef {typeof state.view} Viewport */

const GLIDE_MS = 220;

const motion = own("viewport", {
  glide: 0,
  wheelTime: -Infinity,
  wheelPans: false,
  /** The last box that was fitted, and the view that this gave. @type {{box: Box, margin: number, view: Viewport} | null} */
  fitted: null,
});

/** Screen pixels as board pixels, at the zoom that a press was made at. @param {number} count */
export function pixels(count) {
  return count / (state.drag ?? state.view).zoom;
}

/** @param {{clientX: number, clientY: number}} event @returns {XY} */
export function toBoard({ clientX, clientY }) {
  const { left, top } = byId("board").getBoundingClientRect();
  const { x, y, zoom } = state.view;
  return [(clientX - left - x) / zoom, (clientY - top - y) / zoom];
}

/** The part of the board that is on the screen. @returns {Box} */
export function boxInView() {
  const { left, top, right, bottom } = byId("board").getBoundingClientRect();
  const corners = [
    { clientX: left, clientY: top },
    { clientX: right, clientY: bottom },
  ];
  return /** @type {Box} */ (corners.flatMap(toBoard));
}

/** @param {number} dx @param {number} dy */
export function pan(dx, dy) {
  const { x, y, zoom } = state.view;
  jumpTo({ x: x + dx, y: y + dy, zoom });
}

/** Move the view at once, as far as the board has just moved the other way. @param {number} dx */
export function jumpBy(dx) {
  pan(dx * state.view.zoom, 0);
}

/** @param {number} factor */
export function zoomBy(factor) {
  const { clientWidth, clientHeight } = byId("board");
  glideTo(zoomed(factor, clientWidth / 2, clientHeight / 2));
}

/** @param {boolean} [jump] */
export function showAll(jump = false) {
  fit([0, 0, ...state.scene.size], { jump });
}

/** Bring a point into the middle, if it is out of view. @param {XY} at */
export function reveal([x, y]) {
  const [left, top, right, bottom] = boxInView();
  if (x > left && x < right && y > top && y < bottom) return;
  const { zoom } = state.view;
  pan(((left + right) / 2 - x) * zoom, ((top + bottom) / 2 - y) * zoom);
}

/** @param {Box} box @param {{margin?: number, closest?: number, jump?: boolean}} [how] */
export function fit([left, top, right, bottom], { margin = 28, closest = 8, jump = false } = {}) {
  const { clientWidth: width, clientHeight: height } = byId("board");
  const room = (/** @type {number} */ side) => Math.max(side - 2 * margin, side / 3);
  const zoom = Math.min(room(width) / (right - left), room(height) / (bottom - top), closest);
  const [x, y] = [(width - (left + right) * zoom) / 2, (height - (top + bottom) * zoom) / 2];
  motion.fitted = { box: [left, top, right, bottom], margin, view: { x, y, zoom } };
  (jump ? jumpTo : glideTo)({ x, y, zoom });
}

/** Whether the view was fitted to something this wide, and has come no closer. @param {Box} box */
export function isFittedTo([left, , right]) {
  const { fitted } = motion;
  if (!fitted || state.view.zoom > fitted.view.zoom) return false;
  return fitted.box[2] - fitted.box[0] > right - left - 1;
}

/** If a strip under the board now hides part of what was fitted, and the view is as it was left. */
export function fitAgain() {
  const { fitted } = motion;
  if (!fitted || JSON.stringify(fitted.view) !== JSON.stringify(state.view)) return;
  if (fitted.box[3] > boxInView()[3]) fit(fitted.box, { margin: fitted.margin, jump: true });
}

/** A wheel zooms, as does a pinch, which comes with Ctrl. Two fingers pan. @param {WheelEvent} event */
export function onWheel(event) {
  event.preventDefault();
  // Only the start of a gesture tells them apart: fingers start with small steps, or sideways.
  const small = Math.abs(event.deltaY) < 40 && Number.isInteger(event.deltaY * devicePixelRatio);
  if (event.timeStamp - motion.wheelTime > 200)
    motion.wheelPans = event.deltaMode === 0 && (event.deltaX !== 0 || small);
  motion.wheelTime = event.timeStamp;
  if (motion.wheelPans && !event.ctrlKey) {
    pan(-event.deltaX, -event.deltaY);
    return;
  }
  const steps = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.002);
  const { left, top } = byId("board").getBoundingClientRect();
  const factor = Math.exp(-Math.max(-0.3, Math.min(steps, 0.3)));
  jumpTo(zoomed(factor, event.clientX - left, event.clientY - top));
}

/** @param {number} factor @param {number} x @param {number} y */
function zoomed(factor, x, y) {
  const { view } = state;
  const zoom = Math.max(0.005, Math.min(view.zoom * factor, 64));
  const grown = zoom / view.zoom;
  return { x: x - (x - view.x) * grown, y: y - (y - view.y) * grown, zoom };
}

/** @param {Viewport} to */
function glideTo(to) {
  const [from, began] = [state.view, performance.now()];
  const still = matchMedia("(prefers-reduced-motion)").matches;
  const step = () => {
    const left = still ? 0 : Math.max(1 - (performance.now() - began) / GLIDE_MS, 0) ** 3;
    const mixed = (/** @type {keyof Viewport} */ key) => to[key] + (from[key] - to[key]) * left;
    jumpTo({ x: mixed("x"), y: mixed("y"), zoom: mixed("zoom") });
    if (left) motion.glide = requestAnimationFrame(step);
  };
  step();
}

/** @param {Viewport} to */
function jumpTo(to) {
  cancelAnimationFrame(motion.glide);
  state.view = to;
  if (state.press) state.press.zoom = to.zoom;
  redrawBoard();
}
