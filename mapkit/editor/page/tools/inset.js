/** @import {Pointer, Region, Tool, XY} from "../types.js" */

import { washes } from "../board/light.js";
import { cased, movedTo } from "../board/marks.js";
import { ARROWS, covers, regionsAt } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { own, state } from "../state.js";
import { act, select, selectedRegions } from "../store.js";

/** Screen pixels that one press of an arrow carries a room. */
const STRIDE = 20;

/** The region that the arrows carry, and to where. */
const held = own("inset", { carried: /** @type {{id: string, to: XY} | null} */ (null) });

/** Where a drag puts the centre of a room. @param {Region} room @param {Pointer} pointer @returns {XY} */
function centreOf(room, { start, at }) {
  const [x, y] = room.inset && !isHome(room, start) ? room.inset : homeOf(room);
  return [x + at[0] - start[0], y + at[1] - start[1]];
}

/** @param {Region} region @param {XY} at */
function isHome(region, at) {
  return covers({ ...region, .../** @type {object} */ ({ inset: null }) }, at);
}

/** @param {Region} region @returns {XY} */
function homeOf({ bounds: [left, top, right, bottom] }) {
  return [(left + right) / 2, (top + bottom) / 2];
}

/** What a drag from here takes: an inset before what it lies on, and a room before its roof. @param {XY} at */
function roomAt(at) {
  const stack = regionsAt(at);
  const isCovered = (/** @type {Region} */ { id }) => stack.some(({ over }) => over.includes(id));
  return (
    stack.find((region) => !isHome(region, at)) ??
    stack.find(({ id }) => state.selection.by === insetTool && state.selection.ids.includes(id)) ??
    stack.find(isCovered) ??
    stack[0]
  );
}

/** @param {Region | undefined} room @param {XY} to */
function drawCarried(room, to) {
  return room ? [cased([[room.spot, to]], "leader"), cased(movedTo(room, to), "sketch")] : [];
}

/** @type {Tool} */
export const insetTool = {
  name: "Inset",
  key: "I",
  icon: "inset",
  suits: (scene) => !scene.hex,
  hint: () =>
    held.carried
      ? "[Enter] puts it down here · [Esc] leaves it where it was"
      : "Drag a covered room out to where it should print, or home again · the arrows carry the selected one",
  draw: () =>
    held.carried
      ? { pointer: drawCarried(state.scene.regions[held.carried.id], held.carried.to) }
      : {},
  cursor(pointer) {
    const room = roomAt(pointer.start);
    if (!room || held.carried) return [];
    return pointer.dragging
      ? drawCarried(room, centreOf(room, pointer))
      : washes([room.id], "brushed");
  },
  enter: () => Object.assign(held, { carried: null }),
  grab({ at }) {
    held.carried = null;
    return Boolean(roomAt(at));
  },
  drop(pointer) {
    const room = roomAt(pointer.start);
    return act("inset", {
      region: room.id,
      at: isHome(room, pointer.at) ? null : centreOf(room, pointer),
    });
  },
  click({ at }) {
    const ids = regionsAt(at).map(({ id }) => id);
    const [last] = state.selection.by === insetTool ? state.selection.ids : [];
    select([ids[(ids.indexOf(last) + 1) % ids.length] ?? ""]);
  },
  press(key) {
    const [[selected], { carried }] = [selectedRegions(), held];
    if (key in ARROWS && selected) {
      const [x, y] =
        (carried?.id === selected.id && carried.to) || selected.inset || homeOf(selected);
      const [dx, dy] = ARROWS[key].map((way) => way * pixels(STRIDE));
      held.carried = { id: selected.id, to: [x + dx, y + dy] };
    } else if (carried && (key === "Enter" || key === "Escape")) {
      const room = state.scene.regions[carried.id];
      if (key === "Enter" && room)
        act("inset", { region: room.id, at: isHome(room, carried.to) ? null : carried.to });
      held.carried = null;
    } else return false;
    return true;
  },
};
