/** The sheets as they will lie over the board, and all that can be made of the map. */
/** @import {Box, Tool, XY} from "../types.js" */

import { teamLook } from "../board/looks.js";
import { boxRing, cased, pill, pinned, stroke } from "../board/marks.js";
import { fit } from "../board/viewport.js";
import { usualRoster } from "../characters/roster.js";
import { callSlow } from "../jobs.js";
import { ask } from "../questions.js";
import { memo, redraw } from "../render.js";
import { address, Refusal } from "../server.js";
import { boxOfAll, shiftOf } from "../side_by_side.js";
import { allErrors, errorsFound } from "../sidebars/findings.js";
import { editHouseRules } from "../sidebars/house_rules.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import {
  aside,
  button,
  choice,
  counted,
  menu,
  row,
  sentence,
  setting,
  toggle,
} from "../ui/controls.js";
import { html, svg } from "../ui/dom.js";
import { field, focusField, unsavedField } from "../ui/fields.js";
import { complain, dismiss, say } from "../ui/messages.js";

/** @typedef {{panels: {id: string | null, shift: number[], box: Box}[], sheets: {name: string, box: Box}[], width: string, table: XY, pages: number, narrower: XY | null, papers: string[], rosters: string[]}} Layout */

/** @typedef {keyof typeof PRODUCTS} Product */

const PRODUCTS = {
  sheets: { name: "Sheets to print at home", noun: "PDF", about: "" },
  board: {
    name: "A board from a print shop",
    noun: "shop’s PDF",
    about:
      "One face of exactly this size. The board is scaled and turned to fill it, and no label lies on a fold. The bleed is the extra that the shop cuts off.",
  },
  book: {
    name: "A book of every map",
    noun: "book",
    about:
      "One PDF with contents: the rules and cards, and then each map of this workspace with its sheets and pieces.",
  },
  page: {
    name: "A web page to play on",
    noun: "web page",
    about:
      "One file to send to playtesters. It works on a phone with no network, and tells them who can hit whom.",
  },
  table: {
    name: "A virtual table",
    noun: "virtual table",
    about:
      "Pictures for any virtual table, and a Tabletop Simulator save. For others to see the pictures, give the web address at which you will host the folder.",
  },
};

const held = own("print", {
  what: /** @type {Product} */ ("sheets"),
  /** For a shop, and for a virtual table. */
  typed: { size: "18x18in", bleed: "3mm", url: "" },
  printing: false,
  /** The view has been fitted to the sheets. */
  fitted: false,
  /** What else goes in the PDF. */
  extras: { pins: false, counters: false, backs: false },
  /** The one that the rules and the kit are printed from. None is the built-in one. */
  roster: "",
  /** The version of the scene that the last PDF shows. */
  printed: "",
  /** Where it was put. */
  saved: "",
});

export function isPrinted() {
  return [held.printed, state.printed].includes(state.scene.version) && !errorsFound().length;
}

/** @returns {import("../questions.js").Reply<Layout>} */
function sheets() {
  return ask("sheets", { counters: held.extras.counters }, { hear: showSheets });
}

/** @param {Layout} all */
function showSheets(all) {
  if (held.fitted) return;
  held.fitted = true;
  const boxes = [boxOfAll(state.scene), ...placedSheets(all).map(({ box }) => box)];
  const edges = [0, 1, 2, 3].map((side) =>
    (side < 2 ? Math.min : Math.max)(...boxes.map((box) => box[side])),
  );
  fit(/** @type {Box} */ (edges));
}

/** Panels print closer together than they are shown, so each has its own part of a sheet. @param {Layout} all */
function placedSheets({ sheets, panels }) {
  if (!panels.length) return sheets;
  return panels.flatMap(({ id, shift, box: crop }) =>
    sheets.flatMap(({ name, box }) => {
      const by = [shift[0] - shiftOf(state.scene, id), shift[1]];
      const part = box.map((side, n) => (n < 2 ? Math.max : Math.min)(side, crop[n]) - by[n % 2]);
      return part[0] < part[2] && part[1] < part[3]
        ? [{ name, box: /** @type {Box} */ (part) }]
        : [];
    }),
  );
}

/** @param {Layout["sheets"][0]} sheet */
function drawSheet({ name, box }) {
  const [left, top, right] = box;
  const edge = cased([boxRing(box)], "sheet");
  const tag = pill(name, {}, [20, 16]);
  return [edge, pinned([left, top], (right - left) / 60, "watcher", tag)];
}

