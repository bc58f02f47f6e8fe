/** The board's layers, from the bottom up. Tools draw in `wash`, `counters` and `pointer`. */
/** @import {Child} from "../ui/dom.js" */

import { byId, fill, svg } from "../ui/dom.js";
import { newPane, onZoom, pixels } from "./viewport.js";

const LEGIBLE = 0.5;

/** @param {string} name */
function layer(name) {
  return newPane().appendChild(svg("g", { id: `layer-${name}` }));
}

export const layers = {
  picture: layer("picture"),
  panels: layer("panels"),
  ghosts: layer("ghosts"),
  pits: layer("pits"),
  regions: layer("regions"),
  balance: layer("balance"),
  wash: layer("wash"),
  spires: layer("spires"),
  selection: layer("selection"),
  borders: layer("borders"),
  walls: layer("walls"),
  links: layer("links"),
  stages: layer("stages"),
  locks: layer("locks"),
  labels: layer("labels"),
  stairs: layer("stairs"),
  figures: layer("figures"),
  counters: layer("counters"),
  magnified: layer("magnified"),
  finding: layer("finding"),
  pointer: layer("pointer"),
};

/** @param {keyof typeof layers} name @param {Child[]} children */
export function show(name, ...children) {
  fill(layers[name], children);
}

/** A label too small to read is only clutter, and costly to draw. Its name alone may fit. @param {Element} label */
export function hideIfTiny(label) {
  const { style } = /** @type {SVGElement} */ (label);
  const [whole, name] = ["--most", "--name"].map((key) => Number(style.getPropertyValue(key)));
  const isTiny = whole < pixels(LEGIBLE) && !label.matches(".label.spawning");
  label.classList.toggle("tiny", isTiny);
  label.classList.toggle("brief", isTiny && name >= pixels(LEGIBLE));
}

onZoom((pixel) => {
  // Set on the whole board, this would have every outline restyled at each step of a zoom.
  const { stages, locks, labels, stairs, magnified, figures, counters, pointer } = layers;
  for (const scaled of [stages, locks, labels, stairs, magnified, figures, counters, pointer]) {
    scaled.style.setProperty("--pixel", String(pixel));
  }
  for (const label of [...labels.children, ...magnified.children]) hideIfTiny(label);
  byId("hatch").setAttribute("patternTransform", `rotate(45) scale(${pixel})`);
});
