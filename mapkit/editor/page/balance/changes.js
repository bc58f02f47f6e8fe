/** The finished playtests, which the server compares the next one with. */
/** @import {Playtest} from "./playtest.js" */

import { own, state } from "../state.js";
import { rosterInPlay } from "./view.js";

/**
 * @typedef {object} Finished
 * @property {string} version
 * @property {string} sides
 * @property {Record<string, string>} winners By style: "0", "1" or "-" for each game.
 */

/** @type {Finished[]} */
const finished = own("finished playtests", []);

/** Playtests can be compared only if these are the same. */
function sides() {
  return JSON.stringify([rosterInPlay(), state.scene.teams.map(([team]) => team)]);
}

/** @param {Playtest} found */
export function remember({ styles }) {
  const winners = Object.entries(styles).map(([name, style]) => [name, style.winners]);
  finished.push({
    version: state.scene.version,
    sides: sides(),
    winners: Object.fromEntries(winners),
  });
}

/** The share of some games that the first team won. @param {string} winners */
export function firstTeamsRate(winners) {
  return (winners.split("0").length - 1) / winners.length;
}

/** The last playtest of another version of the map, and then the very first, if that differs. */
export function baselines() {
  const alike = finished.filter((one) => one.sides === sides());
  const last = alike.filter(({ version }) => version !== state.scene.version).at(-1);
  if (!last) return [];
  const isRepeat = [last.version, state.scene.version].includes(alike[0].version);
  // The first version may have been played again, with more games.
  const first = alike.filter(({ version }) => version === alike[0].version).slice(-1);
  return [last, ...(isRepeat ? [] : first)].map(({ winners }) => winners);
}
