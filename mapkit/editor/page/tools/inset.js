/** @import {Region, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { washes } from "../board/light.js";
import { cased, movedTo } from "../board/marks.js";
import { ARROWS, covers, regionsAt } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { act, announce, select, selectedRegions, state } from "../store.js";

/** Screen pixels that one press of an arrow carries a room. */
const STRIDE = 20;

/** @type {Region} */
let room;
/** From the pointer to the centre of the room. @type {XY} */
let grip = [0, 0];
/** Where the arrows have carried it. @type {XY | null} */
let carried = null;
/** A region that was clicked with this tool, to be dragged though another lies under it. */
let singledOut = "";

/** @param {XY} at @returns {XY} */
function centre([x, y]) {
  return [x + grip[0], y + grip[1]];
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
    stack.find(({ id }) => id === singledOut && state.selection.ids.includes(id)) ??
    stack.find(isCovered) ??
    stack[0]
  );
}

/** @param {XY} to */
function showCarried(to) {
  show("pointer", cased([[room.spot, to]], "leader"), cased(movedTo(room, to), "sketch"));
}

/** @param {XY | null} to */
function carry(to) {
  carried = to;
  if (to) showCarried(to);
  else show("pointer");
  announce("tool");
}

/** @type {Tool} */
export const insetTool = {
  name: "Inset",
  key: "I",
  icon: "inset",
  suits: (scene) => !scene.hex,
  hint: () =>
    carried
      ? "[Enter] puts it down here · [Esc] leaves it where it was"
      : "Drag a covered room out to where it should print, or home again · the arrows carry the selected one",
  enter() {
    [carried, singledOut] = [null, ""];
  },
  grab({ at }) {
    carried = null;
    room = roomAt(at);
    if (!room) return false;
    const [x, y] = room.inset && !isHome(room, at) ? room.inset : homeOf(room);
    grip = [x - at[0], y - at[1]];
    return true;
  },
  move({ at, dragging }) {
    if (dragging) showCarried(centre(at));
    else if (!carried) show("pointer", ...washes([roomAt(at)?.id], "brushed"));
  },
  drop({ at }) {
    show("pointer");
    act("inset", { region: room.id, at: isHome(room, at) ? null : centre(at) });
  },
  click({ at }) {
    const ids = regionsAt(at).map(({ id }) => id);
    singledOut = ids[(ids.indexOf(singledOut) + 1) % ids.length] ?? "";
    select([singledOut]);
  },
  press(key) {
    const [selected] = selectedRegions();
    if (key in ARROWS && selected) {
      const [x, y] = (selected.id === room?.id && carried) || selected.inset || homeOf(selected);
      room = selected;
      carry([x + pixels(STRIDE) * ARROWS[key][0], y + pixels(STRIDE) * ARROWS[key][1]]);
    } else if (carried && (key === "Enter" || key === "Escape")) {
      if (key === "Enter")
        act("inset", { region: room.id, at: isHome(room, carried) ? null : carried });
      carry(null);
    } else return false;
    return true;
  },
};
