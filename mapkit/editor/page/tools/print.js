/** The sheets as they will lie over the board, and the PDF. */
/** @import {Box, Tool, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, pill, pinned } from "../board/marks.js";
import { fit } from "../board/viewport.js";
import { address, asker, call, Refusal } from "../server.js";
import { boxOfAll, shiftOf } from "../side_by_side.js";
import { editHouseRules } from "../sidebars/house_rules.js";
import { act, announce, settled, state } from "../store.js";
import {
  aside,
  button,
  choice,
  counted,
  field,
  focusField,
  row,
  sentence,
  toggle,
} from "../ui/controls.js";
import { byId, html } from "../ui/dom.js";
import { draftsAnswered, unsavedField } from "../ui/drafts.js";
import { complain, dismiss, toast } from "../ui/toasts.js";

/** @typedef {{panels: {id: string | null, shift: number[], box: Box}[], sheets: {name: string, box: Box}[], width: string, table: XY, papers: string[], rosters: string[]}} Layout */

/** @type {Layout | null} */
let layout = null;
let trouble = "";
let printing = false;
/** What else goes in the PDF. */
const extras = { pins: false, counters: false, kit: false };
/** The one that the rules and the kit are printed from. None is the built-in one. */
let roster = "";
/** The version of the scene that the last PDF shows. */
let printed = "";
/** Where it was put. */
let saved = "";

export function isPrinted() {
  return printed === state.scene.version;
}

const ask = asker(
  "sheets",
  (/** @type {Layout} */ answer) => {
    if (!layout) showSheets(answer);
    [layout, trouble] = [answer, ""];
    show("counters", ...placedSheets(answer).flatMap(drawSheet));
    announce("tool");
  },
  ({ message }) => {
    trouble = sentence(message);
    show("counters");
    announce("tool");
  },
);

/** @param {Layout} all */
function showSheets(all) {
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
function drawSheet({ name, box: [left, top, right, bottom] }) {
  const edge = cased(
    [
      [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
        [left, top],
      ],
    ],
    "sheet",
  );
  const tag = pill(name, {}, [20, 16]);
  return [edge, pinned([left, top], (right - left) / 60, "watcher", tag)];
}

function requireSavedFields() {
  const name = unsavedField()?.dataset.name;
  if (!name) return;
  focusField(name);
  throw new Refusal(
    `no PDF was made, since ${name} is not saved`,
    "correct it, or press Esc to put it back",
  );
}

/** @param {string} label @param {keyof typeof extras} key */
function extra(label, key) {
  return toggle(label, extras[key], (on) => {
    extras[key] = on;
    ask({ counters: extras.counters });
    announce("tool");
  });
}

/** In inches too, for those who think in them. @param {XY} size */
function sizeText(size) {
  const inches = size.map((side) => Number((side / 25.4).toFixed(1))).join(" × ");
  return `${size.join(" × ")} mm${state.scene.settings.width.endsWith("in") ? ` (${inches} in)` : ""}`;
}

async function print() {
  printing = true;
  announce("tool");
  try {
    await settled();
    await draftsAnswered();
    requireSavedFields();
    dismiss();
    const { version } = state.scene;
    const params = Object.fromEntries(
      Object.entries(extras).flatMap(([key, on]) => (on ? [[key, ""]] : [])),
    );
    if (roster && hasRules()) params.roster = roster;
    if (!isGame()) delete params.kit;
    const { file, pages, warnings } = await call("print", { body: {}, params });
    [printed, saved] = [version, `Saved as output/${file}, ${counted(pages, "page")}`];
    html("a", { href: address("pdf"), download: file }).click();
    toast([`${saved}, and downloaded.`, "Print it at 100%, not “fit to page”.", ...warnings]);
  } catch (error) {
    complain(error);
  }
  printing = false;
  announce("tool");
}

/** @param {string} paper */
function paperMenu(paper) {
  const papers = [...new Set([...(layout?.papers ?? []), paper])];
  const menu = html(
    "select",
    {
      "aria-label": "Paper",
      "data-name": "Paper",
      onchange: () => act("printing", { paper: menu.value }),
    },
    ...papers.map((name) =>
      html("option", { selected: name === paper, value: name }, sentence(name)),
    ),
  );
  return menu;
}

function isGame() {
  return state.scene.teams.length === 2;
}

function hasRules() {
  return isGame() && (extras.kit || state.scene.settings.paper !== "poster");
}

function rosterMenu() {
  const names = new Set(["", ...(layout?.rosters ?? []), roster]);
  const menu = html(
    "select",
    {
      "aria-label": "Roster",
      "data-name": "Roster",
      onchange() {
        roster = menu.value;
      },
    },
    ...[...names].map((name) =>
      html("option", { selected: name === roster, value: name }, name || "Built in"),
    ),
  );
  return menu;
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
      isGame()
        ? extra("Cards, pieces and score sheet", "kit")
        : aside("Give two teams a spawn, and the PDF can have rules, cards and pieces."),
      extra("Pins to cut out", "pins"),
      state.scene.hex && extra("Spires as counters", "counters"),
      button("House rules", editHouseRules),
      aside(trouble || table || "Laying out the sheets…"),
      paper !== "poster" &&
        aside(
          "The PDF has more pages: a guide to joining the sheets, a player aid and look-up tables.",
        ),
      button(printing ? "Making the PDF…" : "Make the PDF", print, {
        class: "button primary",
        icon: "print",
        "data-name": "Make the PDF",
        "aria-disabled": printing,
      }),
      isPrinted()
        ? aside(`${saved}.`)
        : aside("This view shows where the sheets fall. The PDF is drawn afresh, for paper."),
    ];
  },
  enter() {
    layout = null;
  },
  refresh() {
    byId("board").dataset.background = state.scene.settings.background;
    ask({ counters: extras.counters });
  },
  leave() {
    delete byId("board").dataset.background;
    ask(null);
  },
};
