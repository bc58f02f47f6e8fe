/** The paint of a board with no picture. The last one stays until the next is ready. */

import { ask } from "../questions.js";
import { state } from "../state.js";
import { svg } from "../ui/dom.js";

/** Milliseconds after an edit, so that a run of edits is painted once. */
const PAUSE = 250;

/** The address of its image, or null. @returns {string | null} */
export function paintAddress() {
  const { picture, regions, settings } = state.scene;
  const wanted = !picture && settings.background !== "none" && Object.keys(regions).length > 0;
  const { answer } = ask(
    `paint ${state.panel}`,
    {},
    { route: "ask/paint", wanted, lasts: true, pause: PAUSE },
  );
  return (wanted && answer?.image) || null;
}

/** @param {string | null} href */
export function drawPaint(href) {
  const [width, height] = state.scene.size;
  return href
    ? [svg("image", { id: "paint", width, height, href, preserveAspectRatio: "none" })]
    : [];
}
