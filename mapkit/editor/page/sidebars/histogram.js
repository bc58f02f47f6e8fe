/** How much ground lies at each height, with the two levels to drag across it. */
/** @import {XY} from "../types.js" */

import { html } from "../ui/dom.js";

/** @typedef {{size: XY, low: number, high: number, bars: number[], levels: XY | null}} Heights */

/** @param {Heights} heights @param {XY} start @param {(levels: XY) => void} moved @param {(levels: XY) => void} dropped */
export function histogram({ low, high, bars }, start, moved, dropped) {
  /** @type {XY} */
  const levels = [...start];
  const span = high - low;
  const digits = Math.max(0, 2 - Math.floor(Math.log10(span)));
  const most = Math.max(...bars, 1);
  // By square roots, or one wide floor would flatten every roof.
  const columns = bars.map((count) => html("i", { "--height": Math.sqrt(count / most) }));
  const handles = [0, 1].map(handle);
  const chart = html("div", { class: "histogram" }, ...columns, ...handles);

  function draw() {
    columns.forEach((column, index) => {
      const height = low + ((index + 0.5) / bars.length) * span;
      column.className = `level-${levels.filter((level) => height >= level).length}`;
    });
    handles.forEach((element, index) => {
      element.style.setProperty(
        "--at",
        String(Math.max(0, Math.min((levels[index] - low) / span, 1))),
      );
      element.setAttribute("aria-valuenow", String(levels[index]));
      element.dataset.text = levels[index].toFixed(digits);
    });
  }

  /** @param {number} index @param {number} height */
  function set(index, height) {
    const [least, greatest] = index ? [levels[0] + span / 50, high] : [low, levels[1] - span / 50];
    levels[index] = Number(Math.max(least, Math.min(height, greatest)).toFixed(digits));
    draw();
    moved(levels);
  }

  /** @param {number} index @returns {HTMLElement} */
  function handle(index) {
    const name = `Level ${index + 1} begins`;
    /** @type {HTMLElement} */
    const element = html("div", {
      role: "slider",
      tabindex: 0,
      "aria-label": name,
      "data-name": name,
      "aria-valuemin": low,
      "aria-valuemax": high,
      onpointerdown: ({ pointerId }) => element.setPointerCapture(pointerId),
      onpointermove({ pointerId, clientX }) {
        const { x, width } = chart.getBoundingClientRect();
        if (element.hasPointerCapture(pointerId)) set(index, low + ((clientX - x) / width) * span);
      },
      onpointerup: () => dropped(levels),
      onkeydown({ key }) {
        const step = ["ArrowLeft", "", "ArrowRight"].indexOf(key);
        if (step >= 0) set(index, levels[index] + ((step - 1) * span) / 100);
      },
      onkeyup: ({ key }) => key.startsWith("Arrow") && dropped(levels),
    });
    return element;
  }

  draw();
  return chart;
}
