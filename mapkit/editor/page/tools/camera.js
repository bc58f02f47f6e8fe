/** Fitting a perspective still's camera, by dragging a wire box onto a building. */
/** @import {Box, Pointer, Tool, XY} from "../types.js" */

import { magnifier } from "../board/magnifier.js";
import { cased, dots, pill, pinned } from "../board/marks.js";
import { distance, REACH } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { currentDrag } from "../pointer.js";
import { answerTo, ask } from "../questions.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { take } from "../toolbox.js";
import { aside, button, choice, row, sentence } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { penTool } from "./pen.js";

/**
 * Points are numbered: the box's four feet, its four tops, then each further upright's two ends.
 * A corner is null until it is placed, and follows the others meanwhile.
 * @typedef {{corners: (XY | null)[], uprights: Box[], height: number}} WireBox
 * @typedef {object} Fit
 * @property {WireBox} box
 * @property {XY[]} corners
 * @property {boolean} usable
 * @property {string | null} problem
 * @property {XY[][]} grid
 * @property {XY[][]} posts
 * @property {number[][] | null} raising From a point of the ground to the one an elevation above it.
 * @property {Box | null} worst
 * @property {number} miss
 * @property {XY[][]} feet Where the raised regions would stand.
 * @property {string[] | null} warning A fault, and its cure.
 */

/** The share of the picture’s width past which a miss is more than a slip of the hand. */
const ROUGH = 0.007;
/** @type {[number, string][]} */
const HEIGHTS = [
  [1, "1 high"],
  [2, "2 high"],
];
const RING = [0, 1, 2, 3];
const FLOOR = RING.map((i) => [i, (i + 1) % 4]);
const ROOF = FLOOR.map(([a, b]) => [a + 4, b + 4]);

const held = own("camera", {
  /** As the designer has placed it. Null is the box of the map's own camera. @type {WireBox | null} */
  box: null,
  /** The map's camera that `box` stands for. An undo, a crop or another tab may change that. */
  camera: "",
  /** The point that a drag moves, and the box as it was before. @type {{point: number, was: WireBox} | null} */
  grabbed: null,
  adding: false,
});

function savedCamera() {
  const { camera, cameraBox, size, picture } = state.scene;
  return JSON.stringify([camera, cameraBox, size, picture, state.panel]);
}

/** The box as the designer has it, with any drag that is under way. */
function placedBox() {
  const drag = currentDrag();
  if (drag && held.grabbed) return draggedBox(held.grabbed, drag);
  return held.camera === savedCamera() ? held.box : null;
}

/** @param {{point: number, was: WireBox}} grabbed @param {Pointer} pointer */
function draggedBox({ point, was }, { start, at }) {
  if (point < 8 + 2 * was.uprights.length) return withPoint(was, point, at);
  const whole = { ...was, uprights: [...was.uprights, /** @type {Box} */ ([0, 0, 0, 0])] };
  return withPoint(withPoint(whole, point - 1, start), point, at);
}

/** @returns {{box: WireBox | null, fit: Fit | null, fresh: boolean, trouble: string}} */
function current() {
  const placed = placedBox();
  const { answer: fit, fresh, trouble } = ask("wire_box", placed ?? {});
  return { box: placed ?? fit?.box ?? null, fit, fresh, trouble };
}

/** The box, once the corners that follow the others have come to rest. */
async function settledBox() {
  await answerTo("wire_box", placedBox() ?? {});
  return current().box;
}

/** @param {WireBox} box */
async function change(box) {
  Object.assign(held, { box, camera: savedCamera(), grabbed: null, adding: false });
  if (!(await act("camera", box))) held.box = null;
  held.camera = savedCamera();
}

/** @returns {XY[]} */
function points() {
  const { box, fit } = current();
  if (!box || !fit) return [];
  const ends = box.uprights.flatMap(endsOf);
  return [...box.corners.map((corner, i) => corner ?? fit.corners[i]), ...ends];
}

/** @param {Box} upright @returns {XY[]} */
function endsOf([a, b, c, d]) {
  return [
    [a, b],
    [c, d],
  ];
}

function uprightEdges() {
  const further = (current().box?.uprights ?? []).map((_, i) => [8 + 2 * i, 9 + 2 * i]);
  return [...RING.map((i) => [i, i + 4]), ...further];
}

/** @param {number[][]} edges */
function linesOf(edges) {
  const all = points();
  return edges.map((edge) => edge.map((i) => all[i]));
}

/** @param {XY} at */
function pointAt(at) {
  const away = points().map((point) => distance(point, at));
  const least = Math.min(...away);
  return least <= pixels(1.5 * REACH) ? away.indexOf(least) : -1;
}

function draw() {
  const { box, fit, fresh } = current();
  const layers = { counters: { "aria-busy": !fresh } };
  if (!box || !fit) return { layers };
  const { corners } = box;
  const handles = points().map((point, i) => {
    const isFoot = i < 8 ? i < 4 : i % 2 === 0;
    return dots([point], `corner ${isFoot ? "foot" : ""} ${corners[i] === null ? "loose" : ""}`);
  });
  const worst = !currentDrag() && fit.worst && endsOf(fit.worst);
  const tops = fit.posts.map(([, top]) => top);
  const wash = [
    cased(fit.grid, "ground-grid"),
    cased(fit.posts, "post"),
    dots(tops, "post"),
    cased(fit.feet, "footing"),
  ];
  const counters = [
    cased(linesOf(FLOOR), "wire feet"),
    cased(linesOf([...ROOF, ...uprightEdges()]), "wire"),
    worst && cased([worst], "wire worst"),
    ...handles,
    worst && pinned(worst[1], Infinity, "worst", pill("agrees least", {}, [0, -22])),
  ];
  return { wash, counters, layers };
}