/** A faded picture prints in full under the regions, and pales round them. */
function drawVeil() {
  const { regions, panels, picture, size, settings } = state.scene;
  if (settings.background !== "fade" || !Object.keys(regions).length) return [];
  const pictures = (panels.length ? panels : [{ x: 0, size, picture }]).filter((p) => p.picture);
  const frames = pictures.map(({ x, size }) => boxRing([x, 0, x + size[0], size[1]]));
  const ground = Object.values(regions).map(({ lines }) => stroke(lines, "", { fill: "black" }));
  return [
    svg("mask", { id: "off-ground" }, stroke(frames, "", { fill: "white" }), ...ground),
    stroke(frames, "veil", { mask: "url(#off-ground)" }),
  ];
}

function requireSavedFields() {
  const name = unsavedField();
  if (!name) return;
  focusField(name);
  throw new Refusal(
    `no ${PRODUCTS[held.what].noun} was made, since ${name} is not saved`,
    "correct it, or press Esc to put it back",
  );
}

/** @param {string} label @param {keyof typeof held.extras} key */
function extra(label, key) {
  return toggle(label, held.extras[key], setting(held.extras, key));
}

/** In inches too, for those who think in them. @param {XY} size */
function sizeText(size) {
  const inches = size.map((side) => Number((side / 25.4).toFixed(1))).join(" × ");
  return `${size.join(" × ")} mm${state.scene.settings.width.endsWith("in") ? ` (${inches} in)` : ""}`;
}

/** What the server is asked to make. */
function order() {
  const { what, extras, typed } = held;
  const roster = (hasRules() && held.roster) || null;
  if (!isOnPaper()) return { what, roster, url: typed.url };
  const shop = what === "board" && { size: typed.size, bleed: typed.bleed };
  const counters = extras.counters && Boolean(state.scene.hex);
  return {
    what,
    roster,
    pins: extras.pins,
    counters,
    kit: hasKit(),
    backs: hasKit() && extras.backs,
    ...shop,
  };
}

async function print() {
  requireSavedFields();
  dismiss();
  const [{ version }, { what }] = [state.scene, held];
  held.printing = true;
  redraw();
  const made = await callSlow("print", { body: order() }).catch(complain);
  held.printing = false;
  if (!made) return;
  const { file, pages, warnings } = made;
  const download = what === "table" ? `${file}.zip` : file;
  Object.assign(document.createElement("a"), {
    href: address("printed", { what }),
    download,
  }).click();
  const errors = await allErrors();
  const where = `output/${file}${pages ? `, ${counted(pages, "page")}` : ""}`;
  const faults = `${counted(errors.length, "error")} in it`;
  const saved = errors.length ? `Made ${where}, with ${faults}` : `Saved as ${where}`;
  Object.assign(held, { printed: version, saved });
  const mend = errors.length ? ["Mend these under Checks before you play on it.", ...errors] : [];
  const how = what === "sheets" || what === "book" ? ["Print it at 100%, not “fit to page”."] : [];
  say([`${saved}, and downloaded.`, ...mend, ...how, ...warnings]);
}

/** @param {string} paper */
function paperMenu(paper) {
  const papers = [...new Set([...(sheets().answer?.papers ?? []), paper])];
  return menu(
    "Paper",
    papers.map((name) => [name, sentence(name)]),
    paper,
    (name) => act("printing", { paper: name }),
  );
}

function isGame() {
  return state.scene.teams.length === 2;
}

function whyNoKit() {
  const titles = state.scene.teams.map(([team]) => teamLook(team).title);
  return titles.length > 2
    ? `The rules, cards and pieces are for two teams, and this map has ${titles.length}: ${titles.join(", ")}. Take a team’s spawn off with Marks (X), and they come back.`
    : "Give two teams a spawn, and the PDF can have rules, cards and pieces.";
}

function isOnPaper() {
  return held.what === "sheets" || held.what === "board";
}

function hasKit() {
  return isGame() && Boolean(state.scene.settings.kit);
}

/** Whether what is made depends on the roster that is chosen here. A book has each map's own. */
function hasRules() {
  if (!isGame() || held.what === "book") return false;
  const hasPages = held.what === "sheets" && state.scene.settings.paper !== "poster";
  return hasPages || hasKit() || !isOnPaper();
}

/** @param {string} label @param {keyof typeof held.typed} key @param {string} placeholder */
function typedRow(label, key, placeholder) {
  return row(label, field(label, held.typed[key], setting(held.typed, key), { placeholder }));
}

