/**
 * Describing elements, and patching the page to match. An element that is described again stays, so
 * it keeps its focus and any click under way. Text only ever becomes text, so no name is markup.
 */

import { enqueue } from "../gestures.js";
import { redraw } from "../render.js";
import { own, state } from "../state.js";
import { leaveField } from "./fields.js";

/** @typedef {{tag: string, isSvg: boolean, key: string, attributes: Attributes, children: (View | string)[]}} View */
/** @typedef {View | string | number | false | null | undefined} Child */
/**
 * `--name` sets a style property. `key` tells an element from its siblings, where no id, name or
 * label does. `onclick` and `onchange` are gestures, and wait their turn unless the control is
 * `data-at-once`. Other listeners run at once.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

const GESTURES = ["click", "change"];
/** What the designer can change too, so it is a property and no attribute. */
const LIVE = ["value", "checked"];
const INPUTS = ["input", "select", "textarea"];

const page = own("elements", {
  /** What each node was last patched to. @type {WeakMap<Node, View | string>} */
  views: new WeakMap(),
  /** Inputs whose gesture is over, and which must show the state again. @type {WeakSet<Element>} */
  used: new WeakSet(),
});

/** @param {keyof HTMLElementTagNameMap} tag @param {Attributes} [attributes] @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return viewOf(tag, false, attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return viewOf(tag, true, attributes, children);
}

/** A copy with more attributes. @param {View} view @param {Attributes} more */
export function withAttributes({ tag, isSvg, attributes, children }, more) {
  return viewOf(tag, isSvg, { ...attributes, ...more }, children);
}

/** The names that are not false, as a `class`. @param {unknown[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Make an element of `index.html` match a description.
 * @param {string} id @param {Child[] | null} children Null leaves them alone. @param {Attributes} [attributes]
 */
export function patch(id, children, attributes = {}) {
  const element = byId(id);
  const view = html("div", attributes, ...(children ?? []));
  patchAttributes(element, view);
  if (children) patchChildren(element, view.children);
}

/** Call the listener that an element has now. @param {Element} element @param {string} type @param {unknown} [event] */
export function trigger(element, type, event) {
  const listener = /** @type {View | undefined} */ (page.views.get(element))?.attributes[
    `on${type}`
  ];
  return element.isConnected && typeof listener === "function" ? listener(event) : undefined;
}

/** @param {string} tag @param {boolean} isSvg @param {Attributes} attributes @param {Child[]} given @returns {View} */
function viewOf(tag, isSvg, attributes, given) {
  const children = [];
  for (const child of given)
    if (child || child === 0) children.push(typeof child === "object" ? child : String(child));
  const name =
    attributes.key ??
    attributes.id ??
    attributes["data-name"] ??
    attributes["data-region"] ??
    attributes["aria-label"] ??
    String(attributes.class).split(" ", 1)[0];
  return { tag, isSvg, key: `${tag} ${name}`, attributes, children };
}

/** @param {View | string | undefined} view */
function keyOf(view) {
  return typeof view === "object" ? view.key : "";
}

/** @param {Element} parent @param {View["children"]} children */
function patchChildren(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (let node = parent.lastChild; node; node = node.previousSibling) {
    const key = keyOf(page.views.get(node));
    if (!spare.get(key)?.push(node)) spare.set(key, [node]);
  }
  const nodes = children.map((child) => spare.get(keyOf(child))?.pop() ?? create(child));
  // What has gone goes first, so that what stays need not move: moving an element takes its focus.
  for (const left of spare.values()) for (const node of left) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    patchNode(node, children[index]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** @param {View | string} view */
function create(view) {
  if (typeof view === "string") return new Text();
  return view.isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", view.tag)
    : document.createElement(view.tag);
}

/** @param {Node} node @param {View | string} view */
function patchNode(node, view) {
  const old = page.views.get(node);
  if (old === view) return;
  if (typeof view === "string") {
    node.nodeValue = view;
    page.views.set(node, view);
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  patchAttributes(element, view);
  patchChildren(element, view.children);
  if (INPUTS.includes(view.tag)) patchInput(element, /** @type {View=} */ (old), view);
}

/** @param {HTMLElement} element @param {View} view */
function patchAttributes(element, view) {
  const old = /** @type {View | undefined} */ (page.views.get(element))?.attributes ?? {};
  page.views.set(element, view);
  for (const name in { ...old, ...view.attributes }) {
    const value = view.attributes[name];
    const isLive = LIVE.includes(name) && INPUTS.includes(view.tag);
    if (value === old[name] || name === "key" || isLive) continue;
    const isAbsent = value === null || value === undefined;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), hear);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (isAbsent || (value === false && !name.startsWith("aria-")))
      element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** What the designer has just chosen stays until its gesture is over. @param {any} input @param {View | undefined} old @param {View} view */
function patchInput(input, old, { attributes }) {
  const wasUsed = page.used.delete(input);
  for (const name of LIVE) {
    if (!(name in attributes) || (!wasUsed && old?.attributes[name] === attributes[name])) continue;
    const value = name === "value" ? String(attributes.value) : Boolean(attributes.checked);
    if (input[name] !== value) input[name] = value;
  }
}

/** A gesture calls the listener that its control has when its turn comes. @param {Event} event */
function hear(event) {
  const control = /** @type {HTMLInputElement} */ (event.currentTarget);
  if (!GESTURES.includes(event.type) || control.matches("[data-at-once]")) {
    trigger(control, event.type, event);
    redraw();
    return;
  }
  // A second press of a button whose job is not done yet is only impatience.
  if (control.matches(".button") && state.gestures.at(-1)?.control === control) return;
  const { value, checked } = control;
  const { detail } = /** @type {UIEvent} */ (event);
  const job = async () => {
    try {
      await leaveField(control);
      if (!control.disabled) await trigger(control, event.type, { value, checked, detail });
    } finally {
      page.used.add(control);
    }
  };
  enqueue(job, { control });
}
