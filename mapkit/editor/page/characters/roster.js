/** The map's roster: its values as its file has them, and changing them. */

import { answerTo, ask } from "../questions.js";
import { own, state } from "../state.js";
import { act } from "../store.js";

/** The way to a value in the roster file. @typedef {(string | number)[]} Way */
/** @typedef {Record<string, any>} Table */
/**
 * @typedef {object} Roster
 * @property {string} name Empty for the built-in one.
 * @property {string[]} rosters
 * @property {string} [trouble] Why it cannot be read. Then there is nothing more.
 * @property {string} text
 * @property {Table} values
 * @property {Table} usualRules The default of each key of `[rules]`.
 * @property {string | null} undo
 */

/** Each step that was undone, with the text that undoing it left. */
const history = own("roster", {
  undone: /** @type {{title: string, text: string, left?: string}[]} */ ([]),
});

/** @returns {Roster | null} */
export function roster() {
  return ask("roster").answer;
}

/** @param {Way} way */
export function valueAt(way) {
  return way.reduce((table, key) => table?.[key], /** @type {any} */ (roster()?.values));
}

/**
 * Save some values as one step. Null deletes one. The next gesture sees the result.
 * @param {string} title What undo calls the step. @param {[Way, unknown][]} settings
 */
export async function change(title, ...settings) {
  const answer = await act("change_roster", { title, settings });
  await answerTo("roster");
  return answer;
}

export async function undo() {
  const now = await answerTo("roster");
  if (!now?.undo || !(await act("undo_roster"))) return;
  history.undone.push({ title: now.undo, text: now.text, left: (await answerTo("roster"))?.text });
}

/** None once the roster has been changed in any other way. */
export function stepToRedo() {
  const step = history.undone.at(-1);
  return step?.left === roster()?.text ? step : undefined;
}

export async function redo() {
  const step = stepToRedo();
  if (!step || !(await act("redo_roster", { text: step.text, title: step.title }))) return;
  history.undone.pop();
  await answerTo("roster");
}

/** An id for a name, that a table does not have yet. @param {string} name @param {"characters" | "effects"} table */
export function freeId(name, table) {
  const stem = name
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/(?<=.)_$/, "");
  const taken = table === "effects" ? statusIds() : Object.keys(valueAt([table]));
  let id = stem;
  for (let number = 2; taken.includes(id); number++) id = `${stem}_${number}`;
  return id;
}

export function statusIds() {
  return [...new Set([...Object.keys(valueAt(["effects"]) ?? {}), "slow", "stun"])];
}

/** @param {string} id */
export function statusTitle(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}

/** A list of one may be written without its brackets. @param {Way} way @returns {string[]} */
export function namesAt(way) {
  return [valueAt(way) ?? []].flat();
}

/** What a menu calls the roster that is played when no other is chosen. */
export function usualRoster() {
  return state.scene.roster ? `The map’s: ${state.scene.roster}` : "Built in";
}
