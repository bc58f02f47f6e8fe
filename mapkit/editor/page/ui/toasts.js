/** Passing messages: what an edit had to choose, and why one was refused. */

import { Refusal } from "../server.js";
import { iconButton, sentence, withCode } from "./controls.js";
import { byId, html } from "./dom.js";

/**
 * A note fades once it has been read. A refusal may mean that work was not saved, so it stays
 * until it is dismissed or another edit is made, and no note takes its place.
 * @param {string[]} lines @param {"note" | "refusal"} [kind]
 */
export function toast(lines, kind = "note") {
  /** @type {HTMLElement} */
  const note = html(
    "div",
    { class: `toast ${kind}` },
    html("div", {}, ...folded(lines)),
    iconButton("close", "Dismiss", () => note.remove()),
  );
  // A dialog covers all else, so a refusal has to be said inside it.
  const box = document.querySelector("dialog[open]");
  dismiss(kind);
  (box ?? byId("toasts")).append(note);
  if (kind === "refusal") return;
  const fade = () =>
    note.matches(":hover, :has([open])") ? setTimeout(fade, 1000) : note.remove();
  setTimeout(fade, Math.min(2000 + 60 * lines.join("").length, 20000));
}

/** A heading's indented list is folded away, so that the summary shows. @param {string[]} lines */
export function folded(lines) {
  /** @type {HTMLElement[]} */
  const blocks = [];
  for (const line of lines) {
    const last = blocks.at(-1);
    if (line.startsWith(" ") && last?.matches("details")) last.append(html("p", {}, line));
    else if (line.endsWith(":"))
      blocks.push(html("details", {}, html("summary", {}, line.slice(0, -1))));
    else blocks.push(html("p", {}, ...withCode(sentence(line.trim()))));
  }
  return blocks;
}

/** @param {"note" | "refusal"} [kind] By default, both. */
export function dismiss(kind) {
  for (const old of document.querySelectorAll(kind ? `.toast.${kind}` : ".toast")) old.remove();
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal)
    toast([error.message, ...(error.hint ? [error.hint] : [])], "refusal");
  else reportError(error);
}
