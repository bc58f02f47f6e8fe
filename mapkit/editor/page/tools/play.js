/** @import {Tool} from "../types.js" */

import { counter } from "../board/labels.js";
import { show } from "../board/layers.js";
import { lightsOut, washes } from "../board/light.js";
import { badge, pill } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { asker } from "../server.js";
import { announce, select, selectedRegions, state, titleOf } from "../store.js";
import { aside, choice, counted, row, stepper } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { hover } from "./brush.js";

/** @typedef {{distance: number, modifier: number, roll: boolean}} Target */
/** @typedef {{moves: Record<string, number>, targets: Record<string, Target>}} Reach */

const pin = { climber: false, move: 2, reach: 3 };
/** @type {Reach | null} */
let found = null;

const ask = asker("play", (/** @type {Reach} */ answer) => {
  const [start] = state.selection.ids;
  const [moves, targets] = [Object.keys(answer.moves), Object.keys(answer.targets)];
  const inPlay = new Set([...moves, ...targets]);
  const rest = Object.keys(state.scene.regions).filter((id) => !inPlay.has(id));
  found = answer;
  show("wash", ...washes(rest, "dim"), ...washes(moves, "reached"));
  show(
    "counters",
    ...others(answer).map(([id, target]) =>
      counter(id, pill(modifier(target), { "data-target": id }), "target", "below"),
    ),
    counter(start, badge("play", { transform: "scale(1.3)" }), "watcher", "below"),
  );
  announce("tool");
});

/** @param {Reach} reach */
function others({ targets }) {
  return Object.entries(targets).filter(
    ([id, { distance }]) => distance && id in state.scene.regions,
  );
}

/** @param {Target} target */
function modifier({ modifier, roll }) {
  return `${["−", "±", "+"][Math.sign(modifier) + 1]}${Math.abs(modifier)}${roll ? " d6" : ""}`;
}

function refresh() {
  const [start] = selectedRegions();
  ask(start ? { region: start.id, ...pin } : null);
  if (start) return;
  found = null;
  lightsOut();
}

/** @param {Partial<typeof pin>} keys */
function set(keys) {
  Object.assign(pin, keys);
  refresh();
  announce("tool");
}

/** @param {Reach} reach */
function report(reach) {
  const rows = others(reach).map(([id, target]) =>
    html(
      "li",
      {},
      html("span", {}, titleOf(state.scene.regions[id])),
      html("small", {}, `${target.distance} away`),
      html("b", {}, modifier(target)),
    ),
  );
  const moves = counted(Object.keys(reach.moves).length - 1, state.scene.hex ? "hex" : "region");
  return [
    aside(
      `It can move to ${moves}, shown in blue, and hit ${rows.length}. A lower check is easier.`,
    ),
    html("ul", { class: "list" }, ...rows),
  ];
}

/** @type {Tool} */
export const playTool = {
  name: "Play",
  key: "Y",
  icon: "play",
  hint: () => "Click a region to put the pin there: see where it can move, and whom it can hit",
  options: () => [
    choice(
      "Pin",
      [
        [false, "Walker"],
        [true, "Climber"],
      ],
      pin.climber,
      (climber) => set({ climber }),
    ),
    row(
      "Move",
      stepper("move", pin.move, 0, (move) => set({ move })),
    ),
    row(
      "Range",
      stepper("range", pin.reach, 0, (reach) => set({ reach })),
    ),
    ...(found ? report(found) : []),
  ],
  refresh,
  leave: () => ask(null),
  move: hover,
  click({ at }) {
    const region = regionAt(at);
    select(region ? [region.id] : []);
  },
};
