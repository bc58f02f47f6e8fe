/** Real matches as trails over the picture, and dragging them into place. */
/** @import {Pointer, Tool, XY} from "../types.js" */

import { pill, pinned, stroke } from "../board/marks.js";
import { pixels } from "../board/viewport.js";
import { currentDrag } from "../pointer.js";
import { answerTo, ask } from "../questions.js";
import { call } from "../server.js";
import { own } from "../state.js";
import { act, upload } from "../store.js";
import { take } from "../toolbox.js";
import { aside, button, chooseFile, counted, iconButton, setting, toggle } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { html, svg } from "../ui/dom.js";

/**
 * @typedef {object} Trails
 * @property {string[]} files
 * @property {XY[]} anchors
 * @property {XY[][][]} trails
 * @property {XY} heights
 * @property {number} off
 * @property {boolean} farOff
 * @property {number | null} closeness
 * @property {[number[], number] | null} odd Anchors of which one is misplaced, and its metres out.
 * @property {XY | null} loose Where one more anchor would help most.
 */

/** From the lowest floor to the highest. */
const SHADES = ["#7a6cff", "#35a7ff", "#2fe0d0", "#7dec52", "#ffe733", "#ff9a2e", "#ff5a6e"];
/** Screen pixels within which a press takes an anchor, or the trails. */
const [ON_ANCHOR, ON_TRAIL] = [14, 40];
/** The closeness below which a fit is called rough. */
const ROUGH = 0.3;

const grabbed = own("match", { held: /** @type {number | null} */ (null) });
const view = own("trails", { faint: false });

/** @param {File} file */
export function isMatch(file) {
  return /\.(csv|tsv|txt|log)$/i.test(file.name);
}

/** A map's first match may have several arenas. Any more follow that one. @param {File} file */
export async function importMatch(file) {
  const use = async (round = "") => {
    closeDialog();
    if (await upload("match", file, { round })) take(matchTool);
  };
  /** @type {{rounds: Record<string, {when: string, dots: XY[]}>}} */
  const { rounds } = await call("match_rounds", { body: file, params: { file: file.name } });
  const choices = Object.entries(rounds);
  if (!choices.length) return use();
  return openDialog("Which round is this arena?", () => [
    aside(`${file.name} was played on several arenas.`),
    ...choices.map(([round, { when, dots }]) =>
      button([sketch(dots), `Round ${round}: ${when}`], () => use(round)),
    ),
  ]);
}

/** @param {XY[]} dots */
function sketch(dots) {
  const d = dots.map(([x, y]) => `M${x} ${y}h0`).join("");
  return svg("svg", { class: "round-sketch", viewBox: "-2 -2 104 104" }, svg("path", { d }));
}

/** @param {Pointer} pointer */
function dragOf({ start, at }) {
  return { drag: [start, at], held: grabbed.held };
}

/** The match as it lies, or while it is dragged as it would. @returns {Trails | null} */
function shown() {
  const drag = currentDrag();
  const { answer } = ask("trails", drag ? dragOf(drag) : {});
  return answer?.files.length ? answer : null;
}

/** @param {XY} at @param {XY[]} points @param {number} reach */
function nearest([x, y], points, reach) {
  const gaps = points.map((point) => Math.hypot(point[0] - x, point[1] - y));
  const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  return least <= pixels(reach) ? gaps.indexOf(least) : null;
}

function draw() {
  const match = shown();
  if (!match) return {};
  const trails = match.trails.map((lines, n) => stroke(lines, "trail", { stroke: SHADES[n] }));
  const ring = match.loose && !currentDrag() ? [match.loose] : [];
  return {
    counters: [
      svg("g", { class: view.faint || currentDrag() ? "trails faint" : "trails" }, ...trails),
      ...ring.map((at) => pinned(at, Infinity, "no-anchor", svg("circle", { r: 26 }))),
      ...match.anchors.map((at, n) =>
        pinned(
          at,
          Infinity,
          match.odd?.[0].includes(n + 1) ? "match-anchor odd" : "match-anchor",
          svg("path", { d: "M0 -16L16 0L0 16L-16 0Z" }),
          pill(String(n + 1)),
        ),
      ),
    ],
  };
}

/** @param {Trails} match */
function heightKey({ heights: [low, high] }) {
  const stops = SHADES.map((fill, x) => svg("rect", { x, width: 1.05, height: 1, fill }));
  const bar = { viewBox: `0 0 ${SHADES.length} 1`, preserveAspectRatio: "none" };
  const scale = [`Trails: ${low} m`, svg("svg", bar, ...stops), `${high} m`];
  return html("div", { class: "height-key" }, ...scale);
}

