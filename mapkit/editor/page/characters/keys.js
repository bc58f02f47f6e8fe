/** The controls for one key of a roster. An empty field is its key's default. */
/** @import {Way} from "./roster.js" */

import { menu, toggle } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { change, valueAt } from "./roster.js";

/** A key, its label, and what it is when left empty. @typedef {[string, string, string]} Key */

export const MOVES = ["push", "pull", "dash"];

/** @param {Way} way @param {string} owner @param {Key} key @param {string} [width] */
export function text(way, owner, [key, label, placeholder], width = "wide") {
  const set = (/** @type {string} */ typed) => save(way, key, label, typed.trim() || null);
  const value = valueAt([...way, key]) ?? "";
  return labelled(label, width, field(`${owner} ${label}`.trim(), value, set, { placeholder }));
}

/** What is no number is sent as typed, for the server to refuse. @param {Way} way @param {string} owner @param {Key} key */
export function number(way, owner, [key, label, placeholder], width = "") {
  /** @param {string} typed */
  function set(typed) {
    const digits = typed.trim().replace("−", "-").replace(/\+$/, "");
    // A comma before three digits may part the thousands.
    const plain = digits.replace(/,(?=\d\d?$)/, ".");
    return save(way, key, label, /^[-+]?\d*\.?\d+$/.test(plain) ? Number(plain) : digits || null);
  }
  const value = valueAt([...way, key]) ?? "";
  return labelled(label, width, field(`${owner} ${label}`.trim(), value, set, { placeholder }));
}

/** @param {Way} way @param {string} owner @param {string} key @param {string} label @param {[string, string][]} choices */
export function word(way, owner, key, label, choices) {
  const written = String(valueAt([...way, key]) ?? "").toLowerCase();
  const chosen = choices.some(([value]) => value === written) ? written : "";
  const set = (/** @type {string} */ value) => save(way, key, label, value || null);
  return labelled(label, "wide", menu(`${owner} ${label}`, choices, chosen, set));
}

/** @param {Way} way @param {string} owner @param {string} key @param {string} label */
export function flag(way, owner, key, label, usual = false) {
  const set = (/** @type {boolean} */ on) => save(way, key, label, on === usual ? null : on);
  const box = toggle(label, flagAt([...way, key]) ?? usual, set);
  return html("div", { class: "flag", key: `${owner} ${label}` }, box);
}

/** The reader takes 0, "no" and their like for false too. @param {Way} way */
export function flagAt(way) {
  const written = valueAt(way);
  return written === undefined ? undefined : !/^(0|f|false|n|no|off)$/i.test(written);
}

/** An ability that moves nobody may not say what it crosses. @param {Way} way @param {string} key @param {string} label @param {unknown} value */
function save(way, key, label, value) {
  const movesNobody = MOVES.every((move) => !(move === key ? value : valueAt([...way, move])));
  /** @type {[Way, unknown][]} */
  const also = MOVES.includes(key) && movesNobody ? [[[...way, "crosses"], null]] : [];
  return change(label.toLowerCase(), [[...way, key], value], ...also);
}

/** @param {string} label @param {string} width @param {import("../ui/dom.js").Child[]} controls */
export function labelled(label, width, ...controls) {
  const parts = [html("span", {}, label), html("div", {}, ...controls)];
  return html("div", { class: `key ${width}`, key: label }, ...parts);
}

/** @param {string} title @param {import("../ui/dom.js").Child} corner @param {import("../ui/dom.js").Child[]} keys */
export function group(title, corner, ...keys) {
  const head = html("h3", {}, title, corner);
  return html("section", { "aria-label": title }, head, ...keys);
}
