/** The heightmap as it is stored, on a card over the board, to zoom into and click on. */
/** @import {XY} from "../types.js" */

import { enqueue } from "../gestures.js";
import { own } from "../state.js";
import { iconButton } from "../ui/controls.js";
import { byId, html } from "../ui/dom.js";

const CLOSEST = 32;
/** Screen pixels that a press may wander and still be a click. */
const WOBBLE = 4;

/** `x` and `y` are the shares of the heightmap that lie beyond the card's left and top. */
const card = own("heightmap card", {
  x: 0,
  y: 0,
  zoom: 1,
  /** @type {{at: XY, panning: boolean} | null} */
  press: null,
});

/** @param {number} x @param {number} y @param {number} zoom */
export function lookAtHeightmap(x, y, zoom) {
  const within = (/** @type {number} */ share) => Math.max(0, Math.min(share, 1 - 1 / zoom));
  Object.assign(card, { x: within(x), y: within(y), zoom });
}

/** @param {number} factor @param {XY} about A point of the card, from 0 to 1. */
function zoomCard(factor, [across, down] = [0.5, 0.5]) {
  const zoom = Math.max(1, Math.min(card.zoom * factor, CLOSEST));
  const shrink = 1 / card.zoom - 1 / zoom;
  lookAtHeightmap(card.x + across * shrink, card.y + down * shrink, zoom);
}

function cardBox() {
  return /** @type {Element} */ (byId("float").firstElementChild).getBoundingClientRect();
}

/** @param {MouseEvent} event @returns {XY} */
function onCard({ clientX, clientY }) {
  const box = cardBox();
  return [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
}

/** @param {PointerEvent} event */
function panCard(event) {
  const { press, x, y, zoom } = card;
  if (!press) return;
  const at = onCard(event);
  const [dx, dy] = [at[0] - press.at[0], at[1] - press.at[1]];
  if (!press.panning && Math.hypot(dx, dy) * cardBox().width < WOBBLE) return;
  card.press = { at, panning: true };
  lookAtHeightmap(x - dx / zoom, y - dy / zoom, zoom);
}

/**
 * @param {string} src @param {XY} size In the heightmap's own pixels, as all points are.
 * @param {number[][]} points @param {(point: XY) => unknown} clicked
 */
export function heightmapCard(src, [width, height], points, clicked) {
  const image = html("img", {
    src,
    alt: "The heightmap",
    draggable: "false",
    onpointerdown(event) {
      event.target.setPointerCapture(event.pointerId);
      card.press = { at: onCard(event), panning: false };
    },
    onpointermove: panCard,
    onpointerup(event) {
      const [[across, down], { press, x, y, zoom }] = [onCard(event), card];
      card.press = null;
      if (press && !press.panning && !event.button)
        enqueue(() => clicked([(x + across / zoom) * width, (y + down / zoom) * height]));
    },
  });
  const marks = points.map(([x, y], i) =>
    html("b", { "--x": x / width, "--y": y / height }, i + 1),
  );
  const zooms = html(
    "nav",
    {},
    iconButton("minus", "Zoom the heightmap out", () => zoomCard(1 / 2)),
    iconButton("plus", "Zoom the heightmap in", () => zoomCard(2)),
  );
  const onwheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const steps = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.003);
    zoomCard(Math.exp(-Math.max(-0.4, Math.min(steps, 0.4))), onCard(event));
  };
  const looking = { "--view-x": card.x, "--view-y": card.y, "--view-zoom": card.zoom };
  const attributes = { class: "heightmap-card", "--shape": width / height, ...looking, onwheel };
  return html("figure", attributes, html("div", {}, image, html("div", {}, ...marks)), zooms);
}
