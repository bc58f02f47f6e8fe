/** Showing the ground that walkers cannot reach, for the tools that change it. */

import { washes } from "../board/light.js";
import { ask } from "../questions.js";
import { state } from "../state.js";
import { act } from "../store.js";
import { aside, counted, toggle } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/**
 * `ledges` is null where the level's own heights class the borders.
 * @returns {{climbers: string[], nobody: string[], ledges: boolean | null}}
 */
function stranded() {
  return ask("stranded").answer ?? { climbers: [], nobody: [], ledges: null };
}

export function drawStranded() {
  const { climbers, nobody } = stranded();
  return { wash: [...washes(climbers, "stranded climbers"), ...washes(nobody, "stranded")] };
}

export function isAnyStranded() {
  return stranded().climbers.length + stranded().nobody.length > 0;
}

export function strandedOptions() {
  const { climbers, nobody, ledges } = stranded();
  /** @param {string[]} ids @param {string} who @param {string} kind */
  const line = (ids, who, kind) =>
    ids.length > 0 &&
    aside(html("i", { class: `key ${kind}` }), `${who} reach ${counted(ids.length, "region")}.`);
  return [
    ledges !== null &&
      !state.scene.hex &&
      toggle("Walls and ledges colour borders", ledges, (present) => act("ledges", { present })),
    line(climbers, "Only climbers", "climbers"),
    line(nobody, "Nobody can", "nobody"),
    !isAnyStranded() && aside("Walkers can reach every region."),
  ];
}
