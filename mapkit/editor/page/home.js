/** The start page: the workspace's maps, and a new one from a screenshot. */

import { onFile } from "./drops.js";
import { callSlow } from "./jobs.js";
import { drawWith } from "./render.js";
import { address, call, pageAddress } from "./server.js";
import { VIEW_MEANINGS, VIEWS } from "./sidebars/settings.js";
import { own } from "./state.js";
import {
  aside,
  button,
  choice,
  chooseFile,
  counted,
  iconButton,
  row,
  setting,
} from "./ui/controls.js";
import { closeDialog, drawDialog, isDialogOpen, openDialog } from "./ui/dialog.js";
import { byId, html, patch } from "./ui/dom.js";
import { field, focusField, stepper, unsavedField } from "./ui/fields.js";
import { icon } from "./ui/icons.js";
import { listenToKeys } from "./ui/keyboard.js";
import { isLevel, levelQuestions } from "./ui/level.js";
import { complain, dismiss, say, sayOnOpening, toasts } from "./ui/messages.js";

/** @typedef {{file: string, title: string, regions: number, hex: boolean, picture: boolean, problem?: string}} Entry */

/** @typedef {{deletion: string, file: string}} Deleted */

const listing = own("home", {
  workspace: "",
  maps: /** @type {Entry[]} */ ([]),
  deleted: /** @type {Deleted[]} */ ([]),
});

export async function openHome() {
  await refresh();
  byId("home").hidden = false;
  drawWith(() => {
    patch("home", content());
    drawDialog();
    patch("toasts", toasts(isDialogOpen() ? "note" : undefined));
  });
  listenToKeys();
  onFile(fromFile);
}

async function refresh() {
  Object.assign(listing, await call("maps"));
}

function content() {
  const { workspace, maps, deleted } = listing;
  return [
    html("div", { class: "brand" }, html("img", { src: "logo.svg", alt: "" }), "mapkit"),
    html("h1", {}, "From a screenshot to a printed board"),
    html(
      "section",
      { class: "dropzone" },
      icon("picture"),
      html("p", {}, "Drop or paste a screenshot of a level, or the 3D level itself"),
      html(
        "div",
        {},
        button("Choose a file…", () => chooseFile(fromFile), { class: "button primary" }),
        button("New blank board…", fromNothing, { icon: "box" }),
        button("New hex board…", fromHexes, { icon: "hex" }),
      ),
    ),
    maps.length > 0 && html("h2", {}, `Maps in ${workspace}`),
    html("div", { class: "cards" }, ...maps.map(card)),
    deleted.length > 0 && html("h2", {}, "Deleted maps"),
    html("ul", { class: "list deleted" }, ...deleted.map(deletedRow)),
  ];
}

/** @param {Entry} map */
function card(map) {
  const { file, title, regions, hex, picture, problem } = map;
  const src = address("image/thumbnail", { map: file });
  const link = html(
    "a",
    { href: pageAddress(file), "data-name": file },
    html(
      "div",
      {},
      picture ? html("img", { src, alt: "", loading: "lazy" }) : icon(hex ? "hex" : "outline"),
    ),
    html("b", {}, title),
    html("small", {}, problem ?? `${counted(regions, hex ? "hex" : "region")} · ${file}`),
  );
  const jobs = html(
    "nav",
    { "aria-label": file },
    !problem && iconButton("rename", `Rename ${title}`, () => askForName("Rename", map, title)),
    !problem && iconButton("copy", `Copy ${title}`, () => askForName("Copy", map, `${title} copy`)),
    // The second press of a double one would land on the next map.
    iconButton("trash", `Delete ${title}`, () => {}, {
      onclick: ({ detail }) => detail < 2 && remove(map),
    }),
  );
  return html("article", { class: "card", key: file }, link, jobs);
}

/** @param {Deleted} map */
function deletedRow({ deletion, file }) {
  const restore = () =>
    call("maps/restore", { body: { deletion } })
      .then(() => dismiss(), complain)
      .then(refresh);
  const when = new Date(Number(deletion) / 1e6).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return html(
    "li",
    { key: deletion },
    html("span", {}, file),
    html("small", {}, when),
    button("Bring back", restore, { icon: "undo", "data-name": deletion }),
  );
}

