/** How the pointer reaches the tool in hand. A press is recorded as it happens, and acts in its turn. */
/** @import {Pointer, XY} from "./types.js" */

import { takePanelAt } from "./board/other_panels.js";
import { onWheel, pan, toBoard } from "./board/viewport.js";
import { enqueue, isAnyWaiting } from "./gestures.js";
import { redraw, redrawBoard } from "./render.js";
import { state } from "./state.js";
import { byId } from "./ui/dom.js";
import { leaveField } from "./ui/fields.js";

/** `at` is measured from the first panel, so it means the same whichever is in hand. @typedef {{at: XY, shift: boolean, alt: boolean, away?: boolean}} Spot */
/**
 * @typedef {object} Press
 * @property {Spot[]} spots From where it began.
 * @property {XY} screen Where it began, or where it has panned to.
 * @property {number} zoom
 * @property {boolean} clicks It is the main button's.
 * @property {boolean} pans
 * @property {boolean} dragging
 * @property {boolean} again
 */

/** Screen pixels that a press may wander and still be a click. */
const WOBBLE = 4;

export function listenToPointer() {
  const board = byId("board");
  board.addEventListener("pointerdown", (event) => {
    board.setPointerCapture(event.pointerId);
    beginPress(event);
  });
  // Only mouse events count clicks.
  board.addEventListener("mousedown", ({ detail }) => {
    if (state.press) state.press.again = detail > 1;
  });
  board.addEventListener("pointermove", movePointer);
  board.addEventListener("pointerup", endPress);
  board.addEventListener("dblclick", (event) => {
    const spot = spotUnder(event);
    enqueue(() => state.tool.doubleClick?.(pointerAt([spot])));
  });
  board.addEventListener("pointercancel", () => {
    state.press = null;
    enqueue(letGo);
  });
  board.addEventListener("pointerleave", () => {
    state.hover &&= { ...state.hover, away: true };
    redrawBoard();
  });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("wheel", onWheel, { passive: false });
}

/** Forget the drag under way, if there is one. */
export function letGo() {
  const was = state.drag;
  state.drag = null;
  return Boolean(was);
}

/** The drag that the tool in hand has grabbed, if one is under way. */
export function currentDrag() {
  const { drag } = state;
  return drag?.dragging && !drag.pans ? pointerAt(drag.spots, drag) : null;
}

/** The pointer, if it is over the board. A tool that is drawing keeps it when it leaves. */
export function currentPointer() {
  const { hover, tool } = state;
  const isHere = hover && (!hover.away || tool.isDrawing?.());
  return currentDrag() ?? (isHere ? pointerAt([hover]) : null);
}

/** The paths of the presses that have not had their effect yet. */
export function waitingPaths() {
  const presses = new Set(state.gestures.flatMap(({ press }) => press ?? []));
  const shown = [...presses].filter((press) => !(press.dragging && press.pans));
  return shown.map(({ spots, dragging }) => pointerAt(dragging ? spots : [spots[0]]).path);
}

function origin() {
  return state.scene.panels[0]?.x ?? 0;
}

/** @param {MouseEvent} event @returns {Spot} */
function spotUnder(event) {
  const [x, y] = toBoard(event);
  return { at: [x - origin(), y], shift: event.shiftKey, alt: event.altKey };
}

/** @param {Spot[]} spots @param {Partial<Press>} [press] @returns {Pointer} */
function pointerAt(spots, { dragging = false, again = false } = {}) {
  const path = spots.map(({ at }) => /** @type {XY} */ ([at[0] + origin(), at[1]]));
  const { shift, alt } = spots[spots.length - 1];
  return { at: path[path.length - 1], start: path[0], path, shift, alt, dragging, again };
}

/** A drag that cannot be the tool's pans at once, even during a slow edit. @param {Pointer} pointer */
function mayGrab(pointer) {
  const { tool } = state;
  return tool.mayGrab?.(pointer) ?? Boolean(tool.grab);
}

/** @param {PointerEvent} event */
function beginPress(event) {
  const clicks = event.button === 0 && !state.panning;
  /** @type {Press} */
  const press = {
    spots: [spotUnder(event)],
    screen: [event.clientX, event.clientY],
    zoom: state.view.zoom,
    clicks,
    pans: !clicks || (!isAnyWaiting() && !mayGrab(pointerAt([spotUnder(event)]))),
    dragging: false,
    again: false,
  };
  state.press = press;
  if (!clicks) return;
  const start = () => pointerAt(press.spots.slice(0, 1));
  const offer = async () => {
    await leaveField(byId("board"));
    if (!state.tool.isDrawing?.()) takePanelAt(start().at);
    state.drag = press;
    press.pans = !(await state.tool.grab?.(start()));
  };
  enqueue(offer, { press });
}

/** @param {PointerEvent} event */
function movePointer(event) {
  const { press } = state;
  state.hover = spotUnder(event);
  redrawBoard();
  if (!press) return;
  const [dx, dy] = [event.clientX - press.screen[0], event.clientY - press.screen[1]];
  press.dragging ||= Math.hypot(dx, dy) > WOBBLE;
  if (!press.dragging) return;
  press.screen = [event.clientX, event.clientY];
  if (press.pans) pan(dx, dy);
  else {
    press.spots.push(state.hover);
    redraw();
  }
}

/** @param {PointerEvent} event */
function endPress(event) {
  const { press } = state;
  state.press = null;
  if (!press?.clicks) return;
  press.spots.push(spotUnder(event));
  const finish = async () => {
    if (state.drag !== press) return;
    try {
      const pointer = pointerAt(press.spots, press);
      if (!press.dragging) await state.tool.click?.(pointer);
      else if (!press.pans) await state.tool.drop?.(pointer);
    } finally {
      state.drag = null;
    }
  };
  enqueue(finish, { press });
}
