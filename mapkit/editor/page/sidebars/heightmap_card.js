/** The heightmap as it is stored, on a card over the board, to zoom into and click on. */
/** @import {XY} from "../types.js" */

import { iconButton } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";

const CLOSEST = 32;
/** Screen pixels that a press may wander and still be a click. */
const WOBBLE = 4;

/**
 * @param {string} src @param {XY} size In the heightmap's own pixels, as all points are.
 * @param {(point: XY) => void} clicked
 */
export function heightmapCard(src, [width, height], clicked) {
  /** `x` and `y` are the shares of the heightmap that lie beyond the card's left and top. */
  const view = { x: 0, y: 0, zoom: 1 };
  /** @type {{at: XY, panning: boolean} | null} */
  let press = null;

  /** @param {Partial<typeof view>} keys */
  function look(keys) {
    Object.assign(view, keys);
    view.x = Math.max(0, Math.min(view.x, 1 - 1 / view.zoom));
    view.y = Math.max(0, Math.min(view.y, 1 - 1 / view.zoom));
    for (const [key, value] of Object.entries(view))
      figure.style.setProperty(`--view-${key}`, String(value));
  }

  /** @param {number} factor @param {XY} about A point of the card, from 0 to 1. */
  function zoomBy(factor, [across, down] = [0.5, 0.5]) {
    const zoom = Math.max(1, Math.min(view.zoom * factor, CLOSEST));
    const shrink = 1 / view.zoom - 1 / zoom;
    look({ zoom, x: view.x + across * shrink, y: view.y + down * shrink });
  }

  /** @param {MouseEvent} event @returns {XY} */
  function onCard({ clientX, clientY }) {
    const box = figure.getBoundingClientRect();
    return [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
  }

  /** @type {HTMLElement} */
  const image = html("img", {
    src,
    alt: "The heightmap",
    draggable: "false",
    onpointerdown(/** @type {PointerEvent} */ event) {
      image.setPointerCapture(event.pointerId);
      press = { at: onCard(event), panning: false };
    },
    onpointermove(/** @type {PointerEvent} */ event) {
      if (!press) return;
      const at = onCard(event);
      const [dx, dy] = [at[0] - press.at[0], at[1] - press.at[1]];
      if (!press.panning && Math.hypot(dx, dy) * figure.clientWidth < WOBBLE) return;
      press = { at, panning: true };
      look({ x: view.x - dx / view.zoom, y: view.y - dy / view.zoom });
    },
    onpointerup(/** @type {PointerEvent} */ event) {
      const [[across, down], isClick] = [onCard(event), press && !press.panning && !event.button];
      press = null;
      if (isClick)
        clicked([(view.x + across / view.zoom) * width, (view.y + down / view.zoom) * height]);
    },
  });
  const marks = html("div");
  const zooms = html(
    "nav",
    {},
    iconButton("minus", "Zoom the heightmap out", () => zoomBy(1 / 2)),
    iconButton("plus", "Zoom the heightmap in", () => zoomBy(2)),
  );
  const onwheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const steps = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.003);
    zoomBy(Math.exp(-Math.max(-0.4, Math.min(steps, 0.4))), onCard(event));
  };
  const attributes = { class: "heightmap-card", "--shape": width / height, onwheel };
  /** @type {HTMLElement} */
  const figure = html("figure", attributes, html("div", {}, image, marks), zooms);
  look({});

  /** @param {number[][]} points */
  const mark = (points) =>
    fill(
      marks,
      points.map(([x, y], i) => html("b", { "--x": x / width, "--y": y / height }, i + 1)),
    );
  return { figure, src, mark };
}
