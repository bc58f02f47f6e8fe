/** When the page is drawn. The queue and the server's answers see to that, so tools never do. */

import { own } from "./state.js";

const drawing = own("drawing", {
  /** @type {(whole: boolean) => void} */
  draw: () => {},
  isDue: false,
  frame: 0,
  /** @type {Map<string, {from: unknown[], value: any}>} */
  memos: new Map(),
});

/** @param {(whole: boolean) => void} draw Unless `whole`, only the pointer or the view has moved. */
export function drawWith(draw) {
  drawing.draw = draw;
  redraw();
}

/** Draw the page once the code that is running has finished. */
export function redraw() {
  if (!drawing.isDue) queueMicrotask(drawIfDue);
  drawing.isDue = true;
}

export function drawIfDue() {
  if (!drawing.isDue) return;
  drawing.isDue = false;
  drawing.draw(true);
}

/** For code that needs the elements at once, to focus or to measure them. */
export function drawNow() {
  drawing.isDue = true;
  drawIfDue();
}

/** Draw only the board, in the next frame: the pointer or the view has moved. */
export function redrawBoard() {
  drawing.frame ||= requestAnimationFrame(() => {
    drawing.frame = 0;
    drawing.draw(false);
  });
}

/**
 * What `make` gave last time, unless one of `from` has changed. Patching skips what it has seen.
 * @template Value
 * @param {string} name @param {unknown[]} from @param {() => Value} make @returns {Value}
 */
export function memo(name, from, make) {
  const old = drawing.memos.get(name);
  if (old?.from.length === from.length && from.every((part, n) => part === old.from[n]))
    return old.value;
  const value = make();
  drawing.memos.set(name, { from, value });
  return value;
}

/**
 * A function of one object, which is worked out once for each.
 * @template {object} Key @template Value
 * @param {(key: Key) => Value} make @returns {(key: Key) => Value}
 */
export function cached(make) {
  const known = new WeakMap();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key);
  };
}
