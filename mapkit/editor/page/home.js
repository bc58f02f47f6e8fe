/** The start page: the workspace's maps, and a new one from a screenshot. */

import { onFile } from "./drops.js";
import { address, call, pageAddress } from "./server.js";
import { VIEW_MEANINGS, VIEWS } from "./sidebars/settings.js";
import {
  aside,
  button,
  choice,
  chooseFile,
  counted,
  dialog,
  field,
  iconButton,
  row,
  stepper,
} from "./ui/controls.js";
import { byId, html, panel } from "./ui/dom.js";
import { formFor } from "./ui/form.js";
import { icon } from "./ui/icons.js";
import { isLevel, keepNotes, levelQuestions } from "./ui/level.js";
import { complain, dismiss, toast } from "./ui/toasts.js";

/** @typedef {{file: string, title: string, regions: number, hex: boolean, picture: boolean, problem?: string}} Entry */

/** @typedef {{deletion: string, file: string}} Deleted */

let listing = {
  workspace: "",
  maps: /** @type {Entry[]} */ ([]),
  deleted: /** @type {Deleted[]} */ ([]),
};
const redrawHome = panel(byId("home"), content);

export async function openHome() {
  await refresh();
  byId("home").hidden = false;
  onFile(fromFile);
}

async function refresh() {
  listing = await call("maps");
  redrawHome();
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
  return html("article", { class: "card" }, link, jobs);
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
    {},
    html("span", {}, file),
    html("small", {}, when),
    button("Bring back", restore, { icon: "undo", "data-name": deletion }),
  );
}

/** @param {Entry} map */
async function remove({ file, title }) {
  const told = () => toast([`Deleted “${title}”. It is under Deleted maps, to be brought back.`]);
  await call("maps/delete", { body: { file } }).then(told, complain);
  await refresh();
}

/** @param {"Rename" | "Copy"} verb @param {Entry} map @param {string} name */
function askForName(verb, { file, title }, name) {
  wizard(
    `${verb} “${title}”`,
    { name },
    (now, set) => [
      row(
        "Name",
        field("Name", now.name, (text) => set({ name: text })),
      ),
    ],
    async (now) => {
      await call(`maps/${verb.toLowerCase()}`, { body: { file, ...now } });
      document.querySelector("dialog")?.close();
      await refresh();
    },
    verb,
  );
}

/** @param {{file: string}} map */
function openMap({ file }) {
  location.assign(pageAddress(file));
  // Until the page has gone, another press must not make another map.
  return new Promise((resolve) => addEventListener("pagehide", resolve));
}

/** @param {File} file */
function fromFile(file) {
  const name = file.name.replace(/\.\w+$/, "").replace(/[_-]+/g, " ");
  (isLevel(file) ? fromLevel : fromPicture)(file, name);
}

/** @param {File} file @param {string} name */
function fromLevel(file, name) {
  wizard(
    "New board from a 3D level",
    { name, up: "", unit: "", without: "" },
    (now, set) => [
      row(
        "Name",
        field("Name", now.name, (text) => set({ name: text })),
      ),
      ...levelQuestions(now, set),
    ],
    async (now) => {
      const made = await call("maps/level", { body: file, params: { ...now, file: file.name } });
      keepNotes(made.notes);
      openMap(made);
    },
  );
}

/** @param {File} file @param {string} name */
function fromPicture(file, name) {
  const src = URL.createObjectURL(file);
  const preview = html("img", { src, alt: "", class: "preview", onerror: () => preview.remove() });
  wizard(
    "New board",
    { name, sight: "geometry" },
    (now, set) => [
      preview,
      row(
        "Name",
        field("Name", now.name, (text) => set({ name: text })),
      ),
      choice("The picture is", VIEWS, now.sight, (sight) => set({ sight })),
      aside(VIEW_MEANINGS[now.sight]),
    ],
    (now) =>
      call("maps/picture", { body: file, params: { ...now, file: file.name } }).then(openMap),
  );
}

function fromHexes() {
  wizard(
    "New hex board",
    { name: "hexes", columns: 11, rows: 9, orientation: "flat" },
    (now, set) => [
      row(
        "Name",
        field("Name", now.name, (name) => set({ name })),
      ),
      row(
        "Columns",
        stepper("columns", now.columns, 1, (columns) => set({ columns })),
      ),
      row(
        "Rows",
        stepper("rows", now.rows, 1, (rows) => set({ rows })),
      ),
      row(
        "Tops",
        choice(
          "Tops",
          [
            ["flat", "Flat"],
            ["pointy", "Pointy"],
          ],
          now.orientation,
          (orientation) => set({ orientation }),
        ),
      ),
    ],
    (now) => call("maps/hex", { body: now }).then(openMap),
  );
}

/**
 * Ask a few things, and do a job with the answers.
 * @template {object} Answers
 * @param {string} title @param {Answers} answers
 * @param {(now: Answers, set: (keys: Partial<Answers>) => void) => Node[]} questions
 * @param {(now: Answers) => Promise<unknown>} job
 */
function wizard(title, answers, questions, job, verb = "Create") {
  const form = formFor(answers, questions);
  const go = button(verb, () => job(answers).catch(complain), { class: "button primary" });
  document.querySelector("dialog")?.close();
  dialog(title, form, go);
  form.querySelector("input")?.focus();
  form.querySelector("input")?.select();
}
