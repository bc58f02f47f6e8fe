/** The Suggest tab: small edits that would even the map, each shown on the board before it is made. */
/** @import {Crossing, XY} from "../types.js" */
/** @import {Picture, Tab} from "./view.js" */
/** @import {Reply} from "../questions.js" */
/** @import {Rate} from "./win_bar.js" */

import { cased, pill, pinned, spotOf } from "../board/marks.js";
import { ways, waysBetween } from "../board/stages.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, button } from "../ui/controls.js";
import { html, svg } from "../ui/dom.js";
import { failure, gamesRow, landmarks, progressBar, rosterRow, verdictLine } from "./parts.js";
import { arrow, outlineOf } from "./picture.js";
import { askBalance, rosterInPlay, view } from "./view.js";
import { winBar, winHeading } from "./win_bar.js";

/** @typedef {{kind: string, regions: string[], crossing: Crossing | null, label: string}} Change */
/**
 * @typedef {object} Suggestion
 * @property {string} sentence
 * @property {boolean} evens
 * @property {string} outcome
 * @property {number} games
 * @property {string[]} costs
 * @property {Change[]} changes
 * @property {Record<string, {rates: Record<string, Rate>, before: number}>} styles
 */
/** @typedef {{more: true, job: string, share: number}} Searching */
/** @typedef {{more: false, teams: string[], verdict: {kind: string, words: string}, summary: string, suggestions: Suggestion[]}} Found */

const [CHANGED, REST] = ["#ffd23f", "#0a0b12"];
/** @type {Record<Crossing, string>} */
const BECOMES = { open: "open", climb: "climbers only", blocked: "blocked" };

/** A search is only ever begun by hand, so it is for the `subject` that it was begun on. */
const held = own("suggest", { subject: "", chosen: 0, applied: { version: "", sentence: "" } });

/** @returns {Reply<Searching | Found>} */
function search() {
  const wanted = held.subject === subject() && (view.open || view.docked);
  return askBalance("suggest", { games: view.games, roster: view.roster }, { wanted });
}

function subject() {
  return JSON.stringify([state.scene.version, view.games, rosterInPlay()]);
}

/** What was found for the map as it is now. Undo brings it back. */
function found() {
  const { done, answer } = search();
  return done && answer?.more === false ? answer : null;
}

/** @param {number} index @param {Suggestion} suggestion */
async function apply(index, { sentence }) {
  if (await act("suggestion", { number: index + 1, sentence }))
    Object.assign(held, { applied: { version: state.scene.version, sentence } });
  else search().retry();
}

/** @param {Suggestion} suggestion @param {number} index @param {string[]} teams */
function card(suggestion, index, teams) {
  const { sentence, evens, costs, styles, games } = suggestion;
  const chosen = index === held.chosen;
  const title = button(
    [html("b", {}, index + 1), html("span", {}, sentence)],
    () => Object.assign(held, { chosen: index }),
    {
      class: null,
      "data-name": `Suggestion ${index + 1}`,
      "aria-expanded": chosen,
    },
  );
  if (!chosen) return html("li", { key: index }, title);
  const bars = Object.entries(styles).map(([name, { rates, before }]) =>
    winBar(name, teams, rates, before),
  );
  const effect = html(
    "small",
    { class: evens ? "evens" : null, title: `In ${games} fresh games of each style` },
    suggestion.outcome,
  );
  return html(
    "li",
    { class: "chosen", key: index },
    title,
    html("div", { class: "wins" }, winHeading(teams, true), ...bars),
    ...costs.map((cost) => aside(cost)),
    html(
      "div",
      { class: "ends" },
      effect,
      button("Apply", () => apply(index, suggestion), { class: "button primary" }),
    ),
  );
}

