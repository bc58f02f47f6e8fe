/** Lighting up what the selected region sees. */
/** @import {Overlay} from "../types.js" */

import { ask } from "../questions.js";
import { memo } from "../render.js";
import { ghostOf } from "../side_by_side.js";
import { state } from "../state.js";
import { selectedRegions } from "../store.js";
import { counter } from "./labels.js";
import { badge, pill, ringsOf, stroke } from "./marks.js";

/** @typedef {{sees: string[], rolls: string[], expected: string[]}} Sight */

/** @returns {Sight | null} Null unless one region is selected. */
export function sightOfSelected() {
  const [watcher, ...others] = selectedRegions();
  return watcher && !others.length ? ask("sight", { region: watcher.id }).answer : null;
}

/** One wash for each of some regions. @param {string[]} ids @param {string} kind */
export function washes(ids, kind) {
  const { regions } = state.scene;
  const present = ids.filter((id) => id in regions);
  const own = present.map((id) => stroke(ringsOf(regions[id]), kind, { "data-region": id }));
  const lit = ["lit", "reached"].includes(kind) ? present : [];
  const ghosts = lit.flatMap((id) => ghostOf(state.scene, regions[id]));
  return ghosts.length ? [...own, stroke(ghosts, "ghost-lit")] : own;
}

/** @param {boolean} strong It dims the rest, and marks the rolls and the expectations. @returns {Overlay} */
export function lightUp(strong) {
  const sight = sightOfSelected();
  if (!sight) return {};
  const { regions } = state.scene;
  const [watcher] = state.selection.ids;
  return memo("light", [sight, regions, watcher, strong], () => {
    const { sees, rolls, expected } = sight;
    const open = new Set([watcher, ...sees, ...rolls]);
    const hidden = Object.keys(regions).filter((id) => !open.has(id));
    const wash = [
      ...washes(hidden, strong ? "dim" : "shade"),
      ...washes(rolls, "roll"),
      ...washes(sees, "lit"),
    ];
    if (!strong) return { wash };
    const flags = expected.filter((id) => id !== watcher);
    const counters = [
      counter(watcher, badge("sight", { transform: "scale(1.25)" }), "watcher"),
      ...rolls.map((id) => counter(id, pill("d6"), "chance")),
      ...flags.map((id) => counter(id, badge(open.has(id) ? "check" : "close"), "expected")),
    ];
    return { wash, counters };
  });
}