function rosterMenu() {
  const names = [...new Set(["", ...(sheets().answer?.rosters ?? []), held.roster])];
  return menu(
    "Roster",
    names.map((name) => [name, name || usualRoster()]),
    held.roster,
    setting(held, "roster"),
  );
}

/** @param {string} key */
const set = (key) => (/** @type {string | boolean} */ value) => act("printing", { [key]: value });

function sheetOptions() {
  const { width, paper, pin, pins_per_team, background } = state.scene.settings;
  const layout = sheets().answer;
  return [
    row(
      "Width",
      field("Width", width, set("width"), {
        placeholder: layout && `${layout.width}, to fit the pin`,
      }),
    ),
    row("Paper", paperMenu(paper)),
    row("Pin", field("Pin", pin, set("pin"))),
    aside("The pin is a player’s piece. Every region should hold one this wide."),
    row(
      "Team",
      field("Pins in a team", pins_per_team, (text) => set("pins_per_team")(text.trim() || "0"), {
        placeholder: "pins in a team",
      }),
    ),
    row(
      "Picture",
      choice(
        "Picture",
        [
          ["fade", "Faded"],
          ["full", "Full"],
          ["none", "None"],
        ],
        background,
        set("background"),
      ),
    ),
  ];
}

function cutOutOptions() {
  return [
    isGame() && toggle("Cards, pieces and score sheet", hasKit(), set("kit")),
    hasKit() && extra("Backs for the cards", "backs"),
    extra("Pins to cut out", "pins"),
    state.scene.hex && extra("Spires as counters", "counters"),
  ];
}

function sheetCount() {
  const { answer: layout, trouble } = sheets();
  const table =
    layout && `${counted(layout.pages, "sheet")}, ${sizeText(layout.table)} on the table.`;
  const [width, fewer] = layout?.narrower ?? [0, 0];
  return [
    aside(sentence(trouble) || table || "Laying out the sheets…"),
    width > 0 &&
      button(`Use ${width} mm: ${counted(fewer, "sheet")}`, () => set("width")(`${width}mm`)),
    state.scene.settings.paper !== "poster" &&
      aside(
        "The PDF has more pages: a guide to joining the sheets, a player aid and look-up tables.",
      ),
  ];
}

/** @type {Tool} */
export const printTool = {
  name: "Print",
  key: "R",
  icon: "print",
  hidesBalance: true,
  hint: () =>
    held.what === "sheets"
      ? "Each frame is one sheet · change the width or the paper to see how many it takes"
      : "Choose what to make, and press its button",
  options() {
    const { noun, about } = PRODUCTS[held.what];
    const products = Object.entries(PRODUCTS).map(
      ([what, { name }]) => /** @type {[string, string]} */ ([what, name]),
    );
    const choose = (/** @type {string} */ what) => Object.assign(held, { what, printed: "" });
    return [
      errorsFound().length > 0 &&
        html(
          "p",
          { class: "verdict bad" },
          `The map has ${counted(errorsFound().length, "error")}, listed under Checks. It would print as it is.`,
        ),
      row("Make", menu("What to make", products, held.what, choose)),
      about && aside(about),
      ...(held.what === "sheets" ? sheetOptions() : []),
      held.what === "book" && row("Paper", paperMenu(state.scene.settings.paper)),
      held.what === "board" && typedRow("Size", "size", "18x18in or 500x400mm"),
      held.what === "board" && typedRow("Bleed", "bleed", "none"),
      held.what === "table" && typedRow("Address", "url", "https://…"),
      hasRules() && row("Roster", rosterMenu()),
      !isGame() && aside(whyNoKit()),
      ...(isOnPaper() ? cutOutOptions() : []),
      button("House rules", editHouseRules),
      ...(held.what === "sheets" ? sheetCount() : []),
      button(held.printing ? `Making the ${noun}…` : `Make the ${noun}`, print, {
        class: "button primary",
        icon: "print",
        "data-name": `Make the ${noun}`,
        "aria-disabled": held.printing,
      }),
      held.printed === state.scene.version
        ? aside(`${held.saved}.`)
        : held.what === "sheets" &&
          aside("This view shows where the sheets fall. The PDF is drawn afresh, for paper."),
    ];
  },
  draw() {
    const layout = held.what === "sheets" && sheets().answer;
    return {
      wash: memo("veil", [state.scene], drawVeil),
      counters: layout ? placedSheets(layout).flatMap(drawSheet) : [],
      board: { "data-background": state.scene.settings.background },
    };
  },
  enter: () => Object.assign(held, { fitted: false }),
};
