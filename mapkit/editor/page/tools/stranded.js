/** Showing the ground that walkers cannot reach, for the tools that change it. */
/** @import {Tool} from "../types.js" */

import { show } from "../board/layers.js";
import { washes } from "../board/light.js";
import { asker } from "../server.js";
import { act, announce, state } from "../store.js";
import { aside, counted, toggle } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/** `ledges` is null where the level's own heights class the borders. */
let found = {
  climbers: /** @type {string[]} */ ([]),
  nobody: /** @type {string[]} */ ([]),
  ledges: /** @type {boolean | null} */ (null),
};

const ask = asker("stranded", (/** @type {typeof found} */ answer) => {
  const isNews = JSON.stringify(answer) !== JSON.stringify(found);
  found = answer;
  show("wash", ...washes(found.climbers, "stranded climbers"), ...washes(found.nobody, "stranded"));
  if (isNews) announce("tool");
});

/** @type {Required<Pick<Tool, "refresh" | "leave">>} */
export const showingStranded = {
  refresh: () => void ask({}),
  leave: () => void ask(null),
};

export function isAnyStranded() {
  return found.climbers.length + found.nobody.length > 0;
}

export function strandedOptions() {
  const { climbers, nobody, ledges } = found;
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
