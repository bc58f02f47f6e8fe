/** The modal window. Enter presses its primary button. */
/** @import {Child} from "./dom.js" */

import { enqueue } from "../gestures.js";
import { progressToast } from "../jobs.js";
import { own } from "../state.js";
import { heading, iconButton } from "./controls.js";
import { html, patch } from "./dom.js";
import { dropDraft, isTextField } from "./fields.js";
import { toasts } from "./messages.js";

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {() => Child[]} content
 * @property {() => unknown} [close] What Esc and the cross do, if not `closeDialog` alone.
 * @property {() => [action: string, body: object] | null} [unsent] The edit that its typing makes.
 */

const shown = own("dialog", { dialog: /** @type {Dialog | null} */ (null) });

/** @param {string} title @param {() => Child[]} content @param {Partial<Dialog>} [more] */
export function openDialog(title, content, more) {
  closeDialog();
  shown.dialog = { title, content, ...more };
}

export function unsentEdit() {
  return shown.dialog?.unsent?.();
}

export function closeDialog() {
  if (shown.dialog) dropDraft();
  shown.dialog = null;
  document.querySelector("dialog")?.close();
}

export function isDialogOpen() {
  return Boolean(shown.dialog);
}

/** What Esc does. */
export function cancelDialog() {
  return (shown.dialog?.close ?? closeDialog)();
}

export function drawDialog() {
  const { dialog } = shown;
  const view =
    dialog &&
    html(
      "dialog",
      { "aria-label": dialog.title, oncancel: () => enqueue(cancelDialog) },
      heading(dialog.title, iconButton("close", "Close", cancelDialog)),
      ...dialog.content(),
      // A dialog covers all else, so a refusal has to be said inside it.
      ...toasts("refusal"),
      progressToast(),
    );
  patch("modal", [view]);
  const box = document.querySelector("dialog");
  if (!box || box.open) return;
  box.showModal();
  // Left to itself, the browser starts on Close, which Enter would then press.
  const first = box.querySelector("[autofocus]") ?? box.querySelector(".primary");
  if (first instanceof HTMLElement) first.focus();
  if (isTextField(first)) first.select();
}
