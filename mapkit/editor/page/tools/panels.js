/** @import {Panel, Tool} from "../types.js" */

import { goToPanel } from "../board/other_panels.js";
import { regionAt } from "../board/pointing.js";
import { panelOf } from "../side_by_side.js";
import { state } from "../state.js";
import { act, select, selectedRegions, upload } from "../store.js";
import { aside, button, chooseFile, counted, row, toggle } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { hover } from "./brush.js";

/** The next free storey, up or down. @param {1 | -1} way */
function nextStorey(way) {
  return way * (1 + Math.max(0, ...state.scene.panels.map(({ storey }) => way * (storey ?? 0))));
}

/** @param {number} storey */
function storeyName(storey) {
  const side = storey > 0 ? "Upper" : "Lower";
  return Math.abs(storey) === 1 ? `${side} floor` : `${side} floor ${Math.abs(storey)}`;
}

/** Go to the panel that an edit adds. @param {Promise<unknown>} edit */
async function added(edit) {
  const before = state.scene.panels.map(({ id }) => id);
  if (!(await edit)) return;
  const panel = state.scene.panels.find(({ id }) => id !== null && !before.includes(id));
  if (panel) goToPanel(panel.id);
}

/** The buttons that make a picture a new panel. @param {File} file */
export function panelChoices(file) {
  const add = (/** @type {number | null} */ storey) => () => {
    closeDialog();
    const name = storey ? storeyName(storey) : `View ${Math.max(state.scene.panels.length, 1) + 1}`;
    return added(upload("panel", file, { name, storey: String(storey ?? "") }));
  };
  if (state.scene.hex) return [];
  return [
    button("A floor above", add(nextStorey(1)), { icon: "panels" }),
    button("A floor below", add(nextStorey(-1)), { icon: "panels" }),
    button("Another view, beside this one", add(null), { icon: "picture" }),
  ];
}

/** @param {File} file */
function askWhichPanel(file) {
  openDialog("What does it show?", () => [aside(file.name), ...panelChoices(file)]);
}

/** @param {1 | -1} way */
function addStorey(way) {
  const storey = nextStorey(way);
  return act("add_storey", { name: storeyName(storey), storey });
}

/** @param {Panel} panel */
function settings({ id, storey, walled, at }) {
  const typed = (/** @type {string} */ text) => text.replaceAll("−", "-").trim();
  const setStorey = (/** @type {string} */ text) =>
    act("panel_storey", { id, storey: typed(text) || null });
  const setPlace = (/** @type {string} */ text) =>
    act("panel_place", { id, at: text.trim() ? typed(text).split(/[,\s]+/) : null });
  return [
    row(
      "Storey",
      field("Storey", storey ?? "", setStorey, { placeholder: "none: a separate view" }),
    ),
    row(
      "Prints at",
      field("Prints at", at?.join(", ") ?? "", setPlace, { placeholder: "placed for you" }),
    ),
    (storey ?? 0) > 0 &&
      toggle("Walled in: no sight or drop from its edges", walled, (on) =>
        act("panel_walled", { id, walled: on }),
      ),
    button("Delete this panel", () => act("delete_panel", { id }), { icon: "trash" }),
  ];
}

function moves() {
  const regions = selectedRegions();
  const ids = regions.map(({ id }) => id);
  const others = state.scene.panels.filter(({ id }) => regions.some(({ panel }) => panel !== id));
  return others.map(({ id, title }) =>
    button(`Move ${counted(ids.length, "region")} to ${title}`, () =>
      act("move_to_panel", { ids, to: id }),
    ),
  );
}

/** @type {Tool} */
export const panelsTool = {
  name: "Panels",
  key: "J",
  icon: "panels",
  spansPanels: true,
  suits: ({ hex }) => !hex,
  hint: () =>
    "Drop a picture to add a floor or a view · Click regions to move them, [Shift] for more",
  options() {
    const held = panelOf(state.scene, state.scene.panel);
    return [
      ...moves(),
      held &&
        row(
          "Title",
          field("Title", held.title, (name) => act("panel_name", { id: held.id, name })),
        ),
      ...(held?.id ? settings(held) : []),
      html("hr", {}),
      button("Add a picture…", () => chooseFile(askWhichPanel), { icon: "picture" }),
      button("Add a floor above", () => addStorey(1), { icon: "panels" }),
      button("Add a floor below", () => addStorey(-1), { icon: "panels" }),
      aside(
        "Each floor or view prints as its own panel. Derive links floors at stairs and open " +
          "edges. Link (L) joins any two regions, and Sight (S) says what one view sees of another.",
      ),
    ];
  },
  cursor: hover,
  click({ at, shift }) {
    const id = regionAt(at)?.id;
    const ids = shift ? selectedRegions().map((region) => region.id) : [];
    select(!id || ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  },
};
