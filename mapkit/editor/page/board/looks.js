/** How teams and the designer's own marks look, on the board and in the panels. */
/** @import {Mark, Region, XY} from "../types.js" */

import { state } from "../state.js";
import { svg } from "../ui/dom.js";
import { pill } from "./marks.js";

/** @param {string} team */
export function teamLook(team) {
  const { teams, teamLooks } = state.scene;
  const look = teamLooks.find(({ id }) => id === team);
  const colour = teams.find(([id]) => id === team)?.[1];
  return { name: "", title: team, ink: "white", ...look, colour };
}

/** @param {string} team @param {XY} [at] @param {string} [text] */
export function teamPill(team, at, text) {
  const { title, colour, ink } = teamLook(team);
  return pill(text ?? title, { "--colour": colour, "--ink": ink }, at);
}

/**
 * The spawns that print in a region. One that serves only some of the stages has their numbers.
 * @param {Region} region @returns {{team: string, text: string}[]}
 */
export function spawnsIn({ id, spawn }) {
  const stages = state.scene.mode?.stages ?? [];
  return state.scene.teams.flatMap(([team]) => {
    const served = stages.flatMap(({ spawns }, n) => (spawns[team]?.includes(id) ? n + 1 : []));
    if (stages.length ? !served.length : team !== spawn) return [];
    const { title } = teamLook(team);
    return { team, text: served.length < stages.length ? `${title} ${served.join(", ")}` : title };
  });
}

/** A symbol on a white tile. One that is a picture shows its mark's initial. @param {Pick<Mark, "symbol" | "colour" | "title">} mark @param {XY} at */
export function markTile({ symbol, colour, title }, at = [0, 0]) {
  const path = state.scene.symbols.find(([name]) => name === symbol)?.[1];
  return svg(
    "g",
    { class: "own-mark", transform: `translate(${at})`, "--colour": colour },
    svg("rect", { x: -8.5, y: -8.5, width: 17, height: 17, rx: 4 }),
    path ? svg("path", { d: path }) : svg("text", {}, [...title][0]),
  );
}
