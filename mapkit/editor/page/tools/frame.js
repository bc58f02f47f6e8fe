/** Cropping and turning the picture. What is traced on it moves too. */
/** @import {Box, Tool, XY} from "../types.js" */

import { layers, show } from "../board/layers.js";
import { cased, dots, stroke } from "../board/marks.js";
import { REACH } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { sightSource } from "../sidebars/settings.js";
import { act, announce, state, upload } from "../store.js";
import { suits, take } from "../toolbox.js";
import { button, chooseFile, field, iconButton, numberIn, row } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { toast } from "../ui/toasts.js";
import { cameraTool } from "./camera.js";
import { penTool } from "./pen.js";
import { placesTool } from "./places.js";
import { traceTool } from "./trace.js";

/** @type {Box | null} */
let box = null;
/** Which of the box's four sides follow the pointer. @type {number[]} */
let sides = [];
/** @type {XY} */
let pressed = [0, 0];

/** @param {Box} corners @returns {XY[]} */
function ring([left, top, right, bottom]) {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
}

/** @param {Box | null} next */
function setBox(next) {
  box = next;
  const outside = box && stroke([ring([0, 0, ...state.scene.size]), ring(box)], "dim");
  show("counters", outside, box && cased([ring(box)], "sketch"), box && dots(ring(box)));
}

/** @param {{crop?: Box | null, turn?: number | "auto"}} how */
async function apply(how) {
  const done = act("frame", { crop: box, ...how });
  box = null;
  const result = await done;
  layers.picture.removeAttribute("transform");
  setBox(null);
  announce("tool");
  return result;
}

/** @param {string} text */
async function turnTo(text) {
  const degrees = Number(numberIn(text.replace("°", "").replace("−", "-")));
  if (Number.isFinite(degrees)) return apply({ turn: degrees - state.scene.turn });
  toast([`"${text}" is not an angle`, "type degrees clockwise, such as 20 or -7.5"], "refusal");
  return null;
}

/** The way on, and then another. Places cannot grow on a still, which shows walls' faces too. */
function nextSteps() {
  const { camera, level, settings } = state.scene;
  /** @param {string} words @param {Tool} tool */
  const next = (words, tool) =>
    button(`Next: ${words}`, () => take(tool), { class: "button primary" });
  if (level) return [next("trace the regions", traceTool)];
  if (!camera && settings.sightFrom !== "zones") {
    const auto = button("Or let mapkit propose regions", () => take(traceTool));
    return [next("click each place", placesTool), auto];
  }
  if (camera || !suits(cameraTool)) return [next("draw regions with the pen", penTool)];
  return [next("fit the camera", cameraTool), button("Or skip to the pen", () => take(penTool))];
}

/** It turns within the quarter that the picture is in. @param {HTMLInputElement} angle */
function turnSlider(angle) {
  const { turn } = state.scene;
  const start = turn - 90 * Math.trunc((turn + 44.99 * Math.sign(turn)) / 90);
  const [width, height] = state.scene.size;
  const slider = html("input", {
    type: "range",
    min: -45,
    max: 45,
    step: 0.5,
    value: start,
    "aria-label": "Degrees to turn",
    "data-name": "Degrees to turn",
    oninput() {
      const more = slider.valueAsNumber - start;
      layers.picture.setAttribute("transform", `rotate(${more} ${width / 2} ${height / 2})`);
      angle.value = `${Number((turn + more).toFixed(2))}°`;
    },
    onchange: () => apply({ turn: slider.valueAsNumber - start }),
  });
  return slider;
}

/** @type {Tool} */
export const frameTool = {
  name: "Crop and turn",
  key: "C",
  icon: "frame",
  hidesBalance: true,
  hint: () =>
    box
      ? "Drag a side to adjust it · [Enter] crops · [Esc] keeps it all"
      : "Drag a box round the part to keep",
  options() {
    const { picture, regions, hex } = state.scene;
    const choose = () => chooseFile((file) => upload("picture", file));
    if (!picture) return [button("Choose a picture…", choose, { icon: "picture" })];
    const isNew = !Object.keys(regions).length;
    const angle = field("Angle", `${state.scene.turn}°`, turnTo);
    return [
      box && button("Crop", () => apply({}), { class: "button primary", icon: "frame" }),
      row(
        "Turn",
        iconButton("left", "Turn left", () => apply({ turn: -90 })),
        turnSlider(angle),
        iconButton("right", "Turn right", () => apply({ turn: 90 })),
      ),
      row("Angle", angle),
      button("Turn to need the least paper", () => apply({ turn: "auto" })),
      button("Replace the picture…", choose),
      ...(hex ? [] : sightSource({ offersCamera: !isNew })),
      ...(isNew && !box ? nextSteps() : []),
    ];
  },
  enter: () => setBox(null),
  grab({ at }) {
    const isNear = (/** @type {number} */ side) =>
      box && Math.abs(box[side] - at[side % 2]) < pixels(REACH);
    [sides, pressed] = [[0, 1, 2, 3].filter(isNear), at];
    return Boolean(state.scene.picture);
  },
  move({ at, dragging }) {
    if (!dragging) return;
    /** @type {Box} */
    const next = box && sides.length ? [...box] : [...pressed, ...at];
    for (const side of sides) next[side] = at[side % 2];
    const within = next.map((edge, side) =>
      Math.max(0, Math.min(edge, state.scene.size[side % 2])),
    );
    setBox(/** @type {Box} */ (within));
  },
  drop() {
    const [a, b, c, d] = box ?? [0, 0, 0, 0];
    const isEmpty = Math.abs(a - c) < 1 || Math.abs(b - d) < 1;
    setBox(isEmpty ? null : [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)]);
    announce("tool");
  },
  press(key) {
    if (!box || (key !== "Enter" && key !== "Escape")) return false;
    if (key === "Enter") apply({});
    else setBox(null);
    announce("tool");
    return true;
  },
};
