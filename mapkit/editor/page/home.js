/** The start page: the workspace's maps, and a new one from a screenshot. */

import { onFile } from "./drops.js";
import { VIEW_MEANINGS, VIEWS } from "./panels/settings.js";
import { address, call, pageAddress } from "./server.js";
import {
  aside,
  button,
  choice,
  chooseFile,
  counted,
  dialog,
  field,
  row,
  stepper,
} from "./ui/controls.js";
import { byId, fill, html, panel } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { complain } from "./ui/toasts.js";

/** @typedef {{file: string, title: string, regions: number, hex: boolean, picture: boolean, problem?: string}} Entry */

export async function openHome() {
  /** @type {{workspace: string, maps: Entry[]}} */
  const { workspace, maps } = await call("maps");
  byId("home").hidden = false;
  fill(byId("home"), [
    html("div", { class: "brand" }, html("img", { src: "logo.svg", alt: "" }), "mapkit"),
    html("h1", {}, "From a screenshot to a printed board"),
    html(
      "section",
      { class: "dropzone" },
      icon("picture"),
      html("p", {}, "Drop or paste a screenshot of a level"),
      html(
        "div",
        {},
        button("Choose a file…", () => chooseFile(fromPicture), { class: "button primary" }),
        button("New hex board…", fromHexes, { icon: "hex" }),
      ),
    ),
    maps.length > 0 && html("h2", {}, `Maps in ${workspace}`),
    html("div", { class: "cards" }, ...maps.map(card)),
  ]);
  onFile(fromPicture);
}

/** @param {Entry} map */
function card({ file, title, regions, hex, picture, problem }) {
  const src = address("image/thumbnail", { map: file });
  return html(
    "a",
    { class: "card", href: pageAddress(file) },
    html(
      "div",
      {},
      picture ? html("img", { src, alt: "", loading: "lazy" }) : icon(hex ? "hex" : "outline"),
    ),
    html("b", {}, title),
    html("small", {}, problem ?? `${counted(regions, hex ? "hex" : "region")} · ${file}`),
  );
}

/** @param {File} file */
function fromPicture(file) {
  const name = file.name.replace(/\.\w+$/, "").replace(/[_-]+/g, " ");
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
    (now) => call("maps/picture", { body: file, params: { ...now, file: file.name } }),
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
    (now) => call("maps/hex", { body: now }),
  );
}

/**
 * Ask a few things, make the map, and open it.
 * @template {object} Answers
 * @param {string} title @param {Answers} answers
 * @param {(now: Answers, set: (keys: Partial<Answers>) => void) => Node[]} questions
 * @param {(now: Answers) => Promise<{file: string}>} create
 */
function wizard(title, answers, questions, create) {
  const form = html("div", { class: "stack" });
  const redraw = panel(form, () =>
    questions(answers, (keys) => {
      Object.assign(answers, keys);
      setTimeout(redraw);
    }),
  );
  const start = async () => {
    go.disabled = true;
    await create(answers).then(({ file }) => location.assign(pageAddress(file)), complain);
    go.disabled = false;
  };
  const go = button("Create", start, { class: "button primary", autofocus: true });
  document.querySelector("dialog")?.close();
  redraw();
  dialog(title, form, go);
}
