/**
 * The one queue for clicks, drags and keys. Each waits until the one before it has had its whole
 * effect, so a slow server changes when a gesture acts, and never what it acts on.
 */
/** @import {Press} from "./pointer.js" */

import { drawIfDue, redraw } from "./render.js";
import { state } from "./state.js";
import { complain, say } from "./ui/messages.js";

/**
 * @typedef {object} Gesture
 * @property {() => unknown} job If it gives a promise, the next gesture waits for that.
 * @property {Press} [press] The press on the board that it is part of.
 * @property {Element} [control] The control that was used.
 */

/** @param {Gesture["job"]} job @param {Omit<Gesture, "job">} [about] */
export function enqueue(job, about) {
  if (state.gestures.push({ job, ...about }) === 1) queueMicrotask(runAll);
}

export function isAnyWaiting() {
  return state.gestures.length > 1;
}

/**
 * The board has changed in a way that the designer could not foresee, so the presses that wait were
 * aimed at something else. They go, with all that follows them.
 * @param {boolean} [keysToo] Even the keys before them, which may have been meant for the selection.
 */
export function dropWaiting(keysToo = false) {
  const first = state.gestures.findIndex(({ press }, place) => place > 0 && (keysToo || press));
  if (first < 0) return;
  state.gestures.length = first;
  state.press = null;
  say(["The board changed while you were clicking or typing, so that was not used. Do it again."]);
}

async function runAll() {
  while (state.gestures.length) {
    drawIfDue();
    try {
      const result = state.gestures[0].job();
      redraw();
      if (result instanceof Promise) await result;
    } catch (error) {
      complain(error);
    }
    while (state.saving) await state.saving;
    state.gestures.shift();
    redraw();
  }
  // A press whose end was dropped is over too.
  if (state.drag !== state.press) state.drag = null;
}
