/** A dialog's questions, which are drawn afresh with each answer. */

import { html, panel } from "./dom.js";
import { dismiss } from "./toasts.js";

/**
 * @template {object} Answers
 * @param {Answers} answers It is changed in place.
 * @param {(now: Answers, set: (keys: Partial<Answers>) => void) => Node[]} questions
 */
export function formFor(answers, questions) {
  const form = html("div", { class: "stack" });
  const redraw = panel(form, () =>
    questions(answers, (keys) => {
      Object.assign(answers, keys);
      dismiss("refusal");
      // A choice must show before the next key. A field answers while the focus is still moving.
      if (document.activeElement instanceof HTMLButtonElement) redraw();
      else setTimeout(redraw);
    }),
  );
  redraw();
  return form;
}
