/** What is selected, with all that can be set on it. */
/** @import {Border, Region} from "../types.js" */

import { state } from "../state.js";
import { act, select, selectedRegions, titleOf } from "../store.js";
import { CROSSINGS } from "../tools/border.js";
import { elevationTool, LEVELS } from "../tools/elevation.js";
import { teams } from "../tools/marks.js";
import { zoneChip, zoneTitle } from "../tools/zones.js";
import {
  aside,
  button,
  choice,
  counted,
  heading,
  iconButton,
  row,
  toggle,
} from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { field, focusField, numberIn } from "../ui/fields.js";
import { boardSettings } from "./settings.js";

export function focusName() {
  state.tabbing = false;
  focusField("Name");
}

export function deleteSelection() {
  const { kind, ids } = state.selection;
  if (!ids.length) return;
  if (kind === "regions") act("delete", { ids });
  else if (kind === "walls") act("delete_wall", { wall: ids[0] });
  else if (kind === "pits") act("delete_pit", { pit: ids[0] });
  else act("link", { between: state.scene.links[ids[0]].between, crossing: null });
}

/** @param {boolean} hasOptions Whether the tool in hand shows any. */
export function inspector(hasOptions) {
  const { kind, ids } = state.selection;
  if (!ids.length) return hasOptions ? [] : boardSettings();
  if (kind === "regions") return regionPanel(selectedRegions());
  if (kind === "pits") return [top("Pit"), aside("Nobody stands here, and sight passes over it.")];
  if (kind === "walls") {
    const setTop = (/** @type {string} */ text) =>
      act("wall_top", { wall: ids[0], top: numberIn(text) });
    const height = state.scene.walls[ids[0]].top ?? "";
    return [top("Wall"), row("Top", field("Top", height, setTop, { placeholder: "endless" }))];
  }
  const { between, crossing } = state.scene.links[ids[0]];
  return [
    top("Link"),
    aside(between.map((id) => titleOf(state.scene.regions[id])).join(" and ")),
    choice("Crossing", CROSSINGS, crossing, (value) => act("link", { between, crossing: value })),
  ];
}

/** @param {string} title */
function top(title) {
  const isHex = state.scene.hex && state.selection.kind === "regions";
  return heading(title, !isHex && iconButton("trash", "Delete", deleteSelection));
}

/** @param {Region[]} regions */
function regionPanel(regions) {
  const { hex } = state.scene;
  const ids = regions.map((region) => region.id);
  const only = regions.length === 1 ? regions[0] : null;
  /** The value that they all have, if they agree. @template {keyof Region} K @param {K} key */
  const common = (key) =>
    regions.every((r) => r[key] === regions[0][key]) ? regions[0][key] : undefined;
  const spawn = common("spawn");
  return [
    top(only ? (hex ? `Hex ${only.id}` : "Region") : counted(ids.length, hex ? "hex" : "region")),
    ...(only
      ? names(only)
      : [!hex && button("Merge them", () => act("merge", { ids }), { icon: "merge" })]),
    row(
      "Elevation",
      // That tool has the same three buttons, for its brush.
      state.tool === elevationTool
        ? html("output", { class: "readout" }, common("elevation") ?? "Mixed")
        : choice("Elevation", LEVELS, common("elevation"), (level) =>
            act("elevation", { ids, level }),
          ),
      lock(regions, "elevation"),
    ),
    !hex && row("Zones", zones(regions), lock(regions, "zones")),
    row(
      "Spawn",
      choice("Spawn", [["", "None"], ...teams()], spawn === null ? "" : spawn, (team) =>
        act("spawn", { ids, team }),
      ),
    ),
    toggle("Objective", common("objective") === true, (present) =>
      act("objective", { ids, present }),
    ),
    toggle("Vision Loss", common("visionLoss") === true, (present) =>
      act("vision_loss", { ids, present }),
    ),
    ...state.scene.marks.map(({ id: tag, title }) =>
      toggle(
        title,
        regions.every(({ tags }) => tags.includes(tag)),
        (present) => act("paint_mark", { ids, tag, present }),
      ),
    ),
    ...(only ? floors(only) : []),
    only?.inset && button("Put the inset back", () => act("inset", { region: only.id, at: null })),
    only && borders(only),
  ];
}

