/** Text fields, and what has been typed into them and is not in the map: not sent yet, or refused. */
/** @import {Attributes} from "./dom.js" */

import { enqueue } from "../gestures.js";
import { drawNow } from "../render.js";
import { own } from "../state.js";
import { iconButton } from "./controls.js";
import { html, trigger } from "./dom.js";
import { dismiss, refuse } from "./messages.js";

/** `saved` is the value that the text is to replace. @typedef {{text: string, saved: string, sent?: boolean, refused?: boolean}} Draft */

/** By label. @type {Map<string, Draft>} */
const drafts = own("drafts", new Map());

/**
 * A field that is sent on Enter or on leaving it. Escape puts it back.
 * @param {string} label @param {string | number} value
 * @param {(text: string) => unknown} set If it gives null, the text stays, marked as not saved.
 * @param {Attributes} [more] `onentered` is called after Enter, unless the text was refused.
 */
export function field(label, value, set, more = {}) {
  const saved = String(value);
  if (drafts.get(label)?.refused && drafts.get(label)?.saved !== saved) drafts.delete(label);
  const draft = drafts.get(label);
  return html("input", {
    type: "text",
    value: draft?.text ?? saved,
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": label,
    "aria-invalid": draft?.refused ? "true" : null,
    "data-name": label,
    oninput({ target: { value: text } }) {
      if (text === saved) drafts.delete(label);
      else drafts.set(label, { text, saved });
    },
    onblur({ target }) {
      const left = drafts.get(label);
      if (left && !left.sent) enqueue(() => drafts.get(label) === left && sendField(target));
    },
    onsend: set,
    ...more,
  });
}

/** @param {string} label @param {number} value @param {number} least @param {(n: number) => unknown} set */
export function stepper(label, value, least, set) {
  /** @param {string} text */
  function typed(text) {
    if (/^\s*\d+\s*$/.test(text) && Number(text) >= least) return set(Number(text));
    return refuse(`“${text}” cannot be used`, `type a whole number, ${least} or more`);
  }
  return html(
    "div",
    { class: "stepper" },
    iconButton("minus", `Less ${label}`, () => set(Math.max(least, value - 1))),
    field(label, value, typed, { inputmode: "numeric" }),
    iconButton("plus", `More ${label}`, () => set(value + 1)),
  );
}

/** A typed number, with a point or a comma, left for the server to judge. @param {string} text */
export function numberIn(text) {
  return text.trim().replace(",", ".") || null;
}

/** @param {Element | null} element @returns {element is HTMLInputElement} */
export function isTextField(element) {
  return Boolean(element?.matches("input[type=text], textarea"));
}

/**
 * @param {HTMLElement} input @param {boolean} [again] Even if it has been refused.
 * @returns {Promise<boolean>} False if its text is refused.
 */
export async function sendField(input, again = false) {
  const label = input.dataset.name ?? "";
  const draft = drafts.get(label);
  if (!draft || (draft.sent && !again)) return !draft?.refused;
  draft.sent = true;
  dismiss("refusal");
  draft.refused = (await trigger(input, "send", draft.text)) === null;
  if (!draft.refused && drafts.get(label) === draft) drafts.delete(label);
  drawNow();
  return !draft.refused;
}

/** A gesture elsewhere first sends the field that has the focus. @param {HTMLElement} to */
export function leaveField(to) {
  const input = document.activeElement;
  if (!isTextField(input) || input === to) return undefined;
  const sent = sendField(input);
  to.focus({ preventScroll: true });
  return sent;
}

/** @param {string} label */
export function focusField(label) {
  drawNow();
  fieldNamed(label)?.focus();
  fieldNamed(label)?.select();
}

/** @param {string} [label] By default, every field's. */
export function dropDraft(label) {
  if (label) drafts.delete(label);
  else drafts.clear();
}

/** The label of the first field that shows something other than the map has. */
export function unsavedField() {
  return [...drafts.keys()].find(fieldNamed);
}

/** @param {string} label @returns {HTMLInputElement | null} */
function fieldNamed(label) {
  const scope = document.querySelector("dialog") ?? document;
  return scope.querySelector(`input[data-name="${CSS.escape(label)}"]`);
}
