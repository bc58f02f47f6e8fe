/** Drawing a balance picture on the board, with its key in the corner. */
/** @import {XY} from "../types.js" */
/** @import {Picture} from "./view.js" */

import { counter } from "../board/labels.js";
import { cased, pill, pinned, ringsOf, stroke } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { currentPointer } from "../pointer.js";
import { state } from "../state.js";
import { highlighting } from "../ui/controls.js";
import { html, svg } from "../ui/dom.js";
import { regionTitle, view } from "./view.js";

/** More would be too small to read, and slow to draw. The pointer still reads each region. */
const MOST_FIGURES = 300;
/** Beside another tool, more would crowd the zones and marks. */
const MOST_DOCKED_FIGURES = 12;
const ARROW = "M-10 -6 1 0-10 6-7 0z";

/** What goes under the borders, and what over the labels. @param {Picture | null} picture */
export function pictureLayers(picture) {
  const { regions } = state.scene;
  const present = (/** @type {Record<string, string>} */ table = {}) =>
    Object.entries(table).filter(([id]) => id in regions);
  // What lies over another region is drawn last, as on the board itself.
  const washes = present(picture?.colours)
    .sort(([a], [b]) => regions[a].over.length - regions[b].over.length)
    .map(([id, colour]) =>
      stroke(ringsOf(regions[id]), "heat", { "--colour": colour, "data-region": id }),
    );
  const figures = present(picture?.figures);
  const most = view.open ? MOST_FIGURES : MOST_DOCKED_FIGURES;
  const tokens = (figures.length > most ? [] : figures).map(([id, text]) =>
    counter(id, pill(text, { "data-figure": id }), "figure", view.open ? "below" : "above"),
  );
  return { under: washes, over: [...tokens, ...(picture?.over ?? [])], isShown: Boolean(picture) };
}

/** The key, and what the picture shows in the region under the pointer. @param {Picture} picture */
export function pictureKey(picture) {
  const pointer = state.press ? null : currentPointer();
  const id = pointer && regionAt(pointer.at)?.id;
  const words = id && picture.describe?.(id);
  return [
    html("p", {}, ...(words ? [html("b", {}, regionTitle(id)), words] : [])),
    colourKey(picture.title, picture.key),
  ];
}

/** @param {string} title @param {Picture["key"]} key */
export function colourKey(title, key) {
  const swatches = key.map(([colour, meaning]) =>
    html("span", { class: meaning ? "named" : null }, html("i", { "--colour": colour }), meaning),
  );
  return html("div", {}, html("b", {}, title), ...swatches);
}

/** Outline some regions while the pointer or the focus is on a control. @param {string[]} ids */
export function pointsAt(ids) {
  return highlighting(() => [outlineOf(ids, "selected")]);
}

/** @param {string[]} ids @param {string} kind */
export function outlineOf(ids, kind) {
  return cased(
    ids.flatMap((id) => state.scene.regions[id] ?? []).flatMap((region) => ringsOf(region)),
    kind,
  );
}

/** @param {XY} from @param {XY} to @param {string} kind @param {string} colour */
export function arrow(from, to, kind, colour) {
  const turn = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  const head = svg("path", { d: ARROW, transform: `rotate(${turn})` });
  const shaft = cased([[from, to]], "shaft");
  return svg(
    "g",
    { class: `pointing ${kind}`, "--colour": colour },
    shaft,
    pinned(to, 1e6, "head", head),
  );
}

/** One of some colours, by a share from 0 to 1. @param {string[]} colours @param {number} share */
export function shade(colours, share) {
  return colours[Math.max(0, Math.ceil(share * colours.length) - 1)];
}
