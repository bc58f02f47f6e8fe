/** @import {Pointer, Tool, XY} from "../types.js" */

import { lightUp, sightOfSelected } from "../board/light.js";
import { cased, dots, stroke } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { currentPointer } from "../pointer.js";
import { ask } from "../questions.js";
import { shiftLines, shiftOf } from "../side_by_side.js";
import { heldList } from "../sidebars/held.js";
import { state } from "../state.js";
import { act, select, selectedRegions, titleOf } from "../store.js";
import { take } from "../toolbox.js";
import { aside, button, counted } from "../ui/controls.js";
import { hover } from "./brush.js";
import { pitTool } from "./pit.js";

const MOST_NAMED = 4;

/** What only undrawn ground hides from the selected region. */
function undrawnGround() {
  const [watcher] = selectedRegions();
  if (!watcher || !state.scene.zones.length) return [];
  /** @type {{region: string, hidden: string[]} | null} */
  const undrawn = ask("undrawn", { region: watcher.id }).answer;
  const hidden = undrawn?.hidden.flatMap((id) => state.scene.regions[id] ?? []).map(titleOf);
  if (watcher.id !== undrawn?.region || !hidden?.length) return [];
  const names = hidden.length > MOST_NAMED ? counted(hidden.length, "region") : hidden.join(", ");
  return [
    aside(
      `Undrawn ground counts as a wall, and hides ${names} from here. If a gap is open air, draw a pit over it, and derive again.`,
    ),
    button("Draw a pit", () => take(pitTool), { icon: "pit" }),
  ];
}

/** What the selected region sees, in a sentence. */
export function sightSummary() {
  const [watcher] = selectedRegions();
  const sight = sightOfSelected();
  if (!sight) return null;
  const { sees, rolls } = sight;
  const seen = counted(sees.length, state.scene.hex ? "hex" : "region");
  return aside(
    `${titleOf(watcher)} sees ${seen}${rolls.length ? `, and ${rolls.length} on a roll` : ""}.`,
  );
}

/** A click flips a pair only once the designer has chosen, with this tool, where to look from. */
function lookingFrom() {
  const [watcher, ...more] = selectedRegions();
  return !more.length && state.selection.by === sightTool ? watcher : undefined;
}

/** The lines to the region under the pointer, if it is hidden, and what stops them. @param {Pointer} pointer */
function drawWhyHidden({ at }) {
  const [[watcher], other, sight] = [selectedRegions(), regionAt(at), sightOfSelected()];
  if (!sight || !other || [watcher.id, ...sight.sees, ...sight.rolls].includes(other.id)) return [];
  const { answer, fresh } = ask("hidden", { between: [watcher.id, other.id] });
  if (!fresh || !answer) return [];
  /** @type {Record<"clear" | "stopped" | "stoppers", XY[][]>} */
  const { clear, stopped, stoppers } = answer;
  // Storeys lie one over another, so a line between two is drawn on both, up to the other's outline.
  const shifts = [...new Set([watcher, other].map(({ panel }) => shiftOf(state.scene, panel)))];
  const placed = (/** @type {XY[][]} */ lines) => shifts.flatMap((dx) => shiftLines(lines, dx));
  const apart = clear.length + stopped.length && shifts[1] - shifts[0];
  const ghosts = apart
    ? [...shiftLines(watcher.lines, apart), ...shiftLines(other.lines, -apart)]
    : [];
  return [
    cased(ghosts, "footing"),
    cased(placed(stoppers), "stopper"),
    stroke(placed(clear), "sight-line"),
    stroke(placed(stopped), "sight-line stopped"),
    dots(
      placed(stopped).map(([, end]) => end),
      "stop",
    ),
  ];
}

function whyHidden() {
  const [pointer, [watcher]] = [currentPointer(), selectedRegions()];
  const other = pointer && drawWhyHidden(pointer).length > 0 && regionAt(pointer.at);
  const words = other && ask("hidden", { between: [watcher.id, other.id] }).answer.words;
  return other && `${titleOf(other)} is hidden. ${words}`;
}

/** @type {Tool} */
export const sightTool = {
  name: "Sight",
  key: "S",
  icon: "sight",
  hint: () =>
    whyHidden() ||
    (lookingFrom() && !state.scene.hex
      ? "Point at a hidden region to see why · click one to flip the pair · [Shift] click looks from there"
      : "Click a region to look from it"),
  options: () => [
    sightSummary(),
    ...undrawnGround(),
    !state.scene.hex &&
      aside("A pair that you flip gets a tick or a cross, and Derive keeps it so."),
    ...heldList(),
  ],
  draw: () => lightUp(true),
  cursor: (pointer) => [...hover(pointer), ...drawWhyHidden(pointer)],
  click({ at, shift, again }) {
    if (again) return;
    const watcher = lookingFrom();
    const other = regionAt(at);
    if (!other) select([]);
    else if (!watcher || other === watcher || shift || state.scene.hex) select([other.id]);
    else act("flip", { between: [watcher.id, other.id] });
  },
};
