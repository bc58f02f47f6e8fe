/** Lighting up what the selected region sees. */

import { asker } from "../server.js";
import { ghostOf } from "../side_by_side.js";
import { announce, selectedRegions, state } from "../store.js";
import { counter } from "./labels.js";
import { show } from "./layers.js";
import { badge, pill, ringsOf, stroke } from "./marks.js";

/** @typedef {{sees: string[], rolls: string[], expected: string[]}} Sight */

/** The latest answer, for panels. @type {{sight: Sight | null}} */
export const light = { sight: null };
let strong = false;

const ask = asker("sight", (/** @type {Sight} */ sight) => {
  light.sight = sight;
  draw(sight);
  if (strong) announce("tool");
});

/** @param {boolean} dimTheRest */
export function lightUp(dimTheRest) {
  const [watcher, ...others] = selectedRegions();
  strong = dimTheRest;
  if (watcher && !others.length) ask({ region: watcher.id });
  else lightsOut();
}

export function lightsOut() {
  ask(null);
  light.sight = null;
  show("wash");
  show("counters");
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

/** @param {Sight} sight */
function draw({ sees, rolls, expected }) {
  const { regions } = state.scene;
  const [watcher] = state.selection.ids;
  const open = new Set([watcher, ...sees, ...rolls]);
  const hidden = Object.keys(regions).filter((id) => !open.has(id));
  show(
    "wash",
    ...washes(hidden, strong ? "dim" : "shade"),
    ...washes(rolls, "roll"),
    ...washes(sees, "lit"),
  );
  if (!strong) return;
  const flags = expected.filter((id) => id in regions && id !== watcher);
  show(
    "counters",
    counter(watcher, badge("sight", { transform: "scale(1.25)" }), "watcher"),
    ...rolls.map((id) => counter(id, pill("d6"), "chance")),
    ...flags.map((id) => counter(id, badge(open.has(id) ? "check" : "close"), "expected")),
  );
}
