/** Whether the last edits moved the balance: the finished playtests, and the words for a change. */
/** @import {Playtest} from "./playtest.js" */

import { own, state } from "../state.js";
import { counted } from "../ui/controls.js";
import { teamTitle, view } from "./view.js";

/** @typedef {Record<string, {change: number, interval: [number, number]}>} Change By style. */
/** @typedef {Record<string, {wins: number, games: number}>} Scores The first team's, by style. */
/** @typedef {{version: string, sides: string, scores: Scores}} Finished */

/** @type {Finished[]} */
const finished = own("finished playtests", []);

/** Playtests can be compared only if these are the same. */
function sides() {
  return JSON.stringify([view.roster, state.scene.teams.map(([team]) => team)]);
}

/** @param {Playtest} found */
export function remember({ styles, teams }) {
  const scores = Object.entries(styles).map(([name, { wins, games }]) => [
    name,
    { wins: wins[teams[0]], games },
  ]);
  finished.push({
    version: state.scene.version,
    sides: sides(),
    scores: Object.fromEntries(scores),
  });
}

/** The last playtest of another version of the map, and then the very first, if that differs. */
export function baselines() {
  const alike = finished.filter((one) => one.sides === sides());
  const last = alike.filter(({ version }) => version !== state.scene.version).at(-1);
  if (!last) return [];
  const isRepeat = [last.version, state.scene.version].includes(alike[0].version);
  // The first version may have been played again, with more games.
  const first = alike.filter(({ version }) => version === alike[0].version).slice(-1);
  return [last, ...(isRepeat ? [] : first)].map(({ scores }) => scores);
}

/**
 * A change counts only if its interval leaves out 0, and is trusted only if every style shows it.
 * @param {string} edits @param {Change} change @param {string} team
 */
export function changeWords(edits, change, team) {
  const all = Object.entries(change).map(([style, { change, interval }]) => ({
    style,
    change,
    way: interval[0] > 0 ? 1 : interval[1] < 0 ? -1 : 0,
  }));
  const moved = all.filter(({ way }) => way);
  if (all.every(({ change }) => change === 0))
    return `${edits} left the wins exactly as they were.`;
  if (!moved.length) return `${edits} moved it no more than luck would.`;
  const points = (/** @type {{change: number}} */ { change }) => Math.round(100 * Math.abs(change));
  const verb = (/** @type {{way: number}} */ { way }) => (way > 0 ? "gave" : "cost");
  if (moved.length === all.length && moved.every(({ way }) => way === moved[0].way)) {
    const [least, most] = [Math.min(...moved.map(points)), Math.max(...moved.map(points))];
    const amount = `${least < most ? `${least} to ` : ""}${counted(most, "point")}`;
    return `${edits} ${verb(moved[0])} ${teamTitle(team)} ${amount}.`;
  }
  const each = moved.map(
    (one) =>
      `${verb(one)} ${teamTitle(team)} ${counted(points(one), "point")} with ${one.style} bots`,
  );
  return `${edits} ${each.join(", but ")}${moved.length < all.length ? " only" : ""}.`;
}
