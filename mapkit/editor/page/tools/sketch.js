/** Drawing a path, for all the tools that take one: by clicks, freehand, or along the picture's edges. */
/** @import {Pointer, Tool, XY} from "../types.js" */

import { drawGrid, gridOption } from "../board/grid.js";
import { cased, dots, stroke } from "../board/marks.js";
import { distance, footOn, outlines, REACH, snapped } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { ask } from "../questions.js";
import { call } from "../server.js";
import { own, state } from "../state.js";
import { toggle } from "../ui/controls.js";

/** Screen pixels round the last point in which the magnet looks for edges. */
const MAGNET_REACH = 260;
/** A refused path with more points than this is handed back, to be mended. */
const WORTH_KEEPING = 5;

const pen = own("sketch", {
  magnetic: false,
  /** Each click, with the path that leads to it. @type {{at: XY, path: XY[]}[]} */
  legs: [],
  /** The last click ended a path. */
  ended: false,
});

export function toggleMagnet() {
  pen.magnetic = !pen.magnetic;
}

export function magnetOption() {
  const available = Boolean(state.scene.picture);
  return available
    ? toggle("Follow the picture’s edges", pen.magnetic, toggleMagnet, "G")
    : gridOption();
}

/** What to ask the magnet, if it is in use. @param {XY} end */
function magnetSpan(end) {
  const start = pen.legs.at(-1)?.at;
  return pen.magnetic && state.scene.picture && start
    ? { start, end, reach: pixels(MAGNET_REACH) }
    : null;
}

/** The way from the last click to the pointer. @param {XY} tip @returns {XY[]} */
function wayAhead(tip) {
  const span = magnetSpan(tip);
  const { answer, asked } = span ? ask("magnet", span) : { answer: null, asked: null };
  return answer && asked.start === span?.start ? answer.path.slice(1) : [tip];
}

/** @param {XY} at */
async function addLeg(at) {
  const body = magnetSpan(at);
  // If the magnet is refused, the leg stays straight.
  const found = body && (await call("ask/magnet", { body }).catch(() => null));
  pen.legs = [...pen.legs, { at, path: found?.path.slice(1) ?? [at] }];
}

/**
 * The handlers of a tool that draws a path.
 * @param {object} tool
 * @param {string} tool.start The hint until a path is begun.
 * @param {boolean} [tool.fills]
 * @param {() => XY[][]} [tool.guides] More lines to snap to.
 * @param {(path: XY[]) => Promise<unknown>} tool.finish Gives null to have the path handed back.
 * @returns {Required<Pick<Tool, "hint" | "isDrawing" | "leave" | "grab" | "cursor" | "drop" | "click" | "press">>}
 */
export function sketching({ start, fills = false, guides = () => [], finish }) {
  const snap = (/** @type {XY} */ at, /** @type {Pointer} */ { alt }) =>
    snapped({ at, alt }, [...outlines(), { lines: guides() }]);

  /** @param {Pointer} pointer */
  function aim(pointer) {
    const { legs } = pen;
    const last = legs.at(-1);
    const tip =
      last && pointer.shift
        ? { at: squared(last.at, pointer.at), kind: "free" }
        : snap(pointer.at, pointer);
    // The grid may have put the first point out of reach of the click that made it.
    const isBack = (/** @type {XY} */ first) =>
      distance(first, pointer.at) < pixels(REACH) || !distance(first, tip.at);
    return legs.length > 2 && isBack(legs[0].at) ? { at: legs[0].at, kind: "on-vertex" } : tip;
  }

  async function end() {
    pen.ended = true;
    const refused = (await finish(pen.legs.flatMap((leg) => leg.path))) === null;
    if (!refused || pen.legs.length <= WORTH_KEEPING) pen.legs = [];
  }

  return {
    hint: () =>
      pen.legs.length
        ? "[Enter] or a double click ends the path · [Backspace] takes a point back · [Alt] doesn’t snap · [Esc] drops it"
        : start,
    isDrawing: () => pen.legs.length > 0,
    cursor(pointer) {
      const [{ legs }, tip] = [pen, aim(pointer)];
      const clicked = legs.length ? [...legs.flatMap((leg) => leg.path), ...wayAhead(tip.at)] : [];
      const path = pointer.dragging ? pointer.path : clicked;
      return [
        ...drawGrid(),
        fills && path.length > 2 && stroke([path], "draft"),
        path.length > 0 && cased([path], "sketch"),
        dots(legs.map((leg) => leg.at)),
        dots([tip.at], tip.kind),
      ];
    },
    leave: () => Object.assign(pen, { legs: [] }),
    // Once a path is begun, a drag pans, so that a long one can be followed.
    grab: () => !pen.legs.length,
    drop(pointer) {
      const [first, between] = [snap(pointer.start, pointer).at, pointer.path.slice(1, -2)];
      const closes = between.length > 7 && distance(first, pointer.at) < pixels(2 * REACH);
      const last = closes ? first : snap(pointer.at, pointer).at;
      return finish(smoothed([first, ...between, last], pixels(2)));
    },
    async click(pointer) {
      // The first click of a double one has ended the path already.
      if (pointer.again && pen.ended) return;
      pen.ended = false;
      const [last, tip] = [pen.legs.at(-1), aim(pointer)];
      if (last && (distance(last.at, pointer.at) < pixels(4) || !distance(last.at, tip.at))) {
        if (pen.legs.length > 1) await end();
        return;
      }
      await addLeg(tip.at);
      if (pen.legs.length > 3 && tip.at === pen.legs[0].at) await end();
    },
    press(key) {
      if (!pen.legs.length) return false;
      if (key === "Enter") return end();
      if (key === "Escape") pen.legs = [];
      else if (key === "Backspace" || key === "Delete") pen.legs = pen.legs.slice(0, -1);
      else return false;
      return true;
    },
  };
}

/** The point as far away, at the nearest eighth of a turn. @param {XY} from @param {XY} to @returns {XY} */
function squared(from, to) {
  const eighth = Math.PI / 4;
  const angle = Math.round(Math.atan2(to[1] - from[1], to[0] - from[0]) / eighth) * eighth;
  const length = distance(from, to);
  return [from[0] + length * Math.cos(angle), from[1] + length * Math.sin(angle)];
}

/** Douglas and Peucker's few points for a freehand stroke. @param {XY[]} path @param {number} slack @returns {XY[]} */
export function smoothed(path, slack) {
  const [first, last] = [path[0], path[path.length - 1]];
  const strays = path.map((point) => distance(point, footOn(point, first, last)));
  const worst = strays.indexOf(Math.max(...strays));
  if (strays[worst] <= slack) return [first, last];
  return [
    ...smoothed(path.slice(0, worst + 1), slack),
    ...smoothed(path.slice(worst), slack).slice(1),
  ];
}
