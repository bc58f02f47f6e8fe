/** Passing messages: what an edit had to choose, and why one was refused. */

import { Refusal } from "../server.js";
import { iconButton, sentence } from "./controls.js";
import { byId, html } from "./dom.js";

/** It stays for as long as it takes to read, or until the next. @param {string[]} lines */
export function toast(lines, kind = "note") {
  /** @type {HTMLElement} */
  const note = html(
    "div",
    { class: `toast ${kind}` },
    html(
      "div",
      {},
      ...lines.map((line) => html("p", {}, line.startsWith(" ") ? line : sentence(line))),
    ),
    iconButton("close", "Dismiss", () => note.remove()),
  );
  // A dialog covers all else, so a refusal has to be said inside it.
  const box = document.querySelector("dialog[open]");
  document.querySelector(".toast")?.remove();
  (box ?? byId("toasts")).append(note);
  const fade = () => (note.matches(":hover") ? setTimeout(fade, 1000) : note.remove());
  setTimeout(fade, Math.min(2000 + 60 * lines.join("").length, 20000));
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal)
    toast([error.message, ...(error.hint ? [error.hint] : [])], "refusal");
  else reportError(error);
}