/** @param {Entry} map */
async function remove({ file, title }) {
  const told = () => say([`Deleted “${title}”. It is under Deleted maps, to be brought back.`]);
  dismiss();
  await call("maps/delete", { body: { file } }).then(told, complain);
  await refresh();
}

/** @param {"Rename" | "Copy"} verb @param {Entry} map @param {string} name */
function askForName(verb, { file, title }, name) {
  const answers = { name };
  async function job() {
    await call(`maps/${verb.toLowerCase()}`, { body: { file, ...answers } });
    closeDialog();
    await refresh();
  }
  wizard(`${verb} “${title}”`, () => [nameRow(answers)], job, verb);
}

/** @param {{file: string, notes?: string[]}} map */
function openMap({ file, notes = [] }) {
  sayOnOpening(file, notes);
  location.assign(pageAddress(file));
  // Until the page has gone, another press must not make another map.
  return new Promise((resolve) => addEventListener("pagehide", resolve)).then(closeDialog);
}

/** @param {File} file */
function fromFile(file) {
  const name = file.name.replace(/\.\w+$/, "").replace(/[_-]+/g, " ");
  (isLevel(file) ? fromLevel : fromPicture)(file, name);
}

/** @param {string} route @param {File} file @param {Record<string, string>} answers */
function makeFrom(route, file, answers) {
  return callSlow(route, { body: file, params: { ...answers, file: file.name } }).then(openMap);
}

/** @param {File} file @param {string} name */
function fromLevel(file, name) {
  const answers = { name, up: "", unit: "", without: "" };
  wizard(
    "New board from a 3D level",
    () => [nameRow(answers), ...levelQuestions(answers)],
    () => makeFrom("maps/level", file, answers),
  );
}

/** @param {File} file @param {string} name */
function fromPicture(file, name) {
  const answers = { name, sight: "geometry" };
  const preview = { src: URL.createObjectURL(file) };
  const onerror = () => Object.assign(preview, { src: "" });
  wizard(
    "New board",
    () => [
      preview.src && html("img", { src: preview.src, alt: "", class: "preview", onerror }),
      nameRow(answers),
      choice("The picture is", VIEWS, answers.sight, setting(answers, "sight")),
      aside(VIEW_MEANINGS[answers.sight]),
    ],
    () => makeFrom("maps/picture", file, answers),
  );
}

function fromNothing() {
  const answers = { name: "arena", theme: "town", symmetry: "mirror" };
  /** @type {[string, string][][]} */
  const [themes, axes] = [
    [
      ["desert", "Desert"],
      ["town", "Town"],
      ["station", "Station"],
    ],
    [
      ["mirror", "Mirror"],
      ["turn", "Half turn"],
      ["none", "None"],
    ],
  ];
  wizard(
    "New blank board",
    () => [
      nameRow(answers),
      row("Theme", choice("Theme", themes, answers.theme, setting(answers, "theme"))),
      row("Symmetry", choice("Symmetry", axes, answers.symmetry, setting(answers, "symmetry"))),
      aside("On a symmetric board you draw one half, and the other follows."),
    ],
    () => call("maps/blank", { body: answers }).then(openMap),
  );
}

function fromHexes() {
  const answers = { name: "hexes", columns: 11, rows: 9, orientation: "flat" };
  /** @type {[string, string][]} */
  const tops = [
    ["flat", "Flat"],
    ["pointy", "Pointy"],
  ];
  wizard(
    "New hex board",
    () => [
      nameRow(answers),
      row("Columns", stepper("columns", answers.columns, 1, setting(answers, "columns"))),
      row("Rows", stepper("rows", answers.rows, 1, setting(answers, "rows"))),
      row("Tops", choice("Tops", tops, answers.orientation, setting(answers, "orientation"))),
    ],
    () => call("maps/hex", { body: answers }).then(openMap),
  );
}

/** @param {{name: string}} answers */
function nameRow(answers) {
  return row("Name", field("Name", answers.name, setting(answers, "name"), { autofocus: true }));
}

/**
 * Ask a few things, and do a job with the answers.
 * @param {string} title @param {() => import("./ui/dom.js").Child[]} questions
 * @param {() => Promise<unknown>} job
 */
function wizard(title, questions, job, verb = "Create") {
  const go = () => {
    const unsaved = unsavedField();
    return unsaved ? focusField(unsaved) : job();
  };
  dismiss();
  openDialog(title, () => [...questions(), button(verb, go, { class: "button primary" })]);
}
