/** Clicking a region, or dragging across several, for all the tools that paint. */
/** @import {Pointer, Region, Tool, XY} from "../types.js" */

import { magnified } from "../board/labels.js";
import { layers, show } from "../board/layers.js";
import { washes } from "../board/light.js";
import { distance, regionAt } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { state } from "../store.js";

/** @type {Region | undefined} */
let hovered;

/** Show which region a click would take. @param {Pointer} pointer */
export function hover({ at }) {
  const region = regionAt(at);
  const shown = layers.pointer.querySelector(".hover")?.getAttribute("data-region");
  if (region && region === hovered && shown === region.id) return;
  hovered = region;
  show("pointer", ...washes(region ? [region.id] : [], "hover"), region && magnified(region));
}

/**
 * One stroke is one edit, and so one step of undo.
 * @param {(ids: string[], first: Region) => unknown} paint
 * @returns {Required<Pick<Tool, "grab" | "move" | "drop" | "click">>}
 */
export function brushing(paint) {
  /** @type {Set<string>} */
  let touched = new Set();
  /** @type {XY} */
  let last = [0, 0];

  /** A quick hand moves far between events, so the way between them counts too. @param {XY} to */
  function sweep(to) {
    const steps = Math.ceil(distance(last, to) / pixels(6)) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = last.map((from, axis) => from + ((to[axis] - from) * step) / steps);
      const region = regionAt([x, y]);
      if (region) touched.add(region.id);
    }
    last = to;
  }

  function lift() {
    const ids = [...touched].filter((id) => id in state.scene.regions);
    show("pointer");
    if (ids.length) paint(ids, state.scene.regions[ids[0]]);
  }

  return {
    grab({ at }) {
      [touched, last] = [new Set(), at];
      sweep(at);
      return touched.size > 0;
    },
    move(pointer) {
      if (!pointer.dragging) return hover(pointer);
      sweep(pointer.at);
      show("pointer", ...washes([...touched], "brushed"));
    },
    drop: lift,
    click: lift,
  };
}
