/** A quick look at one pin: where it can move, and whom it can hit. */
/** @import {Mode} from "../tools/play.js" */

import { counter } from "../board/labels.js";
import { washes } from "../board/light.js";
import { badge, cased, pill, ringsOf } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { ask } from "../questions.js";
import { own, state } from "../state.js";
import { select, selectedRegions, titleOf } from "../store.js";
import { hover } from "../tools/brush.js";
import { aside, choice, counted, row, setting } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { stepper } from "../ui/fields.js";

/** @typedef {{distance: number, modifier: number, roll: boolean}} Target */
/** @typedef {{moves: Record<string, number>, targets: Record<string, Target>}} Reach */

const pin = own("pin", { climber: false, move: 2, reach: 3 });

/** @returns {Reach | null} */
function found() {
  const [start] = selectedRegions();
  return start ? ask("play", { region: start.id, ...pin }).answer : null;
}

function draw() {
  const reach = found();
  if (!reach) return {};
  const [start] = state.selection.ids;
  const [moves, targets] = [Object.keys(reach.moves), Object.keys(reach.targets)];
  const inPlay = new Set([...moves, ...targets]);
  const rest = Object.keys(state.scene.regions).filter((id) => !inPlay.has(id));
  const hits = others(reach).map(([id, target]) =>
    counter(id, pill(modifier(target), { "data-target": id }), "target", "below"),
  );
  const reached = moves.filter((id) => id in state.scene.regions);
  const rims = cased(
    reached.flatMap((id) => ringsOf(state.scene.regions[id])),
    "reach-rim",
  );
  const steps = reached
    .filter((id) => id !== start)
    .map((id) => counter(id, pill(String(reach.moves[id])), "steps"));
  const piece = counter(start, badge("play", { transform: "scale(1.3)" }), "watcher", "below");
  return {
    wash: [...washes(rest, "dim"), ...washes(moves, "reached"), rims],
    counters: [...steps, ...hits, piece],
  };
}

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

function report() {
  const reach = found();
  if (!reach) return [];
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
      `It can move to ${moves}, outlined in blue with their steps, and hit ${rows.length}. A lower check is easier.`,
    ),
    html("ul", { class: "list" }, ...rows),
  ];
}

/** @type {Mode} */
export const pinMode = {
  hint: () => "Click a region to put the pin there: see where it can move, and whom it can hit",
  options: () => [
    choice(
      "Pin",
      [
        [false, "Walker"],
        [true, "Climber"],
      ],
      pin.climber,
      setting(pin, "climber"),
    ),
    row("Move", stepper("move", pin.move, 0, setting(pin, "move"))),
    row("Range", stepper("range", pin.reach, 0, setting(pin, "reach"))),
    ...report(),
  ],
  draw,
  cursor: hover,
  click({ at }) {
    const region = regionAt(at);
    select(region ? [region.id] : []);
  },
};
