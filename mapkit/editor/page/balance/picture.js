/** Drawing a balance picture on the board, with its key in the corner. */
/** @import {XY} from "../types.js" */
/** @import {Picture} from "./view.js" */

import { counter } from "../board/labels.js";
import { show } from "../board/layers.js";
import { cased, pill, pinned, ringsOf, stroke } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { toBoard } from "../board/viewport.js";
import { state } from "../store.js";
import { byId, fill, html, svg } from "../ui/dom.js";
import { regionTitle, view } from "./view.js";

/** More would be too small to read, and slow to draw. The pointer still reads each region. */
const MOST_FIGURES = 300;
/** Beside another tool, more would crowd the zones and marks. */
const MOST_DOCKED_FIGURES = 12;
const ARROW = "M-10 -6 1 0-10 6-7 0z";

const key = html("div", { id: "balance-key" });
const reading = html("p");
byId("stage").append(key);
/** @type {Picture | null} */
let shown = null;
/** @type {string | undefined} */
let pointedAt;

byId("board").addEventListener("pointermove", (event) => {
  const id =
    (view.open || view.docked) && !event.buttons ? regionAt(toBoard(event))?.id : undefined;
  if (id !== pointedAt) readOut(id);
});
byId("board").addEventListener("pointerleave", () => readOut());

/** @param {Picture | null} picture */
export function drawPicture(picture) {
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
  shown = picture;
  readOut(pointedAt);
  byId("board").classList.toggle("balanced", Boolean(picture));
  show("balance", ...washes);
  show("figures", ...tokens, ...(picture?.over ?? []));
  const swatches = (picture?.key ?? []).map(([colour, meaning]) =>
    html("span", { class: meaning ? "named" : null }, html("i", { "--colour": colour }), meaning),
  );
  fill(key, picture ? [reading, html("div", {}, html("b", {}, picture.title), ...swatches)] : []);
}

/** Say what the picture shows in a region. @param {string} [id] */
function readOut(id) {
  pointedAt = id;
  const words = id && shown?.describe?.(id);
  fill(reading, words ? [html("b", {}, regionTitle(id)), words] : []);
}

/** Outline some regions while the pointer or the focus is on a control. @param {string[]} ids */
export function pointsAt(ids) {
  const point = () => show("pointer", outline(ids, "selected"));
  const stop = () => show("pointer");
  return { onpointerenter: point, onfocus: point, onpointerleave: stop, onblur: stop };
}

/** @param {string[]} ids @param {string} kind */
export function outline(ids, kind) {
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
