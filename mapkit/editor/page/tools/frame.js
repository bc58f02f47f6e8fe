/** Cropping and turning the picture. What is traced on it moves too. */
/** @import {Box, Pointer, Tool} from "../types.js" */

import { boxRing, cased, dots, stroke } from "../board/marks.js";
import { REACH } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { currentDrag } from "../pointer.js";
import { sightSource } from "../sidebars/settings.js";
import { own, state } from "../state.js";
import { act, upload } from "../store.js";
import { suits, take } from "../toolbox.js";
import { button, chooseFile, iconButton, row } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { field, numberIn } from "../ui/fields.js";
import { refuse } from "../ui/messages.js";
import { cameraTool } from "./camera.js";
import { penTool } from "./pen.js";
import { placesTool } from "./places.js";
import { traceTool } from "./trace.js";

const held = own("frame", {
  /** @type {Box | null} */
  box: null,
  /** Degrees that the slider has turned the picture by, and that are not saved yet. */
  turning: 0,
});

/** The box as a drag leaves it: with the sides that it began on moved, or else a new one. @param {Pointer} pointer @returns {Box | null} */
function draggedBox({ start, at }) {
  const { box } = held;
  const isNear = (/** @type {number} */ side) =>
    box && Math.abs(box[side] - start[side % 2]) < pixels(REACH);
  const sides = [0, 1, 2, 3].filter(isNear);
  const next = box && sides.length ? [...box] : [...start, ...at];
  for (const side of sides) next[side] = at[side % 2];
  const [a, b, c, d] = next.map((edge, side) =>
    Math.max(0, Math.min(edge, state.scene.size[side % 2])),
  );
  const isEmpty = Math.abs(a - c) < 1 || Math.abs(b - d) < 1;
  return isEmpty ? null : [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
}

/** @param {{turn?: number | "auto"}} how */
async function apply(how) {
  const result = await act("frame", { crop: held.box, ...how });
  Object.assign(held, { box: null, turning: 0 });
  return result;
}

/** @param {string} text */
async function turnTo(text) {
  const degrees = Number(numberIn(text.replace("°", "").replace("−", "-")));
  if (Number.isFinite(degrees)) return apply({ turn: degrees - state.scene.turn });
  return refuse(`"${text}" is not an angle`, "type degrees clockwise, such as 20 or -7.5");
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

/** It turns within the quarter that the picture is in. */
function turnSlider() {
  const { turn } = state.scene;
  const start = turn - 90 * Math.trunc((turn + 44.99 * Math.sign(turn)) / 90);
  return html("input", {
    type: "range",
    min: -45,
    max: 45,
    step: 0.5,
    value: start + held.turning,
    "aria-label": "Degrees to turn",
    "data-name": "Degrees to turn",
    oninput: ({ target }) => Object.assign(held, { turning: target.valueAsNumber - start }),
    onchange: ({ value }) => apply({ turn: Number(value) - start }),
  });
}

/** @type {Tool} */
export const frameTool = {
  name: "Crop and turn",
  key: "C",
  icon: "frame",
  hidesBalance: true,
  hint: () =>
    held.box
      ? "Drag a side to adjust it · [Enter] crops · [Esc] keeps it all"
      : "Drag a box round the part to keep",
  options() {
    const { picture, regions, hex } = state.scene;
    const choose = () => chooseFile((file) => upload("picture", file));
    if (!picture) return [button("Choose a picture…", choose, { icon: "picture" })];
    const isNew = !Object.keys(regions).length;
    const angle = field(
      "Angle",
      `${Number((state.scene.turn + held.turning).toFixed(2))}°`,
      turnTo,
    );
    return [
      held.box && button("Crop", () => apply({}), { class: "button primary", icon: "frame" }),
      row(
        "Turn",
        iconButton("left", "Turn left", () => apply({ turn: -90 })),
        turnSlider(),
        iconButton("right", "Turn right", () => apply({ turn: 90 })),
      ),
      row("Angle", angle),
      button("Turn to need the least paper", () => apply({ turn: "auto" })),
      button("Replace the picture…", choose),
      ...(hex ? [] : sightSource({ offersCamera: !isNew })),
      ...(isNew && !held.box ? nextSteps() : []),
    ];
  },
  draw() {
    const [drag, [width, height]] = [currentDrag(), state.scene.size];
    const box = drag ? draggedBox(drag) : held.box;
    const transform = held.turning ? `rotate(${held.turning} ${width / 2} ${height / 2})` : null;
    const ring = box ? boxRing(box) : [];
    const outside = stroke([boxRing([0, 0, width, height]), ring], "dim");
    const counters = box ? [outside, cased([ring], "sketch"), dots(ring)] : [];
    return { counters, layers: { picture: { transform } } };
  },
  enter: () => Object.assign(held, { box: null, turning: 0 }),
  grab: () => Boolean(state.scene.picture),
  drop: (pointer) => Object.assign(held, { box: draggedBox(pointer) }),
  press(key) {
    if (!held.box) return false;
    return key === "Enter" ? apply({}) : key === "Escape" && Object.assign(held, { box: null });
  },
};
