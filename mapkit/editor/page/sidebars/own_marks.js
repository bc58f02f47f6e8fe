/** The Marks tool's controls for a team's name and colour, and for the designer's own marks. */
/** @import {Mark} from "../types.js" */

import { markTile, teamLook } from "../board/looks.js";
import { state } from "../state.js";
import { act } from "../store.js";
import { aside, button, row } from "../ui/controls.js";
import { html, svg } from "../ui/dom.js";
import { field, stepper } from "../ui/fields.js";

/** @param {string} label @param {string} value @param {(colour: string) => unknown} set */
function colourWell(label, value, set) {
  const named = { "aria-label": label, "data-name": label };
  return html("input", { type: "color", value, onchange: (well) => set(well.value), ...named });
}

/** @param {Parameters<typeof markTile>[0]} mark */
function tile(mark) {
  return svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, markTile(mark));
}

/** Only a team that has a spawn can be named. @param {string} team */
export function teamControls(team) {
  const { name, colour } = teamLook(team);
  if (!colour) return [];
  return [
    row(
      "Shown as",
      field("Team name", name, (name) => act("team_look", { team, name }), { placeholder: team }),
      colourWell("Team colour", colour, (colour) => act("team_look", { team, colour })),
    ),
  ];
}

/** @param {Mark | undefined} held @param {(tag: string) => void} hold */
export function markControls(held, hold) {
  const chips = state.scene.marks.map((mark) => {
    const more = { class: null, "data-name": `Mark ${mark.id}`, "aria-pressed": mark === held };
    return button([tile(mark), mark.title], () => hold(mark.id), more);
  });

  /** @param {string} name */
  async function add(name) {
    const answer = await act("add_mark", { name });
    if (answer) hold(state.scene.marks.at(-1)?.id ?? "");
    return answer;
  }

  return [
    chips.length > 0 && html("div", { class: "tiles named", role: "group" }, ...chips),
    row(
      "New mark",
      field("New mark", "", (name) => name.trim() && add(name), { placeholder: "Its name" }),
    ),
    unprintedTags(),
    ...(held ? markFields(held) : []),
  ];
}

/** Such as those that came with imported regions. */
function unprintedTags() {
  const { regions, marks } = state.scene;
  const known = ["objective", ...marks.map(({ id }) => id)];
  const tags = new Set(Object.values(regions).flatMap((region) => region.tags));
  const silent = [...tags].filter((tag) => !known.includes(tag)).slice(0, 12);
  const advice = "These tags print nothing until a mark has their name";
  return silent.length > 0 && aside(`${advice}: ${silent.join(", ")}.`);
}

/** @param {Mark} mark */
function markFields(mark) {
  /** @param {string} key */
  const set = (key) => (/** @type {string} */ value) =>
    act("change_mark", { tag: mark.id, [key]: value });
  const symbols = state.scene.symbols.map(([symbol]) => {
    const chosen = symbol === mark.symbol;
    const named = { "aria-label": symbol, title: symbol, "data-name": `Symbol ${symbol}` };
    const more = { class: null, "aria-pressed": chosen, ...named };
    const face = tile({ ...mark, symbol, colour: chosen ? mark.colour : "#45414d" });
    return button([face], () => set("symbol")(symbol), more);
  });
  const isPicture = state.scene.symbols.every(([symbol]) => symbol !== mark.symbol);
  return [
    row(
      "Name",
      field("Mark name", mark.name, set("name"), { placeholder: mark.title }),
      colourWell("Mark colour", mark.colour, set("colour")),
    ),
    html("div", { class: "tiles", role: "group", "aria-label": "Symbol" }, ...symbols),
    isPicture && aside(`It prints the picture ${mark.symbol}.`),
    row("Rule", field("Mark rule", mark.text, set("text"), { placeholder: "What it does" })),
    row(
      "Heals",
      stepper("healing", mark.healing, 0, (healing) =>
        act("change_mark", { tag: mark.id, healing }),
      ),
    ),
    button("Delete this mark", () => act("delete_mark", { tag: mark.id })),
  ];
}
