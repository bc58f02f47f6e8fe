/** The keyboard. */

import { showAll } from "./board/draw.js";
import { pan, zoomBy } from "./board/viewport.js";
import { deleteFinding } from "./sidebars/findings.js";
import { deleteSelection, focusName } from "./sidebars/inspector.js";
import { act, select, state } from "./store.js";
import { hand, letGo, take } from "./toolbox.js";
import { paintLevel } from "./tools/elevation.js";
import { TOOLS } from "./tools/index.js";
import { selectTool } from "./tools/select.js";
import { toggleMagnet } from "./tools/sketch.js";
import { dialog, withKeys } from "./ui/controls.js";
import { byId, html, keyboard } from "./ui/dom.js";
import { dismiss } from "./ui/toasts.js";

/** @type {Record<string, () => unknown>} */
const KEYS = {
  0: () => paintLevel(0),
  1: () => paintLevel(1),
  2: () => paintLevel(2),
  g: toggleMagnet,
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
  Backspace: () => hand.tool === selectTool && deleteShown(),
  Escape: () => (state.selection.ids.length ? select([]) : take(selectTool)),
  "?": showKeys,
};

const OTHER_KEYS = [
  ["Paint elevation", "[0] [1] [2]"],
  ["Magnetic tracing", "[G]"],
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
  dialog("Keys", html("ul", { class: "keys" }, ...rows));
}

function deleteShown() {
  if (!deleteFinding()) deleteSelection();
}

/** @param {number} step */
function selectNext(step) {
  const ids = Object.keys(state.scene.regions);
  const index = ids.indexOf(state.selection.ids[0]);
  if (ids.length)
    select([ids[(Math.max(index, -Math.max(step, 0)) + step + ids.length) % ids.length]]);
}

/** @param {boolean} panning */
function holdSpace(panning) {
  hand.panning = panning;
  byId("board").classList.toggle("panning", panning);
}

/** On a layout with no Latin letters, a key is known by its place. @param {KeyboardEvent} event */
function latinKey({ key, code }) {
  if (key.length > 1) return key;
  if (!/\p{L}/u.test(key) || /\p{Script=Latin}/u.test(key)) return key.toLowerCase();
  return /^Key(.)$/.exec(code)?.[1].toLowerCase() ?? { Comma: ",", Period: "." }[code] ?? key;
}

/** @param {string} key */
function toolWithKey(key) {
  return TOOLS.find((tool) => tool.key?.toLowerCase() === key);
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
function pressed(event) {
  // On a French keyboard the digits need Shift, so they are known by their place.
  const digit = /^Digit([012])$/.exec(event.code)?.[1];
  const typed = latinKey(event);
  if (event.ctrlKey || event.metaKey) {
    if (typed !== "z" && typed !== "y") return false;
    const redoes = typed === "y" || event.shiftKey;
    if (redoes || !hand.tool.press?.("Backspace")) act(redoes ? "redo" : "undo");
    return true;
  }
  const key = typed in KEYS ? typed : (digit ?? typed);
  const tool = (event.shiftKey && toolWithKey(`shift+${key}`)) || toolWithKey(key);
  if (event.altKey) return false;
  if (key === "Escape") dismiss();
  if ((key === "Escape" && letGo()) || hand.tool.press?.(key)) return true;
  if (key === " ") holdSpace(true);
  else if (tool && !event.repeat) take(tool);
  else if (key in KEYS) KEYS[key]();
  else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const isTyping =
    target.matches("input[type=text], select, dialog *") || document.querySelector("dialog[open]");
  const ownKeys = target.matches("[type=range], [role=slider]") ? /^Arrow/ : /^(Enter| )$/;
  // A button that was only clicked keeps the focus, but Enter and Space are still meant for the board.
  const controls = `${keyboard.tabbing ? "button, " : ""}a, input, summary, [role=slider]`;
  const isControl = target.matches(controls) && ownKeys.test(event.key);
  if (!isTyping && !isControl && pressed(event)) event.preventDefault();
});
addEventListener("keyup", (event) => event.key === " " && holdSpace(false));
addEventListener("blur", () => holdSpace(false));
