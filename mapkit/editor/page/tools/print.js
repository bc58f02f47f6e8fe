/** The sheets as they will lie over the board, and the PDF. */
/** @import {Box, Tool, XY} from "../types.js" */

import { teamLook } from "../board/looks.js";
import { boxRing, cased, pill, pinned } from "../board/marks.js";
import { fit } from "../board/viewport.js";
import { ask } from "../questions.js";
import { redraw } from "../render.js";
import { address, call, Refusal } from "../server.js";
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
import { html } from "../ui/dom.js";
import { field, focusField, unsavedField } from "../ui/fields.js";
import { complain, dismiss, say } from "../ui/messages.js";

/** @typedef {{panels: {id: string | null, shift: number[], box: Box}[], sheets: {name: string, box: Box}[], width: string, table: XY, papers: string[], rosters: string[]}} Layout */

const held = own("print", {
  printing: false,
  /** The view has been fitted to the sheets. */
  fitted: false,
  /** What else goes in the PDF. */
  extras: { pins: false, counters: false, kit: false },
  /** The one that the rules and the kit are printed from. None is the built-in one. */
  roster: "",
  /** The version of the scene that the last PDF shows. */
  printed: "",
  /** Where it was put. */
  saved: "",
});

export function isPrinted() {
  return held.printed === state.scene.version && !errorsFound().length;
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

function requireSavedFields() {
  const name = unsavedField();
  if (!name) return;
  focusField(name);
  throw new Refusal(
    `no PDF was made, since ${name} is not saved`,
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

async function print() {
  requireSavedFields();
  dismiss();
  const [{ version }, { extras, roster }] = [state.scene, held];
  const params = Object.fromEntries(
    Object.entries(extras).flatMap(([key, on]) => (on ? [[key, ""]] : [])),
  );
  if (roster && hasRules()) params.roster = roster;
  if (!isGame()) delete params.kit;
  held.printing = true;
  redraw();
  const made = await call("print", { body: {}, params }).catch(complain);
  held.printing = false;
  if (!made) return;
  const { file, pages, warnings } = made;
  Object.assign(document.createElement("a"), { href: address("pdf"), download: file }).click();
  const errors = await allErrors();
  const where = `output/${file}, ${counted(pages, "page")}`;
  const faults = `${counted(errors.length, "error")} in it`;
  const saved = errors.length ? `Made ${where}, with ${faults}` : `Saved as ${where}`;
  Object.assign(held, { printed: version, saved });
  const mend = errors.length ? ["Mend these under Checks before you play on it.", ...errors] : [];
  say([`${saved}, and downloaded.`, ...mend, "Print it at 100%, not “fit to page”.", ...warnings]);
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

function hasRules() {
  return isGame() && (held.extras.kit || state.scene.settings.paper !== "poster");
}

function rosterMenu() {
  const names = [...new Set(["", ...(sheets().answer?.rosters ?? []), held.roster])];
  return menu(
    "Roster",
    names.map((name) => [name, name || "Built in"]),
    held.roster,
    setting(held, "roster"),
  );
}

/** @type {Tool} */
export const printTool = {
  name: "Print",
  key: "R",
  icon: "print",
  hidesBalance: true,
  hint: () => "Each frame is one sheet · change the width or the paper to see how many it takes",
  options() {
    const { width, paper, pin, pins_per_team, background } = state.scene.settings;
    /** @param {string} key */
    const set = (key) => (/** @type {string} */ value) => act("printing", { [key]: value });
    const { answer: layout, trouble } = sheets();
    const table =
      layout &&
      `${counted(layout.sheets.length || 1, "sheet")}, ${sizeText(layout.table)} on the table.`;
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
      hasRules() && row("Roster", rosterMenu()),
      isGame() ? extra("Cards, pieces and score sheet", "kit") : aside(whyNoKit()),
      extra("Pins to cut out", "pins"),
      state.scene.hex && extra("Spires as counters", "counters"),
      button("House rules", editHouseRules),
      aside(sentence(trouble) || table || "Laying out the sheets…"),
      paper !== "poster" &&
        aside(
          "The PDF has more pages: a guide to joining the sheets, a player aid and look-up tables.",
        ),
      errorsFound().length > 0 &&
        html(
          "p",
          { class: "verdict bad" },
          `The map has ${counted(errorsFound().length, "error")}, listed under Checks. It would print as it is.`,
        ),
      button(held.printing ? "Making the PDF…" : "Make the PDF", print, {
        class: "button primary",
        icon: "print",
        "data-name": "Make the PDF",
        "aria-disabled": held.printing,
      }),
      held.printed === state.scene.version
        ? aside(`${held.saved}.`)
        : aside("This view shows where the sheets fall. The PDF is drawn afresh, for paper."),
    ];
  },
  draw() {
    const layout = sheets().answer;
    return {
      counters: layout ? placedSheets(layout).flatMap(drawSheet) : [],
      board: { "data-background": state.scene.settings.background },
    };
  },
  enter: () => Object.assign(held, { fitted: false }),
};
