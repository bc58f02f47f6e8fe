/** @import {Shape, Tool, XY} from "../types.js" */

import { lightUp } from "../board/light.js";
import { cased } from "../board/marks.js";
import { ARROWS, covers, distance, regionAt } from "../board/pointing.js";
import { own, state } from "../state.js";
import { act, select, selectedRegions } from "../store.js";
import { choice, row } from "../ui/controls.js";
import { hover } from "./brush.js";
import { sightSummary } from "./sight.js";

/** The hex that the arrows have reached. */
const reached = own("spires", { id: "" });

function hexes() {
  return [...Object.values(state.scene.regions), ...Object.values(state.scene.spires)];
}

/** @param {Shape} hex @returns {XY} */
function middleOf({ bounds: [left, top, right, bottom] }) {
  return [(left + right) / 2, (top + bottom) / 2];
}

/** Move to the nearest hex that way, keeping as near to a straight line as the grid allows. @param {XY} way */
function moveCursor([dx, dy]) {
  const here = hexes().find(({ id }) => id === reached.id) ?? selectedRegions()[0] ?? hexes()[0];
  const [x, y] = middleOf(here);
  const ahead = hexes().filter((hex) => {
    const [across, down] = middleOf(hex);
    return (across - x) * dx + (down - y) * dy > 1;
  });
  // Of two that are as near, the one in the same row or column wins.
  const sameLine = (/** @type {Shape} */ { id }) => {
    const part = dx ? /\d+/ : /\D+/;
    return Number(part.exec(id)?.[0] === part.exec(here.id)?.[0]);
  };
  const cost = (/** @type {Shape} */ hex) =>
    distance(middleOf(hex), [x, y]) * (1 - 0.3 * sameLine(hex));
  const [next = here] = ahead.sort((a, b) => cost(a) - cost(b));
  reached.id = next.id;
}

/** @param {string} name */
function toggleSpire(name) {
  act("spire", { name, present: !(name in state.scene.spires) });
}

/** @type {Tool} */
export const spireTool = {
  name: "Spires",
  key: "N",
  icon: "spire",
  suits: (scene) => Boolean(scene.hex),
  hint: () =>
    "Click a hex to place or lift a Spire, or use the arrows and [Enter] · [Shift] click looks from there",
  options: () => [
    row(
      "Rule",
      choice(
        "Rule",
        [
          ["edge", "Edge"],
          ["line", "Line"],
        ],
        state.scene.hex,
        (rule) => act("settings", { rule }),
      ),
    ),
    sightSummary(),
  ],
  enter() {
    reached.id = "";
    const open = Object.values(state.scene.regions);
    const watcher = open.find(({ spawn }) => spawn) ?? open[0];
    if (watcher && selectedRegions().length !== 1) select([watcher.id]);
  },
  draw() {
    const hex = reached.id && hexes().find(({ id }) => id === reached.id);
    return { ...lightUp(true), pointer: [hex && cased(hex.lines, "sketch")] };
  },
  cursor: hover,
  click({ at, shift, again }) {
    const hex = shift ? regionAt(at) : hexes().find((shape) => covers(shape, at));
    if (shift) select(hex ? [hex.id] : []);
    else if (hex && !again) toggleSpire(hex.id);
  },
  press(key) {
    if (key in ARROWS) moveCursor(ARROWS[key]);
    else if (key === "Enter" && (reached.id || selectedRegions().length)) {
      reached.id ||= selectedRegions()[0].id;
      toggleSpire(reached.id);
    } else return false;
    return true;
  },
};
