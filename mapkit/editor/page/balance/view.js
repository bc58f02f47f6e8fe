/** What the designer has chosen to see of the balance, and how the page keeps up with the map. */

import { teamLook } from "../board/looks.js";
import { ask } from "../questions.js";
import { own, state } from "../state.js";
import { titleOf } from "../store.js";

/** @typedef {import("../ui/dom.js").Child} Child */
/**
 * What is drawn on the board.
 * @typedef {object} Picture
 * @property {string} title
 * @property {Record<string, string>} [colours] By region.
 * @property {Record<string, string>} [figures] By region.
 * @property {[colour: string, meaning: string][]} key
 * @property {Child[]} [over] Shapes that go over the borders and labels.
 * @property {(id: string) => string} [describe] What is said of the region under the pointer.
 */
/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {() => string} hint
 * @property {() => Child[]} content
 * @property {() => Picture | null} picture
 * @property {() => unknown[]} drawnFrom The picture is drawn again when one of these changes.
 * @property {() => boolean} isBusy
 * @property {() => void} [enter]
 * @property {(key: string) => boolean} [press]
 */

export const view = own("balance", {
  /** The Balance tool is in hand. */
  open: false,
  /** Another tool is in hand, and the balance still shows. */
  docked: false,
  tab: "Layout",
  /** The map that stays on the board while docked, or "" for none. */
  map: "race",
  stage: 0,
  roster: "",
  style: "direct",
  /** Of each style, in a playtest. A search plays about ten times as many. */
  games: 1000,
});

/** The chosen roster, with a word that changes when its file does. */
export function rosterInPlay() {
  return `${view.roster} ${state.rosters[view.roster]}`;
}

/**
 * Ask one of the jobs of `editor/balance/`. Its answer outlasts the tool.
 * @param {string} job @param {object} body @param {import("../questions.js").How} how
 */
export function askBalance(job, body, how) {
  return ask(job, body, {
    route: `balance/${job}`,
    about: [state.scene.version, rosterInPlay()],
    lasts: true,
    ...how,
  });
}

/** @param {string} team */
export function teamColour(team) {
  return teamLook(team).colour ?? "gray";
}

/** @param {string} team */
export function teamTitle(team) {
  return teamLook(team).title;
}

/** @param {string} id */
export function regionTitle(id) {
  return id in state.scene.regions ? titleOf(state.scene.regions[id]) : id;
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** What an answer has for a region, which may be called "constructor". @template T @param {Record<string, T>} table @param {string} id */
export function entryOf(table, id) {
  return Object.hasOwn(table, id) ? table[id] : undefined;
}
