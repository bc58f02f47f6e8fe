/** @import {Tool} from "../types.js" */

import { lightUp, sightOfSelected } from "../board/light.js";
import { regionAt } from "../board/pointing.js";
import { ask } from "../questions.js";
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

/** @type {Tool} */
export const sightTool = {
  name: "Sight",
  key: "S",
  icon: "sight",
  hint: () =>
    selectedRegions().length && !state.scene.hex
      ? "Click another region to flip whether the two see each other · [Shift] click looks from there"
      : "Click a region to look from it",
  options: () => [
    sightSummary(),
    ...undrawnGround(),
    !state.scene.hex &&
      aside("A pair that you flip gets a tick or a cross, and Derive keeps it so."),
    ...heldList(),
  ],
  draw: () => lightUp(true),
  cursor: hover,
  click({ at, shift, again }) {
    if (again) return;
    const [watcher, ...more] = selectedRegions();
    const other = regionAt(at);
    if (!other) select([]);
    else if (!watcher || other === watcher || more.length || shift || state.scene.hex)
      select([other.id]);
    else act("flip", { between: [watcher.id, other.id] });
  },
};
