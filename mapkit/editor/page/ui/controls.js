/** Buttons, switches and fields. Each has a `data-name`, by which focus survives a redraw. */
/** @import {Attributes, Child} from "./dom.js" */

import { html } from "./dom.js";
import { icon } from "./icons.js";

/** @param {string} text @param {() => unknown} onclick @param {Attributes & {icon?: string}} [more] */
export function button(text, onclick, { icon: name, ...more } = {}) {
  const attributes = { type: "button", class: "button", "data-name": text, onclick, ...more };
  return html("button", attributes, name && icon(name), text);
}

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {Attributes} [more] */
export function iconButton(name, label, onclick, more = {}) {
  const named = { "aria-label": label, title: label, "data-name": label };
  return html("button", { type: "button", class: "plain", onclick, ...named, ...more }, icon(name));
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
  const onchange = () => set(box.checked);
  const box = html("input", { type: "checkbox", checked, onchange, "data-name": label });
  return html("label", { class: "toggle" }, label, key && keycap(key), box);
}

/**
 * A field that is sent on Enter or on leaving it. Escape puts it back.
 * @param {string} label @param {string | number} value @param {(text: string) => unknown} set
 * @param {Attributes} [more]
 */
export function field(label, value, set, more = {}) {
  const input = html("input", {
    type: "text",
    value,
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": label,
    "data-name": label,
    onchange() {
      input.defaultValue = input.value;
      set(input.value);
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key === "Escape") input.value = input.defaultValue;
      if (!event.isComposing && (event.key === "Escape" || event.key === "Enter")) input.blur();
    },
    ...more,
  });
  return input;
}

/** A typed number, with a point or a comma, left for the server to judge. @param {string} text */
export function numberIn(text) {
  return text.trim().replace(",", ".") || null;
}

/** @param {string} label @param {number} value @param {number} least @param {(n: number) => unknown} set */
export function stepper(label, value, least, set) {
  const typed = (/** @type {string} */ text) =>
    set(/^\s*\d+\s*$/.test(text) ? Math.max(least, Number(text)) : value);
  return html(
    "div",
    { class: "stepper" },
    iconButton("minus", `Less ${label}`, () => set(Math.max(least, value - 1))),
    field(label, value, typed, { inputmode: "numeric" }),
    iconButton("plus", `More ${label}`, () => set(value + 1)),
  );
}

/** @param {string} label @param {Child[]} controls */
export function row(label, ...controls) {
  return html("div", { class: "row" }, html("span", {}, label), html("div", {}, ...controls));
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

/** Text in which each [Key] is drawn as one. @param {string} text */
export function withKeys(text) {
  return text.split(/\[(.+?)\]/).map((part, index) => (index % 2 ? html("kbd", {}, part) : part));
}

/** Text in which each `command` is set as one. @param {string} text */
export function withCode(text) {
  return text.split(/`(.+?)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : noun.endsWith("x") ? "es" : "s"}`;
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A modal window, which is gone once closed. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const top = heading(
    title,
    iconButton("close", "Close", () => box.close()),
  );
  const box = html(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    top,
    ...children,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** @param {(file: File) => unknown} take */
export function chooseFile(take) {
  const onchange = () => input.files?.[0] && take(input.files[0]);
  const input = html("input", { type: "file", onchange });
  input.click();
}
