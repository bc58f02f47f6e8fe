/** @import {Pointer, Tool} from "../types.js" */

import { teamLook } from "../board/looks.js";
import { markControls, teamControls } from "../sidebars/own_marks.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, choice, row, setting } from "../ui/controls.js";
import { field } from "../ui/fields.js";
import { say } from "../ui/messages.js";
import { brushing } from "./brush.js";
import { drawMovedSpawn, moveSpawn, spawnAt } from "./spawns.js";

/** @type {[string, string][]} */
const MARKS = [
  ["spawn", "Spawn"],
  ["objective", "Objective"],
  ["vision_loss", "Vision Loss"],
  ["own", "Your own"],
];
/** @type {Record<string, string>} */
const MEANINGS = {
  spawn: "Where a team starts.",
  objective: "What the teams fight over.",
  vision_loss: "An enclosed place, such as a room or a tunnel: nobody sees in or out.",
  own: "A health pack, a forest: it prints on the board, and the legend explains it.",
};
/** @type {Record<string, string>} */
const WITH_STAGES = {
  spawn: "If the first stage moves a team’s spawn, this one is neither shown nor printed.",
  objective: "With stages, objectives play no part, and are neither shown nor printed.",
};
const brush = own("marks", { mark: "spawn", team: "attack", tag: "" });

function heldMark() {
  const { marks } = state.scene;
  return marks.find(({ id }) => id === brush.tag) ?? marks.at(0);
}

/**
 * The map's teams and any others given, made up to two with the usual names.
 * @param {string[]} others @returns {[string, string][]}
 */
export function teams(...others) {
  const named = [...new Set([...state.scene.teams.map(([team]) => team), ...others])];
  const all = [...new Set([...named, "attack", "defend"])].slice(0, Math.max(named.length, 2));
  return all.sort().map((team) => [team, teamLook(team).title]);
}

const painting = brushing((ids, first) => {
  const { mark, team } = brush;
  if (mark === "spawn") return act(mark, { ids, team: first.spawn === team ? "" : team });
  if (mark === "own") {
    const tag = heldMark()?.id;
    if (!tag) return say(["Give your first mark a name, under New mark."]);
    return act("paint_mark", { ids, tag, present: !first.tags.includes(tag) });
  }
  return act(mark, {
    ids,
    present: !(mark === "objective" ? first.objective : first.visionLoss),
  });
});

/** @param {Pointer} pointer */
function isMovingSpawn({ start, dragging }) {
  return dragging && spawnAt(start);
}

/** @type {Tool} */
export const marksTool = {
  name: "Marks",
  key: "X",
  icon: "marks",
  hint: () =>
    "Click a region to mark it, and again to take the mark off · drag a spawn’s label to move it",
  enter() {
    [[brush.team]] = teams();
  },
  options: () => [
    choice("Mark", MARKS, brush.mark, setting(brush, "mark")),
    brush.mark === "spawn" &&
      row("Team", choice("Team", teams(brush.team), brush.team, setting(brush, "team"))),
    ...(brush.mark === "spawn" ? teamControls(brush.team) : []),
    ...(brush.mark === "own" ? markControls(heldMark(), setting(brush, "tag")) : []),
    brush.mark === "spawn" &&
      row(
        "New team",
        field(
          "New team",
          "",
          (team) => team.trim() && Object.assign(brush, { team: team.trim() }),
          {
            placeholder: "Its name",
          },
        ),
      ),
    aside(MEANINGS[brush.mark]),
    state.scene.mode && brush.mark in WITH_STAGES && aside(WITH_STAGES[brush.mark]),
  ],
  ...painting,
  cursor: (pointer) =>
    isMovingSpawn(pointer) ? drawMovedSpawn(pointer) : painting.cursor(pointer),
  drop: (pointer) => (isMovingSpawn(pointer) ? moveSpawn(pointer) : painting.drop(pointer)),
};
