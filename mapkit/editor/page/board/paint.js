/** The paint of a board with no picture. The last one stays until the next is ready. */

import { ask } from "../questions.js";
import { own, state } from "../state.js";
import { svg } from "../ui/dom.js";

/** Milliseconds after an edit, so that a run of edits is painted once. */
const PAUSE = 250;

const shown = own("painted", { jpeg: "", address: "" });

/** The address of its image, or null. @returns {string | null} */
export function paintAddress() {
  const { picture, regions, settings } = state.scene;
  const wanted = !picture && settings.background !== "none" && Object.keys(regions).length > 0;
  const { answer } = ask(
    `paint ${state.panel}`,
    {},
    { route: "ask/paint", wanted, lasts: true, pause: PAUSE },
  );
  return wanted && answer?.jpeg ? addressOf(answer.jpeg) : null;
}

/** @param {string} jpeg In base 64. */
function addressOf(jpeg) {
  if (shown.jpeg !== jpeg) {
    URL.revokeObjectURL(shown.address);
    const bytes = Uint8Array.from(atob(jpeg), (character) => character.charCodeAt(0));
    const address = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
    Object.assign(shown, { jpeg, address });
  }
  return shown.address;
}

/** @param {string | null} href */
export function drawPaint(href) {
  const [width, height] = state.scene.size;
  return href
    ? [svg("image", { id: "paint", width, height, href, preserveAspectRatio: "none" })]
    : [];
}
