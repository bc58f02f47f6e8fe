/** Fitting a perspective still's camera, by dragging a wire box onto something one level high. */
/** @import {Box, Tool, XY} from "../types.js" */

import "../sidebars/plan.js";
import { layers, show } from "../board/layers.js";
import { magnifier } from "../board/magnifier.js";
import { cased, dots, pill, pinned } from "../board/marks.js";
import { distance, REACH } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { asker } from "../server.js";
import { act, announce, state } from "../store.js";
import { take } from "../toolbox.js";
import { aside, button, sentence } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { complain } from "../ui/toasts.js";
import { penTool } from "./pen.js";

/**
 * Points are numbered: the box's four feet, its four tops, then each further upright's two ends.
 * A corner is null until it is placed, and follows the others meanwhile.
 * @typedef {{corners: (XY | null)[], uprights: Box[]}} WireBox
 * @typedef {object} Fit
 * @property {WireBox} box
 * @property {XY[]} corners
 * @property {boolean} usable
 * @property {string | null} problem
 * @property {XY[][]} grid
 * @property {XY[][]} posts
 * @property {number[][] | null} raising From a point of the ground to the one a level above it.
 * @property {Box | null} worst
 * @property {number} miss
 */

/** The share of the picture’s width past which a miss is more than a slip of the hand. */
const ROUGH = 0.007;
const RING = [0, 1, 2, 3];
const FLOOR = RING.map((i) => [i, (i + 1) % 4]);
const ROOF = FLOOR.map(([a, b]) => [a + 4, b + 4]);

/** @type {WireBox | null} */
let box = null;
/** @type {Fit | null} */
let fit = null;
/** The point being dragged, and the box as it was before. @type {{point: number, from: XY, was: WireBox} | null} */
let held = null;
let [inHand, adding, unsaved] = [false, false, false];
let saving = 0;
/** The map's camera that `box` stands for. */
let shown = "";

const ask = asker(
  "wire_box",
  async (/** @type {Fit} */ answer) => {
    [fit, box] = [answer, box ?? answer.box];
    draw();
    const fitted = box;
    if (unsaved && !held && answer.usable) await save();
    if (box === fitted) layers.counters.setAttribute("aria-busy", "false");
  },
  complain,
);

async function save() {
  unsaved = false;
  saving += 1;
  await act("camera", { ...box });
  saving -= 1;
  shown = savedCamera();
}

function savedCamera() {
  return JSON.stringify([state.scene.camera, state.scene.size, state.scene.picture]);
}

/** @returns {XY[]} */
function points() {
  if (!box || !fit) return [];
  const { corners } = fit;
  const ends = box.uprights.flatMap(endsOf);
  return [...box.corners.map((corner, i) => corner ?? corners[i]), ...ends];
}

/** @param {Box} upright @returns {XY[]} */
function endsOf([a, b, c, d]) {
  return [
    [a, b],
    [c, d],
  ];
}

function uprightEdges() {
  const further = (box?.uprights ?? []).map((_, i) => [8 + 2 * i, 9 + 2 * i]);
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
  if (!inHand || !box || !fit) return;
  const { corners } = box;
  const handles = points().map((point, i) => {
    const isFoot = i < 8 ? i < 4 : i % 2 === 0;
    return dots([point], `corner ${isFoot ? "foot" : ""} ${corners[i] === null ? "loose" : ""}`);
  });
  const worst = !held && fit.worst && endsOf(fit.worst);
  const tops = fit.posts.map(([, top]) => top);
  show("wash", cased(fit.grid, "ground-grid"), cased(fit.posts, "post"), dots(tops, "post"));
  show(
    "counters",
    cased(linesOf(FLOOR), "wire feet"),
    cased(linesOf([...ROOF, ...uprightEdges()]), "wire"),
    worst && cased([worst], "wire worst"),
    ...handles,
    worst && pinned(worst[1], Infinity, "worst", pill("agrees least", {}, [0, -22])),
  );
  announce("tool");
}

