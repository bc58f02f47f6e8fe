/** The keys that work on the board. */

import { hasGrid, toggleGrid } from "./board/grid.js";
import { pan, showAll, zoomBy } from "./board/viewport.js";
import { letGo } from "./pointer.js";
import { redrawBoard } from "./render.js";
import { deleteFinding } from "./sidebars/findings.js";
import { deleteSelection, focusName } from "./sidebars/inspector.js";
import { state } from "./state.js";
import { act, select } from "./store.js";
import { take } from "./toolbox.js";
import { paintLevel } from "./tools/elevation.js";
import { TOOLS } from "./tools/index.js";
import { selectTool } from "./tools/select.js";
import { toggleMagnet } from "./tools/sketch.js";
import { withKeys } from "./ui/controls.js";
import { openDialog } from "./ui/dialog.js";
import { html } from "./ui/dom.js";
import { isCommand, latinKey } from "./ui/keyboard.js";
import { dismiss } from "./ui/messages.js";

/** @type {Record<string, () => unknown>} */
const KEYS = {
  0: () => paintLevel(0),
  1: () => paintLevel(1),
  2: () => paintLevel(2),
  g: () => (hasGrid() ? toggleGrid() : toggleMagnet()),
  f: () => showAll(),
  "+": () => zoomBy(1.5),
  "=": () => zoomBy(1.5),
  "-": () => zoomBy(1 / 1.5),
  ArrowLeft: () => pan(80, 0),
  ArrowRight: () => pan(-80, 0),
  ArrowUp: () => pan(0, 80),
  ArrowDown: () => pan(0, -80),
  ",": () => selectNext(-1),
  ".": () => selectNext(1),
  Enter: focusName,
  F2: focusName,
  Delete: deleteShown,
  Backspace: () => state.tool === selectTool && deleteShown(),
  Escape: () => (state.selection.ids.length ? select([]) : take(selectTool)),
  "?": showKeys,
};

const OTHER_KEYS = [
  ["Paint elevation", "[0] [1] [2]"],
  ["Magnetic tracing, or the grid", "[G]"],
  ["Undo, redo", "[Ctrl] [Z], [Ctrl] [Y]"],
  ["Pan", "[Space] drag, arrows"],
  ["Zoom, fit", "[+] [-], [F]"],
  ["Previous, next region", "[,] [.]"],
  ["Rename, delete", "[Enter], [Delete]"],
];

export function showKeys() {
  const tools = TOOLS.flatMap(({ name, key }) =>
    key ? [[name, `[${key.replace("+", "] [")}]`]] : [],
  );
  const rows = [...tools, ...OTHER_KEYS].map(([what, keys]) =>
    html("li", {}, what, html("span", {}, ...withKeys(keys))),
  );
  openDialog("Keys", () => [html("ul", { class: "keys" }, ...rows)]);
}

function deleteShown() {
  return deleteFinding() || deleteSelection();
}

/** @param {number} step */
function selectNext(step) {
  const ids = Object.keys(state.scene.regions);
  const index = ids.indexOf(state.selection.ids[0]);
  if (ids.length)
    select([ids[(Math.max(index, -Math.max(step, 0)) + step + ids.length) % ids.length]]);
}

/** Holding Space pans at once, whatever waits. */
export function listenToSpace() {
  const hold = (/** @type {boolean} */ panning) => {
    state.panning = panning;
    redrawBoard();
  };
  addEventListener("keydown", (event) => event.key === " " && hold(event.defaultPrevented));
  addEventListener("keyup", (event) => event.key === " " && hold(false));
  addEventListener("blur", () => hold(false));
}

/** @param {string} key */
function toolWithKey(key) {
  return TOOLS.find((tool) => tool.key?.toLowerCase() === key);
}

/** @param {KeyboardEvent} event */
export function pressShortcut(event) {
  // On a French keyboard the digits need Shift, so they are known by their place.
  const digit = /^Digit([012])$/.exec(event.code)?.[1];
  const typed = latinKey(event);
  if (isCommand(event)) {
    if (typed === "a") return undefined;
    if (typed === "y" || event.shiftKey) return state.tool.press?.("Redo") || act("redo");
    return state.tool.press?.("Backspace") || act("undo");
  }
  if (event.altKey) return undefined;
  const key = typed in KEYS ? typed : (digit ?? typed);
  if (key === "Escape") dismiss();
  const used = (key === "Escape" && letGo()) || state.tool.press?.(key);
  const tool = (event.shiftKey && toolWithKey(`shift+${key}`)) || toolWithKey(key);
  return used || (tool ? !event.repeat && take(tool) : KEYS[key]?.());
}
