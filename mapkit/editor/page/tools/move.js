/** Moving, turning and duplicating regions, with the walls and cover on them. */
/** @import {Pointer, Tool, XY} from "../types.js" */

import { drawGrid, GRID, gridOption, onGrid } from "../board/grid.js";
import { cased, stroke } from "../board/marks.js";
import { ARROWS, regionAt } from "../board/pointing.js";
import { state } from "../state.js";
import { act, select, selectedRegions } from "../store.js";
import { aside, button, row } from "../ui/controls.js";
import { hover } from "./brush.js";

/** @param {{by?: XY, turn?: number, duplicate?: boolean}} how */
async function move(how) {
  const { ids } = state.selection;
  const added = await act("move", { ids, ...how });
  if (added && how.duplicate) select(added.slice(0, ids.length));
}

/** Beside the selection, or under it if the page ends there. */
function duplicate() {
  const boxes = selectedRegions().map(({ bounds }) => bounds);
  const [left, top] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
  const fits = 2 * right - left <= state.scene.size[0];
  return move({ by: fits ? [right - left, 0] : [0, bottom - top], duplicate: true });
}

/** The selection if the drag began on it, or else the region that it began on. @param {Pointer} pointer */
function carried({ start }) {
  const region = regionAt(start);
  return region && !selectedRegions().includes(region) ? [region] : selectedRegions();
}

/** @param {Pointer} pointer @returns {XY} */
function shiftOf({ start, at, alt }) {
  /** @type {XY} */
  const free = [Math.round(at[0] - start[0]), Math.round(at[1] - start[1])];
  return (!alt && onGrid(free)) || free;
}

/** @type {Tool} */
export const moveTool = {
  name: "Move",
  key: "Shift+V",
  icon: "move",
  suits: (scene) => !scene.hex,
  hint: () =>
    "Drag a region · drag with [Shift] to duplicate it · [Shift]-click selects more · arrows nudge",
  options() {
    const disabled = !selectedRegions().length;
    const turn = (/** @type {number} */ degrees) =>
      button(`${degrees}°`, () => move({ turn: degrees }), { disabled });
    return [
      row("Turn", turn(-90), turn(15), turn(90)),
      button("Duplicate", duplicate, { icon: "copy", disabled }),
      aside("It takes its walls and cover along, and the ground that it lands on."),
      gridOption(),
    ];
  },
  draw: () => ({ wash: drawGrid() }),
  grab: ({ at }) => Boolean(regionAt(at)),
  cursor(pointer) {
    if (!pointer.dragging) return hover(pointer);
    const [dx, dy] = shiftOf(pointer);
    const rings = carried(pointer).flatMap(({ lines }) =>
      lines.map((ring) => ring.map(([x, y]) => /** @type {XY} */ ([x + dx, y + dy]))),
    );
    return [stroke(rings, "draft"), cased(rings, "sketch")];
  },
  drop(pointer) {
    select(carried(pointer).map(({ id }) => id));
    const by = shiftOf(pointer);
    return by.some(Boolean) && move({ by, duplicate: pointer.shift });
  },
  click({ at, shift }) {
    const id = regionAt(at)?.id;
    const kept = shift ? selectedRegions().map((region) => region.id) : [];
    select([...new Set(id ? [...kept, id] : kept)]);
  },
  press(key) {
    if (!(key in ARROWS && selectedRegions().length)) return false;
    const step = onGrid([0, 0]) ? GRID : 1;
    return move({ by: [ARROWS[key][0] * step, ARROWS[key][1] * step] });
  },
};