function offer() {
  const { version, sentence } = held.applied;
  const applied = [
    html("p", { class: "reading" }, html("b", { class: "evens" }, "Applied. "), sentence),
    button("Undo, and see the others", () => act("undo"), { icon: "undo" }),
  ];
  const start = () => {
    Object.assign(held, { subject: subject(), chosen: 0 });
  };
  return [
    ...(version === state.scene.version ? applied : []),
    aside(
      "Bots try small edits: a ramp, a sightline, an elevation, a spawn or a clock. Nothing that is locked is touched, and nothing changes until you apply one.",
    ),
    gamesRow(),
    rosterRow(),
    button("Search for edits", start, { class: "button primary" }),
  ];
}

function content() {
  const result = found();
  if (result) {
    const { verdict, summary, suggestions, teams } = result;
    return [
      verdictLine(verdict),
      aside(summary),
      html("ul", { class: "suggestions" }, ...suggestions.map((one, n) => card(one, n, teams))),
      !suggestions.length && gamesRow(),
      !suggestions.length && rosterRow(),
    ];
  }
  if (search().done) return [...failure(search()), rosterRow()];
  if (!search().busy) return offer();
  const { fresh, answer } = search();
  const { job, share } = fresh && answer?.more ? answer : { job: "Starting", share: 0 };
  return [
    html(
      "div",
      { class: "running" },
      progressBar(share, `${job}…`),
      button("Stop", () => Object.assign(held, { subject: "" }), { class: "small" }),
    ),
    aside("You can look round meanwhile. An edit ends the search."),
  ];
}

/** @param {XY} at @param {string} text */
function flag(at, text) {
  return pinned(at, 1e6, "flag", svg("g", { transform: "translate(0 -24)" }, pill(text)));
}

/** @param {Change} change */
function drawChange({ kind, regions, crossing, label }) {
  const { spires } = state.scene;
  const spots = regions.map((id) => {
    if (id in state.scene.regions) return spotOf(state.scene.regions[id]);
    const [left, top, right, bottom] = spires[id].bounds;
    return /** @type {XY} */ ([(left + right) / 2, (top + bottom) / 2]);
  });
  const [first, ...others] = spots;
  if (crossing) {
    const shared = waysBetween(ways(), regions).flatMap(({ lines }) => lines);
    const lines = shared.length ? shared : [spots];
    /** @type {XY} */
    const top = lines.flat().reduce((a, b) => (b[1] < a[1] ? b : a));
    return [cased(lines, `suggested ${crossing}`), flag(top, `becomes ${BECOMES[crossing]}`)];
  }
  if (kind === "sight")
    return others.flatMap((spot) => [
      arrow(first, spot, label === "sees" ? "move" : "move miss", CHANGED),
      flag(spot, label),
    ]);
  if (kind === "spawn" || kind === "objective")
    return [arrow(first, others[0], "move", CHANGED), flag(others[0], `new ${label}`)];
  return [flag(spots[Math.floor(spots.length / 2)], label)];
}

/** @param {Suggestion} suggestion @returns {Picture | null} */
function suggestionPicture({ changes }) {
  const touched = changes.flatMap(({ regions }) => regions);
  // An edit is drawn a moment before the page learns that this is now another version.
  if (!touched.every((id) => id in state.scene.regions || id in state.scene.spires)) return null;
  const rest = Object.keys(state.scene.regions).filter((id) => !touched.includes(id));
  return {
    title: `Suggestion ${held.chosen + 1}`,
    key: [[CHANGED, "what it changes"]],
    colours: Object.fromEntries([
      ...rest.map((id) => [id, REST]),
      ...touched.map((id) => [id, `${CHANGED}70`]),
    ]),
    over: [outlineOf(touched, "touched"), ...landmarks(), ...changes.flatMap(drawChange)],
  };
}

function hint() {
  const result = found();
  if (!result) return "Bots look for small edits that would even the map";
  return result.suggestions.length
    ? "Choose a suggestion to see it on the board. Undo takes back one that you apply"
    : "There is no edit to apply. Change the map with another tool, and search again";
}

/** @type {Tab} */
export const suggestTab = {
  name: "Suggest",
  hint,
  isBusy: () => search().busy,
  content,
  drawnFrom: () => [found(), held.chosen],
  picture() {
    const suggestion = found()?.suggestions[held.chosen];
    return suggestion ? suggestionPicture(suggestion) : null;
  },
};
