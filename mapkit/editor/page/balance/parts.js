/** Controls that several of the balance tabs have. */
/** @import {Child} from "../ui/dom.js" */

import { counter } from "../board/labels.js";
import { spawnsIn, teamPill } from "../board/looks.js";
import { badge } from "../board/marks.js";
import { usualRoster } from "../characters/roster.js";
import { state } from "../state.js";
import { button, choice, menu, row, sentence, setting } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { teamColour, teamTitle, view } from "./view.js";

/** @type {Record<string, string>} */
export const STYLES = {
  direct: "Bots that go straight for the goal",
  careful: "Bots that hold angles, and regroup before they go in",
};
const GAMES = [200, 1000, 10000];

/** There is none until the workspace has a roster of its own. */
export function rosterRow() {
  const names = [...new Set(["", ...Object.keys(state.rosters), view.roster])];
  const choices = names.map(
    (name) => /** @type {[string, string]} */ ([name, name || usualRoster()]),
  );
  const rosters = menu("Roster", choices, view.roster, setting(view, "roster"));
  return names.length > 1 && row("Roster", rosters);
}

export function styleRow() {
  const choices = Object.keys(STYLES).map(
    (name) => /** @type {[string, string]} */ ([name, sentence(name)]),
  );
  return row("Bots", choice("Bots", choices, view.style, setting(view, "style")));
}

export function gamesRow() {
  const counts = GAMES.map((n) => /** @type {[number, string]} */ ([n, n.toLocaleString("en")]));
  return row("Games", choice("Games", counts, view.games, setting(view, "games")));
}

/** @param {{trouble: string, retry: () => void}} follower */
export function failure(follower) {
  return [
    trouble(follower.trouble),
    button("Try again", () => follower.retry(), { class: "small" }),
  ];
}

/** The words that open it, such as "Uneven", are set in its colour. @param {{kind: string, words: string}} verdict */
export function verdictLine({ kind, words }) {
  const [lead] = words.split(/[,:.]/);
  return html(
    "p",
    { class: `reading judgement ${kind}` },
    html("b", {}, lead),
    words.slice(lead.length),
  );
}

/** Why there is nothing to show. @param {string} words */
export function trouble(words) {
  return html("p", { class: "trouble" }, `${sentence(words)}.`);
}

/** @param {string} team */
export function teamName(team) {
  return html("span", { class: "team", "--colour": teamColour(team) }, teamTitle(team));
}

/** @param {number} share @param {Child[]} words */
export function progressBar(share, ...words) {
  const bar = html("progress", { value: share, max: 1, "aria-label": "Progress" });
  return html("div", { class: "progress" }, html("small", {}, ...words), bar);
}

/**
 * The spawns and the goals. While the tool is in hand they take the place of the labels' marks.
 * @param {Record<string, string[]>} [spawns] @param {string[]} [goals]
 */
export function landmarks(spawns, goals) {
  if (!view.open) return [];
  return Object.values(state.scene.regions).flatMap((region) => {
    const { id, objective } = region;
    const [printed] = spawns ? [] : spawnsIn(region);
    const team = spawns ? Object.keys(spawns).find((t) => spawns[t].includes(id)) : printed?.team;
    if (team) return counter(id, teamPill(team, undefined, printed?.text), "");
    return (goals?.includes(id) ?? (objective && !state.scene.mode))
      ? counter(id, badge("star"), "")
      : [];
  });
}
