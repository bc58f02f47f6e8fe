/** What is selected, with all that can be set on it. */
/** @import {Border, Link, Region} from "../types.js" */

import { cased, spotOf } from "../board/marks.js";
import { distance, linkLine, stairEnds } from "../board/pointing.js";
import { reveal } from "../board/viewport.js";
import { panelOf } from "../side_by_side.js";
import { own, state } from "../state.js";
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
  highlighting,
  iconButton,
  row,
  toggle,
} from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { field, focusField, numberIn } from "../ui/fields.js";
import { boardSettings } from "./settings.js";

const naming = own("naming", {
  /** The selected region had no name when its field was last entered. */
  isRun: false,
  /** Those that this run has left without one. @type {string[]} */
  passed: [],
});

function unnamed() {
  return Object.values(state.scene.regions).filter(({ name }) => !name);
}

function beginNaming() {
  naming.isRun = !state.scene.hex && !selectedRegions()[0]?.name;
}

/** After a region's first name, the nearest one with none is named next. */
function nameNext() {
  const [last] = selectedRegions();
  if (!last || !naming.isRun) return;
  naming.passed.push(last.id);
  const away = (/** @type {Region} */ { spot }) => distance(spot, last.spot);
  const left = unnamed().filter(({ id }) => !naming.passed.includes(id));
  const [next] = left.sort((a, b) => away(a) - away(b));
  if (!next) return;
  select([next.id]);
  reveal(spotOf(next));
  focusField("Name");
}

export function focusName() {
  naming.passed = [];
  state.tabbing = false;
  focusField("Name");
}

export function deleteSelection() {
  const { kind, ids } = state.selection;
  if (!ids.length) return;
  if (kind === "regions") act("delete", { ids });
  else if (kind === "walls") act("delete_walls", { names: ids });
  else if (kind === "pits") act("delete_pit", { pit: ids[0] });
  else act("link", { between: state.scene.links[ids[0]].between, crossing: null });
}

/** @param {boolean} hasOptions Whether the tool in hand shows any. */
export function inspector(hasOptions) {
  const { kind, ids } = state.selection;
  if (!ids.length) return hasOptions ? [] : boardSettings();
  if (kind === "regions") return regionPanel(selectedRegions());
  if (kind === "pits")
    return [
      top("Pit"),
      aside("Nobody stands here, and sight passes over it."),
      toggle("Lethal: a push can end in it", state.scene.lethalPits.includes(ids[0]), (lethal) =>
        act("lethal_pit", { pit: ids[0], lethal }),
      ),
    ];
  if (kind === "walls" && ids.length > 1) return [top(counted(ids.length, "wall"))];
  if (kind === "walls") {
    const setTop = (/** @type {string} */ text) =>
      act("wall_top", { wall: ids[0], top: numberIn(text) });
    const height = state.scene.walls[ids[0]].top ?? "";
    return [
      top("Wall"),
      row("Top", field("Top", height, setTop, { placeholder: "endless" })),
      toggle("Window: sight passes", state.scene.walls[ids[0]].window, (present) =>
        act("see_through", { wall: ids[0], present }),
      ),
    ];
  }
  const { between, crossing } = state.scene.links[ids[0]];
  return [
    top(linkNoun(state.scene.links[ids[0]])),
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
    only && links(only),
    only && borders(only),
    !hex &&
      row(
        "Make it",
        button("A pit", () => act("sink", { ids, into: "pit" })),
        button("Outside", () => act("sink", { ids, into: "outside" })),
      ),
  ];
}

/** @param {Region} region */
function names({ id, name }) {
  const rename = (/** @type {string} */ text) => act("rename", { region: id, name: text });
  const isRun = !name && !state.scene.hex;
  return [
    row(
      "Name",
      field("Name", name ?? "", rename, {
        placeholder: id,
        onfocus: beginNaming,
        onentered: nameNext,
      }),
    ),
    isRun &&
      unnamed().length > 1 &&
      aside("Enter goes on to the next region with no name. Esc stops."),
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

/** @param {Link} link */
function linkNoun(link) {
  return stairEnds(link).length ? "Stairs" : "Link";
}

/** @param {Region} region */
function links({ id }) {
  const mine = Object.values(state.scene.links).filter(({ between }) => between.includes(id));
  const lists = ["Stairs", "Link"].map((noun) => {
    const rows = mine.filter((link) => linkNoun(link) === noun).map((link) => linkRow(link, id));
    const title = html("h3", {}, noun === "Link" ? "Links" : noun);
    return (
      rows.length > 0 && html("div", { key: noun }, title, html("ul", { class: "list" }, ...rows))
    );
  });
  return mine.length > 0 && html("div", { key: "links" }, ...lists);
}

/** @param {Link} link @param {string} here */
function linkRow(link, here) {
  const { between, crossing } = link;
  const other = state.scene.regions[between[between[0] === here ? 1 : 0]];
  const place = CROSSINGS.findIndex(([value]) => value === crossing);
  const [[, colour], [next]] = [CROSSINGS[place], CROSSINGS[(place + 1) % CROSSINGS.length]];
  const way = `${linkNoun(link)} to ${titleOf(other)}`;
  return html(
    "li",
    { key: link.id, ...highlighting(() => [cased([linkLine(link)], "selected")]) },
    html("span", {}, titleOf(other)),
    html("small", {}, stairEnds(link).length > 0 && panelOf(state.scene, other.panel)?.title),
    button(colour, () => act("link", { between, crossing: next }), {
      class: `swatch ${crossing}`,
      "data-name": `Link ${other.id}`,
      "aria-label": `${way}: ${colour}`,
    }),
    iconButton("trash", `Delete the ${way.replace(/^./, (first) => first.toLowerCase())}`, () =>
      act("link", { between, crossing: null }),
    ),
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
