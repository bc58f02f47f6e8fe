/** Blocking out: a region, a heap of cover or a pit, each in one drag. */
/** @import {Pointer, Tool, XY} from "../types.js" */

import { drawGrid, gridOption } from "../board/grid.js";
import { boxRing, cased, dots, stroke } from "../board/marks.js";
import { outlines, snapped } from "../board/pointing.js";
import { own } from "../state.js";
import { act, select } from "../store.js";
import { aside, choice, setting } from "../ui/controls.js";

/** @type {Record<string, {about: string, make: (path: XY[]) => Promise<string[] | null>}>} */
const KINDS = {
  Region: {
    about: "It gives way to the regions that it meets. Ground in no region is solid.",
    make: (path) => act("draw", { path }),
  },
  Cover: {
    about: "It is one level high. Select it to give it another top.",
    make: (path) => act("cover", { path, brush: 1, levels: 1 }),
  },
  Pit: {
    about: "Nobody stands there, and sight passes over it.",
    make: (path) => act("pit", { path }),
  },
};
const chosen = own("box", { kind: "Region" });

/** @param {XY} at @param {Pointer} pointer */
function corner(at, { alt }) {
  return snapped({ at, alt }, outlines());
}

/** @param {Pointer} pointer */
function ring(pointer) {
  return boxRing([...corner(pointer.start, pointer).at, ...corner(pointer.at, pointer).at]);
}

/** @type {Tool} */
export const boxTool = {
  name: "Box",
  key: "Shift+P",
  icon: "box",
  suits: (scene) => !scene.hex,
  hint: () => "Drag from one corner to the other · [Alt] doesn’t snap · [Enter] names a new region",
  options: () => [
    choice(
      "It makes",
      Object.keys(KINDS).map((kind) => [kind, kind]),
      chosen.kind,
      setting(chosen, "kind"),
    ),
    aside(KINDS[chosen.kind].about),
    gridOption(),
  ],
  draw: () => ({ wash: drawGrid() }),
  grab: () => true,
  cursor(pointer) {
    const tip = corner(pointer.at, pointer);
    const box = pointer.dragging ? [ring(pointer)] : [];
    return [stroke(box, "draft"), cased(box, "sketch"), dots([tip.at], tip.kind)];
  },
  async drop(pointer) {
    select([]);
    const added = await KINDS[chosen.kind].make(ring(pointer));
    if (added && chosen.kind === "Region") select(added.slice(0, 1));
  },
};
