/** The question of which arena to trace, when a picture shows several. */
/** @import {XY} from "../types.js" */

import { pill, pinned } from "../board/marks.js";
import { ask } from "../questions.js";
import { state } from "../state.js";
import { act } from "../store.js";
import { aside, button, choice, row } from "../ui/controls.js";

/** @returns {{spots: XY[], chosen: number | null}} */
function arenas() {
  const wanted = Boolean(state.scene.picture) && !state.scene.level;
  return ask("arenas", {}, { wanted }).answer ?? { spots: [], chosen: null };
}

export function arenaOptions() {
  const { spots, chosen } = arenas();
  if (!spots.length) return [];
  const numbers = spots.map((_, n) => /** @type {[number | null, string]} */ ([n + 1, `${n + 1}`]));
  return [
    !chosen && aside(`The picture shows ${spots.length} separate arenas. Which is this map?`),
    row(
      "Arena",
      choice("Arena", numbers, chosen, (number) => act("arena", { number })),
    ),
    !chosen && !state.scene.panels.length && button("Make each a map", () => act("split_arenas")),
  ];
}

export function drawArenas() {
  return arenas().spots.map((at, n) => pinned(at, 1e6, "clue", pill(`Arena ${n + 1}`)));
}