/** @param {Trails} match */
function describeFit({ anchors, off, farOff, closeness, odd, loose }) {
  /** @param {string} text */
  const warn = (text) => html("p", { class: "far-off", role: "alert" }, text);
  return [
    aside(
      anchors.length > 1
        ? `Lined up by ${counted(anchors.length, "anchor")}.`
        : "This is only a guess. Drag two points that you recognise, far apart, to their places.",
    ),
    // The walls can't tell of a few metres, so no fit is called good while a part may be astray.
    ...(closeness === null ? [] : gauge(closeness * (odd || farOff ? 0.29 : loose ? 0.59 : 1))),
    odd && warn(describeOdd(odd, anchors.length)),
    farOff &&
      warn(`${Math.round(off * 100)}% of the fighting lies off the board, which is too much.`),
    loose &&
      aside(
        "The fighting in the ring is far from any anchor. Drag it, or double-click if it is right.",
      ),
    anchors.length > 1 &&
      !(loose || odd || farOff) &&
      aside(
        (closeness ?? 1) < ROUGH
          ? "All the fighting is near an anchor, but many trails cross walls. See that they pass through the doorways."
          : "All the fighting is near an anchor. Within a few metres is close enough to trace.",
      ),
    !farOff && aside("Some trails may leave the picture, which often omits the spawn rooms."),
  ];
}

/** @param {[number[], number]} odd @param {number} count */
function describeOdd([numbers, metres], count) {
  const far = `${Math.round(metres)} m`;
  return numbers.length < count
    ? `Anchor ${numbers.join(" or ")} is ${far} from where the others put it. Move it or remove it.`
    : `The anchors disagree by ${far}. Add one more to learn which is out.`;
}

/** @param {number} closeness */
function gauge(closeness) {
  const word = closeness < ROUGH ? "rough" : closeness < 0.6 ? "fair" : "good";
  const bar = { value: 0.05 + closeness * 0.95, low: 0.335, high: 0.62, optimum: 1 };
  return [
    html("label", { class: "height-key" }, `Fit: ${word}`, html("meter", bar)),
    aside("The bar grows as anchors cover the fighting, and the trails keep clear of walls."),
  ];
}

/** @type {Tool} */
export const matchTool = {
  name: "Match",
  key: "Shift+G",
  icon: "match",
  hidesBalance: true,
  hint: () =>
    shown()
      ? "Drag a point of the trails to its place on the picture · double-click to add or remove an anchor"
      : "Drop a ScrimTime log or a CSV of a real match on the page",
  options() {
    const [match, { trouble, fresh }] = [shown(), ask("trails", {}, { wanted: false })];
    const choose = () => chooseFile(importMatch);
    if (!match) {
      const why = "A real match shows the level’s heights, its doors and ramps, and who sees whom.";
      const waiting = fresh ? why : "Looking for the best fit…";
      return [aside(trouble || waiting), button("Choose a match…", choose, { icon: "match" })];
    }
    const isLast = match.files.length === 1 && match.anchors.length > 0;
    const files = match.files.map((name) =>
      html(
        "li",
        { key: name },
        html("span", {}, name),
        iconButton("close", `Remove ${name}${isLast ? " and its anchors" : ""}`, () =>
          act("remove_match", { name }),
        ),
      ),
    );
    return [
      heightKey(match),
      toggle("Faint trails, to see the picture", view.faint, setting(view, "faint")),
      ...describeFit(match),
      match.anchors.length > 0 && button("Start again", () => act("drop_match_anchors", {})),
      html("ul", { class: "list" }, ...files),
      button("Add a match…", choose),
    ];
  },
  draw,
  takeFile: importMatch,
  async grab({ at }) {
    /** @type {Trails | null} */
    const match = await answerTo("trails");
    if (!match?.files.length) return false;
    grabbed.held = nearest(at, match.anchors, ON_ANCHOR);
    return grabbed.held !== null || nearest(at, match.trails.flat(2), ON_TRAIL) !== null;
  },
  drop: (pointer) => act("drag_match", dragOf(pointer)),
  async doubleClick({ at }) {
    /** @type {Trails | null} */
    const match = await answerTo("trails");
    if (!match?.files.length) return false;
    const held = nearest(at, match.anchors, ON_ANCHOR);
    if (held !== null) return act("drop_match_anchors", { held });
    const isOnTrail = nearest(at, match.trails.flat(2), ON_TRAIL) !== null;
    return isOnTrail && act("drag_match", { drag: [at, at] });
  },
};
