/** What an edit had to choose, and why one was refused. Each shows beside the board, and is kept. */
/** @import {Child} from "./dom.js" */

import { redraw } from "../render.js";
import { Refusal } from "../server.js";
import { own, state } from "../state.js";
import { aside, button, iconButton, sentence, withCode } from "./controls.js";
import { isDialogOpen, openDialog } from "./dialog.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Message
 * @property {"note" | "refusal"} kind
 * @property {string[]} lines
 * @property {number} time
 * @property {boolean} shown It is still in view.
 * @property {boolean} read The list has been opened since.
 * @property {() => Child[]} [offers] Buttons for what to do next.
 */

const MOST_KEPT = 200;
/** About as many characters in a row, and rows, as a toast shows. */
const [ROW, MOST_ROWS] = [36, 6];
const PASSING_MS = 2500;

const log = own("messages", {
  /** The oldest first. @type {Message[]} */
  all: JSON.parse(sessionStorage.getItem(storeOf(state.file)) ?? "[]"),
  /** A word that is not worth keeping. @type {Message | null} */
  passing: null,
});

/** The list outlasts a reload. @param {string} file */
function storeOf(file) {
  return `mapkit messages ${file}`;
}

/** @param {string[]} lines @param {Message["kind"]} kind @returns {Message} */
function messageOf(lines, kind) {
  return { kind, lines, time: Date.now(), shown: true, read: false };
}

/** It shows until the next edit, or Esc. @param {string[]} lines @param {Message["kind"]} [kind] */
export function say(lines, kind = "note") {
  const message = messageOf(lines, kind);
  if (kind === "refusal") dismiss(kind);
  log.all = [...log.all.slice(1 - MOST_KEPT), message];
  keepMessages(state.file);
  return message;
}

/** @param {string[]} lines */
export function sayInPassing(lines) {
  const message = messageOf(lines, "note");
  log.passing = message;
  setTimeout(() => {
    message.shown = false;
    redraw();
  }, PASSING_MS);
}

/** Leave a message for a map's page, which opens next. @param {string} file @param {string[]} lines */
export function sayOnOpening(file, lines) {
  const messages = lines.length ? [messageOf(lines, "note")] : [];
  sessionStorage.setItem(storeOf(file), JSON.stringify(messages));
}

/** @param {string} file */
export function keepMessages(file) {
  const kept = log.all.map((message) => ({ ...message, shown: false }));
  if (file) sessionStorage.setItem(storeOf(file), JSON.stringify(kept));
}

/** Gives null, as a refused edit does. @param {string} cause @param {string | null} [hint] */
export function refuse(cause, hint) {
  say(hint ? [cause, hint] : [cause], "refusal");
  return null;
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal) refuse(error.message, error.hint);
  else reportError(error);
  return null;
}

/** Take messages out of view. They stay in the list. @param {Message["kind"]} [kind] By default, both. */
export function dismiss(kind) {
  for (const message of shownMessages(kind)) message.shown = false;
}

export function latestNote() {
  return shownMessages("note").at(-1);
}

/** @param {Message["kind"]} [kind] */
function shownMessages(kind) {
  const all = log.passing ? [...log.all, log.passing] : log.all;
  return all.filter((message) => message.shown && message.kind === (kind ?? message.kind));
}

/** @param {Message["kind"]} [kind] */
export function toasts(kind) {
  return shownMessages(kind).slice(-3).map(toastOf);
}

/** @param {Message} message */
function toastOf(message) {
  const { kind, lines, time, offers } = message;
  const rows = lines.reduce((sum, line) => sum + Math.ceil(line.length / ROW), 0);
  const isLong = state.file && !isDialogOpen() && rows > MOST_ROWS;
  const buttons = [...(offers?.() ?? []), isLong && button("Read it all", showMessages)];
  const hide = () => Object.assign(message, { shown: false, read: true });
  return html(
    "div",
    { class: `toast ${kind}`, key: time },
    html(
      "div",
      {},
      html("div", { class: "lines" }, ...folded(lines, false)),
      buttons.some(Boolean) && html("div", { class: "next-steps" }, ...buttons),
    ),
    iconButton("close", "Dismiss", hide),
  );
}

/** A heading's indented list can be folded away. @param {string[]} lines @param {boolean} open */
function folded(lines, open) {
  /** @type {string[][]} */
  const blocks = [];
  for (const line of lines) {
    const last = blocks.at(-1);
    if (line.startsWith(" ") && last?.[0].endsWith(":")) last.push(line);
    else blocks.push([line]);
  }
  return blocks.map(([first, ...rest]) =>
    rest.length
      ? html(
          "details",
          { open },
          html("summary", {}, first.slice(0, -1)),
          ...rest.map((line) => html("p", {}, line)),
        )
      : html("p", {}, ...withCode(sentence(first.trim()))),
  );
}

export function messagesButton() {
  const unread = log.all.filter(({ read }) => !read).length;
  const content = [icon("messages"), unread > 0 && html("b", {}, unread)];
  const named = { "data-name": "Messages", "aria-label": "Messages", title: "Messages" };
  return button(content, showMessages, { class: "plain messages-button", ...named });
}

function showMessages() {
  for (const message of log.all) Object.assign(message, { shown: false, read: true });
  keepMessages(state.file);
  /** @param {Message} message */
  const item = ({ kind, lines, time }) =>
    html(
      "li",
      { class: kind === "refusal" ? "refused" : null },
      html("small", {}, new Date(time).toLocaleTimeString([], { timeStyle: "short" })),
      html("div", {}, ...folded(lines, true)),
    );
  openDialog("Messages", () => [
    log.all.length
      ? html("ul", { class: "messages", tabindex: 0 }, ...log.all.toReversed().map(item))
      : aside("Whatever an edit has to choose, or cannot do, is listed here."),
  ]);
}
