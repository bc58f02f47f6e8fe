/** @import {Region, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, movedTo } from "../board/marks.js";
import { covers, regionsAt } from "../board/pointing.js";
import { act, state } from "../store.js";
import { hover } from "./brush.js";

/** @type {Region} */
let room;
/** From the pointer to the centre of the room. @type {XY} */
let grip = [0, 0];

/** @param {XY} at @returns {XY} */
function centre([x, y]) {
  return [x + grip[0], y + grip[1]];
}

/** @param {XY} at */
function isHome(at) {
  return covers({ ...room, .../** @type {object} */ ({ inset: null }) }, at);
}

/** @type {Tool} */
export const insetTool = {
  name: "Inset",
  key: "I",
  icon: "inset",
  suits: (scene) => !scene.hex,
  hint: () => "Drag a covered room out to where it should print · drag it home to put it back",
  grab({ at }) {
    const stack = regionsAt(at);
    const isCovered = (/** @type {Region} */ { id }) => stack.some(({ over }) => over.includes(id));
    const chosen = stack.find(({ id }) => state.selection.ids.includes(id));
    room = chosen ?? stack.find(isCovered) ?? stack[0];
    if (!room) return false;
    const [left, top, right, bottom] = room.bounds;
    const [x, y] =
      room.inset && !isHome(at) ? room.inset : [(left + right) / 2, (top + bottom) / 2];
    grip = [x - at[0], y - at[1]];
    return true;
  },
  move(pointer) {
    if (!pointer.dragging) return hover(pointer);
    const to = centre(pointer.at);
    show("pointer", cased([[room.spot, to]], "leader"), cased(movedTo(room, to), "sketch"));
  },
  drop({ at }) {
    show("pointer");
    act("inset", { region: room.id, at: isHome(at) ? null : centre(at) });
  },
};
