/** Dragging a spawn by its label, in Select and in Marks. */
/** @import {Pointer, XY} from "../types.js" */

import { tokenAt } from "../board/labels.js";
import { washes } from "../board/light.js";
import { spawnsIn, teamPill } from "../board/looks.js";
import { pinned } from "../board/marks.js";
import { regionAt } from "../board/pointing.js";
import { state } from "../state.js";
import { act } from "../store.js";

/** The spawn whose label is at a point. @param {XY} at */
export function spawnAt(at) {
  for (const region of Object.values(state.scene.regions)) {
    const spawns = spawnsIn(region);
    const text = spawns.length > 0 && tokenAt(region, at);
    const spawn = spawns.find((one) => one.text === text) ?? (text === "" && spawns[0]);
    if (spawn) return { from: region.id, team: spawn.team };
  }
  return null;
}

/** @param {Pointer} pointer */
export function drawMovedSpawn({ start, at }) {
  const [spawn, to] = [spawnAt(start), regionAt(at)];
  return spawn
    ? [...washes(to ? [to.id] : [], "brushed"), pinned(at, 1e6, "", teamPill(spawn.team))]
    : [];
}

/** @param {Pointer} pointer */
export function moveSpawn({ start, at }) {
  const [spawn, to] = [spawnAt(start), regionAt(at)];
  if (spawn && to && to.id !== spawn.from)
    act("move_spawn", { team: spawn.team, between: [spawn.from, to.id] });
}