/** @param {Region} region */
function names({ id, name }) {
  const rename = (/** @type {string} */ text) => act("rename", { region: id, name: text });
  return [
    row("Name", field("Name", name ?? "", rename, { placeholder: id })),
    !state.scene.hex &&
      row(
        "Id",
        field("Id", id, (text) => act("change_id", { region: id, new: text })),
      ),
  ];
}

/** What a region lies over and under. A click goes there. @param {Region} region */
function floors({ id, over }) {
  const { regions } = state.scene;
  const roofs = Object.keys(regions).filter((other) => regions[other].over.includes(id));
  /** @param {string} label @param {string[]} ids */
  const list = (label, ids) => {
    const chips = ids.map((other) =>
      button(titleOf(regions[other]), () => select([other]), { class: "chip named" }),
    );
    return chips.length > 0 && row(label, html("div", { class: "chips" }, ...chips));
  };
  return [
    list(
      "Over",
      over.filter((other) => other in regions),
    ),
    list("Under", roofs),
  ];
}

/** @param {Region[]} regions @param {"elevation" | "zones"} pillar */
function lock(regions, pillar) {
  const locked = regions.every((region) => region.locked.includes(pillar));
  const flip = () => act("lock", { ids: regions.map(({ id }) => id), pillar, locked: !locked });
  return iconButton(locked ? "lock" : "unlock", `Lock ${pillar}`, flip, {
    "aria-pressed": locked,
    title: locked ? "Locked: deriving leaves this alone" : "Not locked: deriving may change this",
  });
}

/** @param {Region[]} regions */
function zones(regions) {
  const ids = regions.map(({ id }) => id);
  const numbers = [...new Set(regions.flatMap((region) => region.zones))].sort((a, b) => a - b);
  const chips = numbers.map((number) => {
    const label = `Take out of ${zoneTitle(number)}`;
    return zoneChip(number, () => act("zone", { ids, number, present: false }), {
      title: label,
      "aria-label": label,
    });
  });
  const add = async (/** @type {string} */ text) => {
    const numbers = text.split(/[\s,]+/).filter(Boolean);
    for (const number of numbers)
      if (!(await act("zone", { ids, number, present: true }))) return null;
    return numbers;
  };
  return html(
    "div",
    { class: "chips" },
    ...chips,
    field("Add a zone", "", add, { placeholder: "+" }),
  );
}

/** @param {Region} region */
function borders({ id }) {
  const mine = Object.values(state.scene.borders).filter(({ between }) => between.includes(id));
  const rows = mine.map((border) =>
    borderRow(border, border.between[border.between[0] === id ? 1 : 0]),
  );
  return (
    rows.length > 0 &&
    html("div", {}, html("h3", {}, "Borders"), html("ul", { class: "list" }, ...rows))
  );
}

/** @param {Border} border @param {string} other */
function borderRow({ between, crossing, locked, opaque, apart }, other) {
  const title = titleOf(state.scene.regions[other]);
  const [[, colour]] = CROSSINGS.filter(([value]) => value === crossing);
  const cycle = () => act("border", { between, crossing: "next" });
  return html(
    "li",
    { key: other },
    html("span", {}, title),
    html("small", {}, [opaque && "opaque", apart && "apart"].filter(Boolean).join(", ")),
    button(colour, cycle, {
      class: `swatch ${crossing}`,
      "data-name": `Border ${other}`,
      "aria-label": `Border with ${title}: ${colour}`,
    }),
    iconButton(
      locked ? "lock" : "unlock",
      `Lock the border with ${title}`,
      () => act("border", { between, locked: !locked }),
      { "aria-pressed": locked },
    ),
  );
}
