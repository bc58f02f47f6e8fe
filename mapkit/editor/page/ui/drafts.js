/** What has been typed into a field and is not in the map: not sent yet, or refused. */

/** Refused text by its field's label, with the value that it was to replace. @type {Map<string, {saved: string, text: string}>} */
const refused = new Map();
/** @type {((redraw: boolean) => void)[]} */
const listeners = [];
/** Counts the times that the fields have come to stand for something else. */
let era = 0;
/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** @param {(redraw: boolean) => void} listener */
export function onDraft(listener) {
  listeners.push(listener);
}

/** @param {boolean} redraw */
export function draftChanged(redraw) {
  for (const listener of listeners) listener(redraw);
}

/** @param {string} label @param {string} saved */
export function refusedText(label, saved) {
  const draft = refused.get(label);
  return draft?.saved === saved ? draft.text : undefined;
}

/** @param {string} [label] By default, every field's. */
export function dropDraft(label) {
  if (label) refused.delete(label);
  else {
    refused.clear();
    era += 1;
  }
}

/**
 * Keep a field's text if the edit that it made is refused.
 * @param {string} label @param {string} saved @param {string} text
 * @param {Promise<unknown>} answer Null for a refusal.
 * @returns {Promise<boolean>} Whether it is kept.
 */
export function followDraft(label, saved, text, answer) {
  const began = era;
  const kept = answer.then((result) => {
    const keeps = result === null && era === began;
    if (keeps) refused.set(label, { saved, text });
    draftChanged(true);
    return keeps;
  });
  sending = kept;
  return kept;
}

/** Resolves once the last field that was sent has its answer. */
export function draftsAnswered() {
  return sending;
}

/** The first field that shows something other than the map has. */
export function unsavedField() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = document.querySelectorAll("#editor input[type=text]");
  return [...fields].find((f) => f.value !== f.defaultValue || f.ariaInvalid === "true");
}