/** @param {WireBox} next @param {boolean} isFinal */
function change(next, isFinal) {
  [box, unsaved] = [next, isFinal];
  layers.counters.setAttribute("aria-busy", "true");
  ask(next);
  draw();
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

/** A post one level high under the pointer, to hold against anything in the picture. @param {XY} at */
function postAt(at) {
  if (!fit?.raising || !fit.usable) return null;
  const [x, y, w] = fit.raising.map(([a, b, c]) => a * at[0] + b * at[1] + c);
  return w > 0 && cased([[at, [x / w, y / w]]], "wire");
}

function verdict() {
  if (!box || !fit) return null;
  if (fit.problem) {
    const kept = fit.usable ? "" : " This box is not saved.";
    return html("p", { class: "verdict bad" }, `${sentence(fit.problem)}.${kept}`);
  }
  if (!fit.usable) {
    const placed = box.corners.filter(Boolean).length;
    const needs = "Five will do, if some are at the foot and two at the top.";
    return html("p", { class: "verdict" }, `${placed} of 8 corners placed. ${needs}`);
  }
  const miss = Math.max(Math.ceil(fit.miss), 1);
  if (fit.miss > ROUGH * state.scene.size[0]) {
    const why = "Does each stand on the lowest ground, and reach one level?";
    return html("p", { class: "verdict" }, `Fitted, but an upright is ${miss} px off. ${why}`);
  }
  const check = "The grid should lie flat on the ground, and the blue posts stand one level high.";
  return html("p", { class: "verdict good" }, `Fitted to ${miss} px. ${check}`);
}

function startAgain() {
  change({ corners: Array(8).fill(null), uprights: [] }, false);
}

/** @param {boolean} on */
function setAdding(on) {
  adding = on;
  announce("tool");
}

/** @type {Tool} */
export const cameraTool = {
  name: "Camera",
  key: "Shift+C",
  icon: "camera",
  hidesBalance: true,
  suits: (scene) => !scene.hex && !scene.heightmap && !scene.level,
  hint: () =>
    adding
      ? "Drag from a spot on the lowest ground to the point one level above it · [Esc] cancels"
      : "Drag a hollow corner into place, or click it if it is there · double-click one to let it go",
  options: () => [
    !fit?.usable &&
      aside(
        "For a slanted picture. Drag the box’s corners onto something one level high that stands " +
          "on the lowest ground: orange corners at its foot, white ones at its top. " +
          "Leave any that you can’t see, and they follow.",
      ),
    verdict(),
    state.scene.camera &&
      !Object.keys(state.scene.regions).length &&
      button("Next: draw regions with the pen", () => take(penTool), { class: "button primary" }),
    button("Add an upright", () => setAdding(!adding), { icon: "plus", "aria-pressed": adding }),
    box?.corners.some(Boolean) && button("Start again", startAgain),
    state.scene.camera && button("Remove the camera", () => act("no_camera")),
  ],
  enter() {
    inHand = true;
    draw();
  },
  refresh() {
    if (saving) return;
    // An undo, a crop or another tab has changed the camera, or else only the regions may have.
    if (savedCamera() !== shown) [box, held, unsaved, shown] = [null, null, false, savedCamera()];
    ask(box ?? {});
  },
  leave() {
    [inHand, adding, held] = [false, false, null];
    show("wash");
    show("counters");
  },
  grab({ at }) {
    if (!box) return false;
    const point = adding ? 9 + 2 * box.uprights.length : pointAt(at);
    held = point < 0 ? null : { point, from: at, was: box };
    return Boolean(held);
  },
  move({ at, dragging }) {
    if (dragging && held) {
      const { point, from, was } = held;
      const added = /** @type {Box[]} */ (adding ? [[...from, ...from]] : []);
      const whole = { ...was, uprights: [...was.uprights, ...added] };
      change(withPoint(adding ? withPoint(whole, point - 1, from) : whole, point, at), false);
      show("pointer", lensOn(point));
      return;
    }
    // A drag that ended with no drop was cancelled.
    if (held) change(held.was, false);
    held = null;
    const near = pointAt(at);
    show("pointer", adding ? magnifier(at, []) : near < 0 ? postAt(at) : lensOn(near));
  },
  drop() {
    [held, adding] = [null, false];
    show("pointer");
    if (box) change({ ...box }, true);
  },
  click({ at, again }) {
    const point = pointAt(at);
    held = null;
    if (box?.corners[point] === null && !again) change(withPoint(box, point, at), true);
  },
  doubleClick({ at }) {
    const point = pointAt(at);
    if (!box || point < 0) return;
    const corners = box.corners.map((corner, i) => (i === point ? null : corner));
    change({ corners, uprights: box.uprights.filter((_, i) => i !== (point - 8) >> 1) }, true);
  },
  press(key) {
    if (key !== "Escape" || !(adding || held)) return false;
    if (held) change(held.was, false);
    held = null;
    setAdding(false);
    return true;
  },
};
