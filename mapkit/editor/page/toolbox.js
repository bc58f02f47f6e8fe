/** The tool in hand, and how the pointer reaches it. */
/** @import {Pointer, Tool, XY} from "./types.js" */

import { show } from "./board/layers.js";
import { lightsOut } from "./board/light.js";
import { distance } from "./board/pointing.js";
import { onWheel, pan, toBoard } from "./board/viewport.js";
import { announce, on, state } from "./store.js";
import { byId } from "./ui/dom.js";
import { dropDraft } from "./ui/drafts.js";

/** Screen pixels that a press may wander and still be a click. */
const WOBBLE = 4;
const board = byId("board");

export const hand = { tool: /** @type {Tool} */ ({}), panning: false };
/** @type {{start: XY, last: XY, grabbed: boolean, clicks: boolean, dragging: boolean} | null} */
let press = null;
let again = false;
/** The commands that are under way. @type {Set<Tool>} */
const running = new Set();

/** @param {Tool} tool */
export function suits(tool) {
  return tool.suits?.(state.scene) ?? true;
}

/** @param {Tool} tool */
export function take(tool) {
  if (!suits(tool) || tool === hand.tool) return;
  if (tool.run) {
    if (running.has(tool)) return;
    running.add(tool);
    Promise.resolve(tool.run()).finally(() => running.delete(tool));
    return;
  }
  dropDraft();
  hand.tool.leave?.();
  lightsOut();
  show("pointer");
  press = null;
  hand.tool = tool;
  board.dataset.tool = tool.icon;
  tool.enter?.();
  tool.refresh?.();
  announce("tool");
}

/** Forget the drag under way, if there is one. */
export function letGo() {
  const was = press;
  press = null;
  if (was) show("pointer");
  return Boolean(was);
}

/** @param {MouseEvent} event @returns {Pointer} */
function pointer(event) {
  const dragging = Boolean(press?.grabbed && press.dragging);
  return { at: toBoard(event), shift: event.shiftKey, alt: event.altKey, dragging, again };
}

on(["scene", "selection"], () => hand.tool.refresh?.());

board.addEventListener("pointerdown", (event) => {
  board.setPointerCapture(event.pointerId);
  /** @type {XY} */
  const start = [event.clientX, event.clientY];
  const clicks = event.button === 0 && !hand.panning;
  const grabbed = clicks && Boolean(hand.tool.grab?.(pointer(event)));
  press = { start, last: start, grabbed, clicks, dragging: false };
});

// Only mouse events count clicks.
board.addEventListener("mousedown", ({ detail, defaultPrevented }) => {
  again = detail > 1;
  if (defaultPrevented) letGo();
});

board.addEventListener("pointermove", (event) => {
  if (press) {
    /** @type {XY} */
    const now = [event.clientX, event.clientY];
    press.dragging ||= distance(now, press.start) > WOBBLE;
    if (!press.dragging) return;
    if (!press.grabbed) pan(now[0] - press.last[0], now[1] - press.last[1]);
    press.last = now;
  }
  if (!press || press.grabbed) hand.tool.move?.(pointer(event));
});

board.addEventListener("pointerup", (event) => {
  const [ended, last] = [press, pointer(event)];
  press = null;
  if (last.dragging) hand.tool.drop?.(last);
  else if (ended?.clicks && !ended.dragging) hand.tool.click?.(last);
});

board.addEventListener("dblclick", (event) => hand.tool.doubleClick?.(pointer(event)));
board.addEventListener("pointercancel", letGo);
board.addEventListener("pointerleave", () => {
  if (!board.querySelector("#layer-pointer .sketch")) show("pointer");
});
board.addEventListener("contextmenu", (event) => event.preventDefault());
board.addEventListener("wheel", onWheel, { passive: false });
