/** Buttons, switches and fields. Each has a `data-name`, by which focus survives a redraw. */
/** @import {Attributes, Child} from "./dom.js" */

import { byId, html, keyboard } from "./dom.js";
import { draftChanged, dropDraft, followDraft, refusedText } from "./drafts.js";
import { icon } from "./icons.js";

/** The buttons whose jobs are under way, by name, since a redraw replaces the element. */
const busy = new Set();

/**
 * If `job` gives a promise, the button does nothing more until that is settled.
 * @param {string} text @param {() => unknown} job @param {Attributes & {icon?: string}} [more]
 */
export function button(text, job, { icon: name, ...more } = {}) {
  const attributes = { type: "button", class: "button", "data-name": text, ...more };
  /** @type {HTMLButtonElement} */
  const element = html("button", attributes, name && icon(name), text);
  const { name: key } = element.dataset;
  element.addEventListener("click", () => {
    if (busy.has(key)) return;
    const result = job();
    if (!(result instanceof Promise && element.matches(".button"))) return;
    busy.add(key);
    result.finally(() => busy.delete(key));
  });
  return element;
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
 * @param {string} label @param {string | number} value
 * @param {(text: string) => unknown} set If its promise gives null, the text is marked as not saved.
 * @param {Attributes} [more]
 */
export function field(label, value, set, more = {}) {
  const saved = String(value);
  const draft = refusedText(label, saved);

  /** @param {string} text */
  function clean(text) {
    input.value = text;
    input.defaultValue = text;
    input.ariaInvalid = null;
    dropDraft(label);
  }

  /** @returns {Promise<boolean>} Whether it was refused. */
  async function send() {
    const text = input.value;
    clean(text);
    const answer = set(text);
    draftChanged(false);
    return answer instanceof Promise && followDraft(label, saved, text, answer);
  }

  async function enter() {
    const sent = (input.value !== input.defaultValue || input.ariaInvalid === "true") && send();
    if (keyboard.tabbing || input.closest("dialog")) return;
    // Back on the board, the shortcuts work again.
    byId("board").focus();
    if ((await sent) && document.activeElement === byId("board")) focusField(label);
  }

  const input = html("input", {
    type: "text",
    value: draft ?? saved,
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": label,
    "aria-invalid": draft === undefined ? null : "true",
    // Its note stays until the redraw, or the button that is being pressed would move.
    class: draft === undefined ? null : "refused",
    "data-name": label,
    oninput: () => draftChanged(false),
    onchange: () => input.value !== input.defaultValue && send(),
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.isComposing) return;
      if (event.key === "Enter") enter();
      if (event.key !== "Escape" || input.closest("dialog")) return;
      clean(saved);
      byId("board").focus();
      draftChanged(true);
    },
    ...more,
  });
  return input;
}

/** @param {string} label */
export function focusField(label) {
  const input = document.querySelector(`#side input[data-name="${CSS.escape(label)}"]`);
  if (!(input instanceof HTMLInputElement)) return;
  input.focus();
  input.select();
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

/**
 * A modal window, which is gone once closed. Enter presses its primary button.
 * @param {string} title @param {Child[]} children
 */
export function dialog(title, ...children) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const hasOwnUse = target.matches("button:not([aria-pressed=true]), a, summary");
    if (event.key !== "Enter" || event.isComposing || hasOwnUse) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (box.querySelector(".primary"))?.click();
  };
  const top = heading(
    title,
    iconButton("close", "Close", () => box.close()),
  );
  /** @type {HTMLDialogElement} */
  const box = html(
    "dialog",
    { "aria-label": title, onkeydown, onclose: () => box.remove() },
    top,
    ...children,
  );
  document.body.append(box);
  box.showModal();
  // Left to itself, the browser starts on Close, which Enter would then press.
  if (!box.querySelector("[autofocus]"))
    /** @type {HTMLElement | null} */ (box.querySelector(".primary"))?.focus();
  return box;
}

/** @param {(file: File) => unknown} take */
export function chooseFile(take) {
  const onchange = () => input.files?.[0] && take(input.files[0]);
  const input = html("input", { type: "file", hidden: true, onchange });
  // Safari forgets an input that is not in the page.
  document.querySelector("body > input[type=file]")?.remove();
  document.body.append(input);
  input.click();
}
