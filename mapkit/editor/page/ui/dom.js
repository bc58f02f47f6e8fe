/** Making elements. Text only ever becomes text nodes, so no name can be markup. */

import { draftChanged } from "./drafts.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, children) {
  const present = children.filter((child) => child || child === 0);
  parent.replaceChildren(
    ...present.map((child) => (child instanceof Node ? child : String(child))),
  );
}

/** @type {{target: Node, redraws: Set<() => void>} | null} */
let press = null;
/** Whether the focus was last moved by Tab, and not by the pointer or a shortcut. */
export const keyboard = { tabbing: false };
addEventListener("keydown", ({ key }) => {
  keyboard.tabbing ||= key === "Tab";
});
addEventListener("pointerdown", ({ target }) => {
  keyboard.tabbing = false;
  press = { target: /** @type {Node} */ (target), redraws: new Set() };
});
for (const ending of ["pointerup", "pointercancel", "change"]) {
  addEventListener(ending, ({ target }) => {
    // A menu swallows its pointerup, but a field's change comes in the middle of a click elsewhere.
    if (ending === "change" && !(target instanceof HTMLSelectElement)) return;
    for (const redraw of press?.redraws ?? []) setTimeout(redraw);
    if (press?.redraws.size) setTimeout(draftChanged, 0, false);
    press = null;
  });
}

/**
 * A function that draws a panel afresh, losing no focus, no typing and no click under way.
 * @param {HTMLElement} parent @param {() => Child[]} content
 */
export function panel(parent, content) {
  return function redraw() {
    if (press && parent.contains(press.target)) {
      press.redraws.add(redraw);
      return;
    }
    const focused = parent.contains(document.activeElement) ? document.activeElement : null;
    const isTyping = focused instanceof HTMLInputElement && focused.value !== focused.defaultValue;
    if (isTyping && focused.type === "text") return;
    const place = controlsIn(parent).indexOf(/** @type {HTMLElement} */ (focused));
    fill(parent, content());
    if (!focused) return;
    const name = CSS.escape(focused.getAttribute("data-name") ?? "");
    const controls = controlsIn(parent);
    // If the control has gone or is disabled, the one now in its place takes over.
    const heir =
      controls.find((control) => control.matches(`[data-name="${name}"]`)) ??
      (keyboard.tabbing ? controls[Math.min(place, controls.length - 1)] : null);
    (heir ?? byId("board")).focus({ preventScroll: true });
    if (heir instanceof HTMLInputElement) heir.select();
  };
}

/** @param {HTMLElement} parent */
function controlsIn(parent) {
  const named = /** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("[data-name]"));
  return [...named].filter((control) => !control.matches(":disabled, [hidden] *"));
}

/**
 * `onclick` and the like are listeners, and `--name` sets a style property.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else if (value !== false || key.startsWith("aria-")) element.setAttribute(key, String(value));
  }
  if (children.length) fill(element, children);
  return element;
}
