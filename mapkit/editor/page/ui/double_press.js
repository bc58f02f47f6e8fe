/** The second press of a double one must not reach whatever has taken a button's place. */

/** The button that the first press was on. @type {HTMLButtonElement | null} */
let first = null;

/** @param {MouseEvent} event */
function buttonUnder({ target }) {
  return /** @type {Element} */ (target).closest("button");
}

/** A small button, such as Undo or More, may be pressed again at once. @param {MouseEvent} event */
function isStray(event) {
  if (event.detail < 2 || !first) return false;
  return first.matches(".button") || buttonUnder(event)?.dataset.name !== first.dataset.name;
}

/** @param {MouseEvent} event */
function guard(event) {
  if (event.detail === 1) first = buttonUnder(event);
  if (!isStray(event)) return;
  // A slider moves as soon as the mouse is down. The board is told, since it acts on `pointerup`.
  event.preventDefault();
  if (event.type !== "mousedown") event.stopPropagation();
}

for (const type of /** @type {const} */ (["mousedown", "click", "dblclick"]))
  addEventListener(type, guard, { capture: true });
