/** @import {Pointer, Stage, Tool} from "../types.js" */

import { counter } from "../board/labels.js";
import { washes } from "../board/light.js";
import { teamLook, teamPill } from "../board/looks.js";
import { pill, stroke } from "../board/marks.js";
import { nearest, regionAt } from "../board/pointing.js";
import { ways } from "../board/stages.js";
import { own, state } from "../state.js";
import { act, titleOf } from "../store.js";
import { aside, button, choice, counted, row, setting } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { field, stepper } from "../ui/fields.js";
import { hover } from "./brush.js";
import { teams } from "./marks.js";

const CLICKS = ["Route", "Spawn", "Door"];
/** `number` counts from 1. While `adding`, the next click makes a stage. */
const held = own("stages", {
  number: 1,
  click: "Route",
  team: "",
  adding: /** @type {string | null} */ (null),
});

/** Stages may have been deleted since one was chosen. */
function heldNumber() {
  return Math.max(1, Math.min(held.number, stages().length));
}

function stages() {
  return state.scene.mode?.stages ?? [];
}

/** @returns {Stage | undefined} */
function current() {
  return held.adding ? undefined : stages()[heldNumber() - 1];
}

/** Show the held stage's route and spawns, in place of the labels' marks. */
function draw() {
  const { regions, teams: colours } = state.scene;
  const stage = current();
  const route = (stage?.route ?? []).filter((id) => id in regions);
  const ends = route.length > 1 ? ["start", "checkpoint"] : ["point"];
  const tokens = ends.flatMap((text, last) => {
    const id = route.at(-last);
    return id ? counter(id, pill(text), "stage-end") : [];
  });
  for (const [team] of colours) {
    for (const id of stage?.spawns[team] ?? []) {
      tokens.push(counter(id, teamPill(team), "spawn", "below"));
    }
  }
  const layers = { labels: { class: stage && "names-only" } };
  return { wash: washes(route, "on-route"), counters: tokens, layers };
}

/** @param {Pointer} pointer */
function doorAt({ at }) {
  return nearest(at, ways(), { vertices: false })?.part;
}

/** @param {Pointer} pointer */
async function click(pointer) {
  const stage = heldNumber();
  const region = regionAt(pointer.at)?.id;
  if (pointer.again) return;
  if (!current()) {
    if (!region) return;
    const road = held.adding === "road";
    if (await act("add_stage", { region, road })) {
      Object.assign(held, { number: stages().length, click: "Route", adding: null });
    }
  } else if (held.click === "Door") {
    const door = doorAt(pointer);
    if (door) act("stage_door", { stage, between: door.between });
  } else if (region && held.click === "Spawn") {
    act("stage_spawn", { stage, team: held.team, region });
  } else if (region) act("stage_route", { stage, region });
}

/** @param {Stage} stage @param {number} index */
function listed({ title, route }, index) {
  const region = state.scene.regions[route[0]];
  const what = route.length > 1 ? counted(route.length - 1, "step") : region && titleOf(region);
  const pressed = !held.adding && heldNumber() === index + 1;
  const choose = () => Object.assign(held, { number: index + 1, adding: null });
  const more = { class: null, "data-name": `Stage ${index + 1}`, "aria-pressed": pressed };
  return button(
    [html("b", {}, index + 1), html("span", {}, title), html("small", {}, what)],
    choose,
    more,
  );
}

/** @param {Stage} chosen */
function settings(chosen) {
  const stage = heldNumber();
  const name = (/** @type {string} */ text) => act("stage_name", { stage, name: text });
  const turns = (/** @type {number} */ count) => act("stage_turns", { stage, turns: count });
  const keepsSpawns = JSON.stringify(chosen.spawns) === JSON.stringify(stages()[stage - 2]?.spawns);
  return [
    row("Name", field("Stage name", chosen.name ?? "", name, { placeholder: `Stage ${stage}` })),
    row("Turns added", stepper("turns", chosen.turns, stage > 1 ? 0 : 1, turns)),
    choice(
      "A click sets",
      CLICKS.map((word) => [word, word]),
      held.click,
      (word) => Object.assign(held, { click: word }),
    ),
    held.click === "Spawn" &&
      row("Team", choice("Team", teams(), held.team, setting(held, "team"))),
    keepsSpawns && aside("The spawns are those of the stage before. On a long map, move them on."),
    button("Delete this stage", () => act("delete_stage", { stage })),
  ];
}

function hint() {
  if (held.adding === "point") return "Click the point to capture";
  if (held.adding) return "Click the next region of the road. It starts where the last stage ends";
  if (!current()) return "Click where the payload starts, or the first point to capture";
  if (held.click === "Door") return "Click a red or blue border, to open it once this stage is won";
  if (held.click === "Spawn")
    return `Click where ${teamLook(held.team).title} spawns in this stage`;
  return "Click along the road. Click a region on it to shorten it";
}

/** @type {Tool} */
export const stagesTool = {
  name: "Stages",
  key: "Shift+X",
  icon: "stages",
  hidesBalance: true,
  hint,
  enter() {
    Object.assign(held, { click: "Route", adding: null, team: teams()[0][0] });
  },
  draw,
  options() {
    const { mode } = state.scene;
    if (!mode) {
      return [
        aside(
          "With stages, one team attacks against a clock. A stage of one region is a point to capture, and a stage of several is a payload’s road.",
        ),
      ];
    }
    const stage = current();
    const adder = (/** @type {string} */ kind) =>
      button(`Add a ${kind}`, () => Object.assign(held, { adding: kind }), {
        "aria-pressed": held.adding === kind,
      });
    return [
      row(
        "Attacker",
        choice("Attacker", teams(mode.attacker), mode.attacker, (team) =>
          act("attacker", { team }),
        ),
      ),
      html("div", { class: "stage-list" }, ...mode.stages.map(listed)),
      html("div", { class: "stage-adders" }, adder("road"), adder("point")),
      ...(stage ? settings(stage) : []),
    ];
  },
  cursor(pointer) {
    if (!current() || held.click !== "Door") return hover(pointer);
    const door = doorAt(pointer);
    return [door && stroke(door.lines, "halo")];
  },
  click,
  press(key) {
    const cancels = key === "Escape" && Boolean(held.adding);
    if (cancels) Object.assign(held, { adding: null });
    return cancels;
  },
};
