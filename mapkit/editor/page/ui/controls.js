/** Buttons and switches. Each has a `data-name`, by which it stays the same element when redrawn. */
/** @import {Attributes, Child} from "./dom.js" */

import { enqueue } from "../gestures.js";
import { state } from "../state.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string | Child[]} content If it is not plain text, give a `data-name`.
 * @param {() => unknown} job @param {Attributes & {icon?: string}} [more]
 */
export function button(content, job, { icon: name, ...more } = {}) {
  const [named, children] = Array.isArray(content) ? [null, content] : [content, [content]];
  const attributes = { type: "button", class: "button", "data-name": named, onclick: () => job() };
  return html("button", { ...attributes, ...more }, name && icon(name), ...children);
}

/** @param {string} name @param {string} label @param {() => unknown} job @param {Attributes} [more] */
export function iconButton(name, label, job, more = {}) {
  const named = { "aria-label": label, title: label, "data-name": label };
  return button([icon(name)], job, { class: "plain", ...named, ...more });
}

/**
 * One of a few, side by side.
 * @template T
 * @param {string} label @param {[T, string][]} choices @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function choice(label, choices, chosen, choose) {
  const buttons = choices.map(([value, text]) =>
    button(text, () => choose(value), {
      class: null,
      "data-name": `${label} ${text}`,
      "data-value": `${label} ${value}`,
      "aria-pressed": value === chosen,
    }),
  );
  return html("div", { class: "choice", role: "group", "aria-label": label }, ...buttons);
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} set @param {string} [key] */
export function toggle(label, checked, set, key) {
  const onchange = (/** @type {{checked: boolean}} */ box) => set(box.checked);
  const box = html("input", { type: "checkbox", checked, onchange, "data-name": label });
  return html("label", { class: "toggle", key: label }, label, key && keycap(key), box);
}

/** One of many. @param {string} label @param {[string, string][]} choices @param {string} chosen @param {(value: string) => unknown} choose */
export function menu(label, choices, chosen, choose) {
  const options = choices.map(([value, text]) => html("option", { value, key: value }, text));
  const onchange = (/** @type {{value: string}} */ { value }) => choose(value);
  const named = { "aria-label": label, "data-name": label };
  return html("select", { ...named, value: chosen, onchange }, ...options);
}

/** A handler that puts its value into a part of the state. @template {object} Part @template {keyof Part} Key @param {Part} part @param {Key} key */
export function setting(part, key) {
  return (/** @type {Part[Key]} */ value) => {
    part[key] = value;
  };
}

/** Attributes that point something out on the board while the pointer or the focus is on a control. @param {() => Child[]} shapes */
export function highlighting(shapes) {
  const point = () => Object.assign(state, { highlight: shapes() });
  const stop = () => Object.assign(state, { highlight: [] });
  return { onpointerenter: point, onfocusin: point, onpointerleave: stop, onfocusout: stop };
}

/** @param {string} label @param {Child[]} controls */
export function row(label, ...controls) {
  return html(
    "div",
    { class: "row", key: label },
    html("span", {}, label),
    html("div", {}, ...controls),
  );
}

/** @param {Child[]} children */
export function heading(...children) {
  return html("h2", {}, ...children);
}

/** @param {Child[]} children */
export function aside(...children) {
  return html("p", { class: "aside" }, ...children);
}

/** @param {string} key */
export function keycap(key) {
  return html("kbd", { "aria-hidden": true }, key);
}

/** Only keys, since a hint may quote a name that has brackets of its own. */
const KEY = /\[(.|Alt|Backspace|Ctrl|Delete|Enter|Esc|Shift|Space|Tab)\]/;

/** Text in which each [Key] is drawn as one. @param {string} text */
export function withKeys(text) {
  return text.split(KEY).map((part, index) => (index % 2 ? html("kbd", {}, part) : part));
}

/** Text in which each `command` is set as one. @param {string} text */
export function withCode(text) {
  return text.split(/`(.+?)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : noun.endsWith("x") ? "es" : "s"}`;
}

/** With a capital, unless it begins with a file's name. @param {string} text */
export function sentence(text) {
  return /^\S*\w[./]\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {(file: File) => unknown} take */
export function chooseFile(take) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    if (file) enqueue(() => take(file));
  };
  // Safari forgets an input that is not in the page.
  document.querySelector("body > input[type=file]")?.remove();
  document.body.append(input);
  input.click();
}
