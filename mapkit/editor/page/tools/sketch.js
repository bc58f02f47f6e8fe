/** Drawing a path, for all the tools that take one: by clicks, freehand, or along the picture's edges. */
/** @import {Pointer, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, dots, stroke } from "../board/marks.js";
import { distance, footOn, outlines, REACH, snapped } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { asker, call } from "../server.js";
import { announce, state } from "../store.js";
import { toggle } from "../ui/controls.js";

/** Screen pixels round the last point in which the magnet looks for edges. */
const MAGNET_REACH = 260;
/** A refused path with more points than this is handed back, to be mended. */
const WORTH_KEEPING = 5;

let magnetic = false;

export function toggleMagnet() {
  magnetic = !magnetic;
  announce("tool");
}

export function magnetOption() {
  const available = Boolean(state.scene.picture);
  return available && toggle("Follow the picture’s edges", magnetic, toggleMagnet, "G");
}

/**
 * The handlers of a tool that draws a path.
 * @param {object} tool
 * @param {string} tool.start The hint until a path is begun.
 * @param {boolean} [tool.fills]
 * @param {() => XY[][]} [tool.guides] More lines to snap to.
 * @param {(path: XY[]) => Promise<unknown>} tool.finish Gives null to have the path handed back.
 * @returns {Required<Pick<Tool, "hint" | "leave" | "grab" | "move" | "drop" | "click" | "press">>}
 */
export function sketching({ start, fills = false, guides = () => [], finish }) {
  /** Each click, with the path that leads to it. @type {{at: XY, path: XY[], found?: Promise<void>}[]} */
  let legs = [];
  /** @type {XY[]} */
  let ahead = [];
  let tip = { at: /** @type {XY} */ ([0, 0]), kind: "" };
  let ended = false;

  const ask = asker("magnet", ({ path }) => {
    ahead = path.slice(1);
    draw();
  });
  const snap = (/** @type {Pointer} */ pointer) =>
    snapped(pointer, [...outlines(), { lines: guides() }]);
  const follows = () => magnetic && Boolean(state.scene.picture) && legs.length > 0;
  const span = (/** @type {XY} */ end) => ({
    start: legs[legs.length - 1].at,
    end,
    reach: pixels(MAGNET_REACH),
  });

  function draw() {
    const path = [...legs.flatMap((leg) => leg.path), ...ahead];
    const corners = legs.map((leg) => leg.at);
    show(
      "pointer",
      fills && path.length > 2 && stroke([path], "draft"),
      legs.length > 0 && cased([path], "sketch"),
      dots(corners),
      tip.kind && dots([tip.at], tip.kind),
    );
  }

  /** @param {typeof legs} next */
  function set(next) {
    [legs, ahead] = [next, []];
    ask(null);
    draw();
    announce("tool");
  }

  /** @param {Pointer} pointer */
  function aim(pointer) {
    const isOn = (/** @type {XY} */ at) => distance(at, pointer.at) < pixels(REACH);
    if (legs.length > 2 && isOn(legs[0].at)) return { at: legs[0].at, kind: "on-vertex" };
    const last = legs.at(-1);
    return last && pointer.shift
      ? { at: squared(last.at, pointer.at), kind: "free" }
      : snap(pointer);
  }

  /** @param {XY} at */
  function add(at) {
    /** @type {typeof legs[0]} */
    const leg = { at, path: [at] };
    const keep = (/** @type {{path: XY[]}} */ { path }) => {
      leg.path = path.slice(1);
      if (legs.includes(leg)) draw();
    };
    // If the magnet is refused, the leg stays straight.
    if (follows()) leg.found = call("ask/magnet", { body: span(at) }).then(keep, () => {});
    set([...legs, leg]);
  }

  async function end() {
    ended = true;
    const done = legs;
    set([]);
    await Promise.all(done.map((leg) => leg.found));
    const refused = (await finish(done.flatMap((leg) => leg.path))) === null;
    if (refused && done.length > WORTH_KEEPING && !legs.length) set(done);
  }

  return {
    hint: () =>
      legs.length
        ? "[Enter] or a double click ends the path · [Backspace] takes a point back · [Alt] doesn’t snap · [Esc] drops it"
        : start,
    leave() {
      [legs, ahead] = [[], []];
      ask(null);
    },
    grab(pointer) {
      tip = aim(pointer);
      // Once a path is begun, a drag pans, so that a long one can be followed.
      return !legs.length;
    },
    move(pointer) {
      if (pointer.dragging && !legs.length) legs = [{ at: tip.at, path: [tip.at] }];
      tip = aim(pointer);
      if (pointer.dragging) ahead.push(pointer.at);
      else if (follows()) ask(span(tip.at));
      else ahead = legs.length ? [tip.at] : [];
      draw();
    },
    drop(pointer) {
      const first = legs[0].at;
      const closes = ahead.length > 8 && distance(first, pointer.at) < pixels(2 * REACH);
      const last = closes ? first : snap(pointer).at;
      legs = [{ at: last, path: smoothed([first, ...ahead.slice(0, -1), last], pixels(2)) }];
      end();
    },
    click(pointer) {
      const last = legs.at(-1);
      // The first click of a double one has ended the path already.
      if (pointer.again && ended) return;
      ended = false;
      tip = aim(pointer);
      if (last && (distance(last.at, pointer.at) < pixels(4) || !distance(last.at, tip.at))) {
        if (legs.length > 1) end();
        return;
      }
      add(tip.at);
      if (legs.length > 3 && tip.at === legs[0].at) end();
    },
    press(key) {
      if (!legs.length) return false;
      if (key === "Enter") end();
      else if (key === "Escape") set([]);
      else if (key === "Backspace" || key === "Delete") set(legs.slice(0, -1));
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
