/**
 * Keys, as gestures. One that is pressed while others wait goes to wherever those leave the focus,
 * so a name that is typed ahead lands in its field.
 */

import { enqueue, isAnyWaiting } from "../gestures.js";
import { state } from "../state.js";
import { cancelDialog, isDialogOpen } from "./dialog.js";
import { byId, trigger } from "./dom.js";
import { dropDraft, focusField, isTextField, leaveField, sendField } from "./fields.js";
import { dismiss } from "./messages.js";

/** @typedef {(event: KeyboardEvent) => unknown} Shortcuts */

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
const NAMED_KEYS = /^(Enter|Escape|Tab|Backspace|Delete|Home|End|F2|Arrow\w+)$/;

/** @param {Shortcuts} [shortcuts] Given the keys that no control takes. */
export function listenToKeys(shortcuts) {
  addEventListener("keydown", (event) => {
    if (!isAnyWaiting() && event.key === "Tab") state.tabbing = true;
    if (isForTheBrowser(event) || (!isAnyWaiting() && isNative(event, Boolean(shortcuts)))) return;
    event.preventDefault();
    enqueue(() => pressKey(event, shortcuts));
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || !isAnyWaiting()) return;
    event.preventDefault();
    enqueue(() => isTextField(document.activeElement) && typeText(document.activeElement, text));
  });
}

/** On a layout with no Latin letters, a key is known by its place. @param {KeyboardEvent} event */
export function latinKey({ key, code }) {
  if (key.length > 1) return key;
  if (!/\p{L}/u.test(key) || /\p{Script=Latin}/u.test(key)) return key.toLowerCase();
  return /^Key(.)$/.exec(code)?.[1].toLowerCase() ?? { Comma: ",", Period: "." }[code] ?? key;
}

/** AltGr, which types letters, comes as Ctrl and Alt. @param {KeyboardEvent} event */
export function isCommand({ ctrlKey, metaKey, altKey }) {
  return (ctrlKey && !altKey) || metaKey;
}

/** The controls that Tab goes through. @param {ParentNode} scope */
export function controlsIn(scope) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll(FOCUSABLE));
  return [...all].filter((control) => !control.matches(":disabled") && control.offsetParent);
}

/** @param {KeyboardEvent} event */
function isForTheBrowser(event) {
  if (event.isComposing) return true;
  if (isCommand(event)) return !["z", "y", "a"].includes(latinKey(event));
  const isLetter = [...event.key].length === 1;
  return isLetter ? event.altKey && !isAnyWaiting() : event.altKey || !NAMED_KEYS.test(event.key);
}

/** Whether the control that has the focus deals with the key itself. @param {KeyboardEvent} event @param {boolean} hasShortcuts */
function isNative(event, hasShortcuts) {
  const [{ key }, focus] = [event, document.activeElement];
  if (key === "Tab" || focus?.matches("select") || isPressedBy(focus, key)) return true;
  if (focus?.matches("[type=range], [role=slider]") && key.startsWith("Arrow")) return true;
  if (key === "Enter" && focus?.matches("textarea")) return true;
  if (isTextField(focus) || isDialogOpen()) return key !== "Enter" && key !== "Escape";
  return !hasShortcuts || (isCommand(event) && latinKey(event) === "a");
}

/** @param {Element | null} focus @param {string} key */
function isPressedBy(focus, key) {
  if (!focus || (key !== "Enter" && key !== " ")) return false;
  if (isDialogOpen()) return focus.matches("button:not([aria-pressed=true]), a, summary");
  // A button that was only clicked keeps the focus, but Enter and Space are still meant for the board.
  return focus.matches(
    `${state.tabbing ? "button, " : ""}a, summary, [type=checkbox], [type=color]`,
  );
}

/** @param {KeyboardEvent} event @param {Shortcuts} [shortcuts] */
function pressKey(event, shortcuts) {
  const [{ key }, focus] = [event, document.activeElement];
  if (key === "Tab") return tabOn(event.shiftKey ? -1 : 1);
  if (key === "Escape" && isDialogOpen()) return cancelDialog();
  if (isTextField(focus)) return pressInField(focus, event);
  if (focus && isPressedBy(focus, key)) {
    const checked = !(/** @type {HTMLInputElement} */ (focus).checked);
    return trigger(focus, focus.matches("input") ? "change" : "click", { checked, detail: 0 });
  }
  if (isDialogOpen()) return key === "Enter" && pressPrimary();
  return shortcuts?.(event);
}

function pressPrimary() {
  const primary = document.querySelector("dialog .primary");
  return primary && trigger(primary, "click");
}

/** @param {number} step */
async function tabOn(step) {
  const controls = controlsIn(document.querySelector("dialog") ?? document);
  const place = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const next = controls.at((place + step) % controls.length);
  if (!next) return;
  state.tabbing = true;
  await leaveField(next);
  next.focus();
  if (isTextField(next)) next.select();
}

/** @param {HTMLInputElement} input @param {KeyboardEvent} event */
function pressInField(input, event) {
  const { key } = event;
  const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
  const caret = {
    ArrowLeft: start < end ? start : Math.max(start - 1, 0),
    ArrowRight: start < end ? end : end + 1,
    Home: 0,
    End: input.value.length,
  }[key];
  if (key === "Enter") return input.matches("textarea") ? typeText(input, "\n") : enterField(input);
  if (key === "Escape") {
    dropDraft(input.dataset.name);
    dismiss("refusal");
    byId("board").focus();
  } else if (isCommand(event)) {
    if (latinKey(event) === "a") input.select();
  } else if (caret !== undefined) input.setSelectionRange(caret, caret);
  else if (key === "Backspace" || key === "Delete") {
    if (start === end && key === "Delete") input.setSelectionRange(start, end + 1);
    else if (start === end) input.setSelectionRange(Math.max(start - 1, 0), end);
    typeText(input, "");
  } else if (!NAMED_KEYS.test(key)) typeText(input, key);
}

/** @param {HTMLInputElement} input @param {string} text */
function typeText(input, text) {
  input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
  input.dispatchEvent(new Event("input"));
}

/** @param {HTMLInputElement} input */
async function enterField(input) {
  // Sending may open a dialog, which this Enter was not meant for.
  const inDialog = isDialogOpen();
  const leaves = !state.tabbing && !inDialog;
  const sent = sendField(input, true);
  // Back on the board, the shortcuts work again.
  if (leaves) byId("board").focus();
  if (!(await sent)) focusField(input.dataset.name ?? "");
  else if (inDialog) await pressPrimary();
  else if (leaves) await trigger(input, "entered");
}
