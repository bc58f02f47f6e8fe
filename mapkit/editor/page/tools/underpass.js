/** A way beneath a walkway: one drag, or a click where one is offered. */
/** @import {Tool, XY} from "../types.js" */

import { cased, pill, pinned, stroke } from "../board/marks.js";
import { distance } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { answerTo, ask } from "../questions.js";
import { state } from "../state.js";
import { act, titleOf } from "../store.js";
import { aside, button, highlighting } from "../ui/controls.js";

/** @typedef {{ends: [XY, XY], lines: XY[][], between: [string, string]}} Offer */

/** Screen pixels. */
const REACH = 30;

/** Those whose regions the board still has. @returns {Offer[]} */
function offers() {
  /** @type {Offer[]} */
  const found = ask("underpass_offers").answer?.offers ?? [];
  return found.filter(({ between }) => between.every((id) => id in state.scene.regions));
}

/** @param {Offer} offer @returns {XY} */
function middleOf({ ends: [[ax, ay], [bx, by]] }) {
  return [(ax + bx) / 2, (ay + by) / 2];
}

/** @param {Offer} offer */
function accept({ ends: [start, end] }) {
  return act("underpass", { start, end });
}

/** A button for each way that a walkway seems to cut. */
export function underpassOffers() {
  return offers().map((offer) => {
    const [a, b] = offer.between.map((id) => titleOf(state.scene.regions[id]));
    const lit = highlighting(() => [stroke(offer.lines, "would-take area")]);
    return button(`Underpass from ${a} to ${b}`, () => accept(offer), {
      icon: "underpass",
      ...lit,
    });
  });
}

/** @type {Tool} */
export const underpassTool = {
  name: "Underpass",
  key: "Shift+U",
  icon: "underpass",
  suits: (scene) => !scene.hex,
  hint: () => "Drag along a street, from one side of a walkway to the other, or click an offer",
  options: () => [
    aside("Walkers, sight and a payload pass beneath. The walkway stays as it is."),
    ...underpassOffers(),
  ],
  draw: () => ({
    counters: [
      stroke(ask("underpass_offers").answer?.made ?? [], "passage"),
      ...offers().flatMap((offer) => [
        stroke(offer.lines, "would-take area"),
        pinned(middleOf(offer), 1e6, "clue", pill("Goes under?")),
      ]),
    ],
  }),
  cursor: ({ start, at, dragging }) => [dragging && cased([[start, at]], "sketch")],
  grab: () => true,
  drop: ({ start, at }) => act("underpass", { start, end: at }),
  async click({ at, again }) {
    await answerTo("underpass_offers");
    const offer = offers().find((one) => distance(middleOf(one), at) < pixels(REACH));
    return offer && !again && accept(offer);
  },
};
