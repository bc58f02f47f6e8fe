/** What holds for every press of the pointer, whatever it is on. */

import { enqueue, isAnyWaiting } from "../gestures.js";
import { own, state } from "../state.js";
import { isTextField, leaveField } from "./fields.js";

/** Screen pixels that the pointer may move and still be meant for the button that it pressed. */
const SLIP = 12;

const last = own("presses", {
  /** The button that the first press of a double one was on. @type {HTMLButtonElement | null} */
  first: null,
  /** @type {{button: HTMLButtonElement, x: number, y: number} | null} */
  held: null,
});

export function listenToPresses() {
  for (const type of /** @type {const} */ (["mousedown", "click", "dblclick"]))
    addEventListener(type, stopStray, { capture: true });
  addEventListener("mousedown", keepFocusInTurn);
  // An answer may move a button between the press and its release, which still count as its click.
  addEventListener("pointerdown", (event) => {
    const button = buttonUnder(event);
    state.tabbing = false;
    last.held = button && { button, x: event.clientX, y: event.clientY };
    button?.setPointerCapture(event.pointerId);
  });
  addEventListener("pointermove", ({ clientX, clientY, pointerId }) => {
    const { held } = last;
    if (!held?.button.hasPointerCapture(pointerId)) return;
    if (Math.hypot(clientX - held.x, clientY - held.y) > SLIP)
      held.button.releasePointerCapture(pointerId);
  });
}

/** @param {MouseEvent} event */
function buttonUnder({ target }) {
  return /** @type {Element} */ (target).closest("button");
}

/**
 * The second press of a double one must not reach whatever has taken a button's place. A small
 * button, such as Undo or More, may be pressed again at once.
 * @param {MouseEvent} event
 */
function stopStray(event) {
  if (event.detail === 1) last.first = buttonUnder(event);
  if (event.detail < 2 || !last.first) return;
  if (!last.first.matches(".button") && buttonUnder(event) === last.first) return;
  event.preventDefault();
  event.stopPropagation();
  state.press = null;
  state.drag = null;
}

/** Keys that wait are meant for where the focus was, so it moves only in its turn. @param {MouseEvent} event */
function keepFocusInTurn(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (!isAnyWaiting() || target.matches("select, [type=range]")) return;
  event.preventDefault();
  if (!isTextField(target)) return;
  enqueue(async () => {
    await leaveField(target);
    target.focus();
    target.setSelectionRange(event.detail > 1 ? 0 : target.value.length, target.value.length);
  });
}
