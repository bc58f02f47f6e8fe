/** How much ground lies at each height, with the two levels to drag across it. */
/** @import {XY} from "../types.js" */

import { enqueue } from "../gestures.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { html } from "../ui/dom.js";

/** @typedef {{size: XY, low: number, high: number, bars: number[], levels: XY | null}} Heights */

/** The levels while a handle is moved, and until the map has them. */
const moved = own("histogram", { levels: /** @type {XY | null} */ (null) });

/** The levels to show. @param {Heights} heights @returns {XY} */
export function levelsOf({ low, high, levels: derived }) {
  const third = (high - low) / 3;
  return moved.levels ?? state.scene.heightmap?.levels ?? derived ?? [low + third, high - third];
}

function saveLevels() {
  const { levels } = moved;
  if (!levels) return;
  enqueue(async () => {
    await act("levels", { low: levels[0], high: levels[1] });
    if (moved.levels === levels) moved.levels = null;
  });
}

/** @param {Heights} heights */
export function histogram(heights) {
  const { low, high, bars } = heights;
  const [levels, span] = [levelsOf(heights), high - low];
  const digits = Math.max(0, 2 - Math.floor(Math.log10(span)));
  const most = Math.max(...bars, 1);
  const columns = bars.map((count, index) => {
    const height = low + ((index + 0.5) / bars.length) * span;
    const level = levels.filter((begins) => height >= begins).length;
    // By square roots, or one wide floor would flatten every roof.
    return html("i", { key: index, class: `level-${level}`, "--height": Math.sqrt(count / most) });
  });

  /** @param {number} index @param {number} height */
  function set(index, height) {
    const [least, greatest] = index ? [levels[0] + span / 50, high] : [low, levels[1] - span / 50];
    const within = Number(Math.max(least, Math.min(height, greatest)).toFixed(digits));
    moved.levels = /** @type {XY} */ (levels.with(index, within));
  }

  /** @param {number} index */
  function handle(index) {
    return html("div", {
      role: "slider",
      tabindex: 0,
      "aria-label": `Level ${index + 1} begins`,
      "aria-valuemin": low,
      "aria-valuemax": high,
      "aria-valuenow": levels[index],
      "data-text": levels[index].toFixed(digits),
      "--at": Math.max(0, Math.min((levels[index] - low) / span, 1)),
      onpointerdown({ target, pointerId }) {
        target.setPointerCapture(pointerId);
        moved.levels = [...levels];
      },
      onpointermove({ target, pointerId, clientX }) {
        const { x, width } = target.parentElement.getBoundingClientRect();
        if (target.hasPointerCapture(pointerId)) set(index, low + ((clientX - x) / width) * span);
      },
      onpointerup: saveLevels,
      onkeydown({ key }) {
        const step = ["ArrowLeft", "", "ArrowRight"].indexOf(key);
        if (step >= 0) set(index, levels[index] + ((step - 1) * span) / 100);
      },
      onkeyup: ({ key }) => key.startsWith("Arrow") && saveLevels(),
    });
  }

  return html("div", { class: "histogram" }, ...columns, handle(0), handle(1));
}