/** @param {WireBox} old @param {number} point @param {XY} at @returns {WireBox} */
function withPoint(old, point, at) {
  const to = /** @type {XY} */ (at.map((side) => Math.round(side * 10) / 10));
  const next = structuredClone(old);
  if (point < 8) next.corners[point] = to;
  else next.uprights[(point - 8) >> 1].splice(2 * (point % 2), 2, ...to);
  return next;
}

/** @param {number} point */
function lensOn(point) {
  const edges = [...FLOOR, ...ROOF, ...uprightEdges()].filter((edge) => edge.includes(point));
  return magnifier(points()[point], linesOf(edges));
}

/** A post one elevation high under the pointer, to hold against anything in the picture. @param {XY} at */
function postAt(at) {
  const { fit } = current();
  if (!fit?.raising || !fit.usable) return null;
  const [x, y, w] = fit.raising.map(([a, b, c]) => a * at[0] + b * at[1] + c);
  return w > 0 && cased([[at, [x / w, y / w]]], "wire");
}

function verdict() {
  const { box, fit, trouble } = current();
  if (!box || !fit) return trouble && html("p", { class: "verdict bad" }, `${sentence(trouble)}.`);
  if (fit.problem) {
    const kept = fit.usable ? "" : " This box is not used.";
    return html("p", { class: "verdict bad" }, `${sentence(fit.problem)}.${kept}`);
  }
  if (!fit.usable) {
    const placed = box.corners.filter(Boolean).length;
    const needs = "Five will do, if some are at the foot and two at the top.";
    return html("p", { class: "verdict" }, `${placed} of 8 corners placed. ${needs}`);
  }
  if (fit.warning)
    return html("p", { class: "verdict bad" }, `${fit.warning.map(sentence).join(". ")}.`);
  const miss = Math.max(Math.ceil(fit.miss), 1);
  if (fit.miss > ROUGH * state.scene.size[0]) {
    const why = "Does each stand on the lowest ground, and reach one elevation?";
    return html("p", { class: "verdict" }, `Fitted, but an upright is ${miss} px off. ${why}`);
  }
  const check =
    "The grid should lie flat on the ground, and the blue posts reach the roofs of elevation 1.";
  return html("p", { class: "verdict good" }, `Fitted to ${miss} px. ${check}`);
}

/** @param {number} height */
async function setHeight(height) {
  const box = await settledBox();
  if (box && box.height !== height) await change({ ...box, height });
}

function startAgain() {
  return change({ corners: Array(8).fill(null), uprights: [], height: current().box?.height ?? 1 });
}

/** @type {Tool} */
export const cameraTool = {
  name: "Camera",
  key: "Shift+C",
  icon: "camera",
  hidesBalance: true,
  suits: (scene) => !scene.hex && !scene.heightmap && !scene.level,
  hint: () =>
    held.adding
      ? "Drag from a spot on the lowest ground to the point one elevation above it · [Esc] cancels"
      : "Drag a hollow corner into place, or click it if it is there · double-click one to let it go",
  options: () => [
    !current().fit?.usable &&
      aside(
        "For a slanted picture. Drag the box’s corners onto a building that stands " +
          "on the lowest ground: orange corners at its foot, white ones at its top. " +
          "Leave any that you can’t see, and they follow.",
      ),
    row("Box is", choice("Box is", HEIGHTS, current().box?.height ?? 1, setHeight)),
    aside("Say whether its roof is at elevation 1 or 2."),
    verdict(),
    state.scene.camera &&
      !Object.keys(state.scene.regions).length &&
      button("Next: draw regions with the pen", () => take(penTool), { class: "button primary" }),
    button("Add an upright", () => Object.assign(held, { adding: !held.adding }), {
      icon: "plus",
      "aria-pressed": held.adding,
    }),
    current().box?.corners.some(Boolean) && button("Start again", startAgain),
    state.scene.camera && button("Remove the camera", () => act("no_camera")),
  ],
  draw,
  cursor({ at, dragging }) {
    if (dragging) return [held.grabbed && lensOn(held.grabbed.point)];
    const near = pointAt(at);
    return [held.adding ? magnifier(at, []) : near < 0 ? postAt(at) : lensOn(near)];
  },
  leave: () => Object.assign(held, { adding: false }),
  async grab({ at }) {
    held.grabbed = null;
    const was = await settledBox();
    if (!was) return false;
    const point = held.adding ? 9 + 2 * was.uprights.length : pointAt(at);
    held.grabbed = point < 0 ? null : { point, was };
    return point >= 0;
  },
  drop: (pointer) => held.grabbed && change(draggedBox(held.grabbed, pointer)),
  click({ at, again }) {
    const [{ box }, point] = [current(), pointAt(at)];
    return box?.corners[point] === null && !again && change(withPoint(box, point, at));
  },
  async doubleClick({ at }) {
    const [box, point] = [await settledBox(), pointAt(at)];
    if (!box || point < 0) return;
    const corners = box.corners.map((corner, i) => (i === point ? null : corner));
    await change({
      ...box,
      corners,
      uprights: box.uprights.filter((_, i) => i !== (point - 8) >> 1),
    });
  },
  press: (key) => key === "Escape" && held.adding && Object.assign(held, { adding: false }),
};
