/** @import {Tool} from "../types.js" */

import { light, lightUp } from "../board/light.js";
import { regionAt } from "../board/pointing.js";
import { heldList, refreshHeld } from "../panels/held.js";
import { act, select, selectedRegions, state, titleOf } from "../store.js";
import { aside, counted } from "../ui/controls.js";
import { hover } from "./brush.js";

/** What the selected region sees, in a sentence. */
export function sightSummary() {
  const [watcher] = selectedRegions();
  if (!watcher || !light.sight) return null;
  const { sees, rolls } = light.sight;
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
    !state.scene.hex &&
      aside("A flip is kept as an expectation, shown by a tick or a cross. No other pair changes."),
    ...heldList(),
  ],
  refresh() {
    lightUp(true);
    refreshHeld();
  },
  move: hover,
  click({ at, shift, again }) {
    if (again) return;
    const [watcher, ...more] = selectedRegions();
    const other = regionAt(at);
    if (!other || other === watcher) select([]);
    else if (!watcher || more.length || shift || state.scene.hex) select([other.id]);
    else act("flip", { between: [watcher.id, other.id] });
  },
};
