/** The open map and the selection: editing the one, and keeping both the same as the file. */
/** @import {Region, Scene, Selection} from "./types.js" */

import { showAll } from "./board/viewport.js";
import { dropWaiting } from "./gestures.js";
import { callSlow } from "./jobs.js";
import { redraw } from "./render.js";
import { call, Lost, pageAddress } from "./server.js";
import { sideBySide } from "./side_by_side.js";
import { state } from "./state.js";
import { suits, take } from "./toolbox.js";
import { selectTool } from "./tools/select.js";
import { dropDraft } from "./ui/fields.js";
import { complain, dismiss, keepMessages, say, sayInPassing } from "./ui/messages.js";

const COLLECTIONS = ["regions", "borders", "links", "walls", "pits", "spires"];
const WATCH_MS = 400;
const PATIENCE_MS = 8000;

/** @param {string[]} ids @param {Selection["kind"]} [kind] */
export function select(ids, kind = "regions") {
  state.selection = { kind, ids: ids.filter((id) => id in state.scene[kind]), by: state.tool };
  state.highlight = [];
  dropDraft();
}

export function selectedRegions() {
  const { kind, ids } = state.selection;
  return kind === "regions" ? ids.map((id) => state.scene.regions[id]) : [];
}

/** @param {Region} region */
export function titleOf(region) {
  return region.name || region.id;
}

export async function load() {
  const news = await call("scene", { params: { around: "" } });
  takeSurroundings(news);
  takeNews(news.scene, true);
  setTimeout(watch, WATCH_MS);
}

/**
 * Edit the map. The next gesture waits for the answer, whether or not the caller does.
 * @param {string} action @param {object} [body]
 * @returns {Promise<string[] | null>} The ids of new regions, or null if it was refused.
 */
export function act(action, body = {}) {
  const isOneSided = state.oneSide && !/^(un|re)do$/.test(action);
  return inTurn(async () => {
    const added = await edit(`do/${action}`, body, isOneSided ? { one_side: "" } : {});
    if (added && isOneSided) state.oneSide = false;
    return added;
  });
}

/** @param {string} kind One of the uploads in `editor/routes.py`. @param {File} file @param {Record<string, string>} [more] */
export function upload(kind, file, more = {}) {
  return inTurn(() => edit(`upload/${kind}`, file, { file: file.name, ...more }));
}

/** Work on another panel from now on. @param {string | null} id */
export function holdPanel(id) {
  state.panel = id ?? "";
  layOut();
}

/** @param {() => Promise<string[] | null>} job */
function inTurn(job) {
  const done = (state.saving ? state.saving.then(job) : job()).finally(() => {
    if (state.saving === done) state.saving = null;
    redraw();
  });
  state.saving = done;
  return done;
}

/** @param {string} route @param {object} body @param {Record<string, string>} params */
async function edit(route, body, params) {
  const before = state.given;
  const { version, regions } = before;
  const frame = frameOf(state.scene);
  dismiss();
  try {
    // An edit is drawn as soon as it is worked out, and again once it is saved.
    const hear = (/** @type {{patch?: object}} */ { patch }) => patch && takeNews(patch, false);
    const { patch, notes } = await callSlow(route, { body, params: { ...params, version }, hear });
    if (patch.version && patch.version !== state.scene.version) takeNews(patch, false);
    if (notes.length) (/^do\/(un|re)do$/.test(route) ? sayInPassing : say)(notes);
    if (frameOf(state.scene) !== frame) dropWaiting();
    return Object.keys(state.scene.regions).filter((id) => !(id in regions));
  } catch (error) {
    if (state.given !== before) takeNews(before, true);
    complain(error);
    if (await look()) dropWaiting(true);
    return null;
  }
}

/** Text that changes when a point of the board comes to mean another place. @param {Scene} scene */
function frameOf({ picture, size }) {
  return picture && `${picture} ${size}`;
}

async function watch() {
  // A gesture that is under way was aimed at the map as it is shown.
  const isIdle = () => !state.gestures.length && !state.drag;
  await look(isIdle);
  setTimeout(watch, WATCH_MS);
}

/**
 * Find out whether the server is still there, and whether the file has changed.
 * @returns {Promise<boolean>} Whether the page now shows another version.
 */
async function look(mayShow = () => true) {
  const { version, steps, problem } = state.scene;
  const was = state.lost;
  let isNews = false;
  try {
    const signal = state.gestures.length ? undefined : AbortSignal.timeout(PATIENCE_MS);
    const news = await call("scene", { params: { version, around: "" }, signal });
    const { scene } = news;
    state.lost = null;
    takeSurroundings(news);
    isNews = Boolean(scene) && mayShow() && state.scene.version === version;
    if (isNews) {
      takeNews(scene, true);
      dismiss(problem && !scene.problem ? undefined : "note");
      const way = scene.steps > steps ? " Undo goes back." : "";
      if (!scene.problem)
        say([`The map was changed outside this page, and is shown as it is now.${way}`]);
    }
  } catch (error) {
    if (error instanceof Lost) state.lost = error;
  }
  if (was && !state.lost) dismiss("refusal");
  if (was?.message !== state.lost?.message) redraw();
  return isNews;
}

/** The map may have been renamed or printed, and its rosters changed. @param {Pick<typeof state, "file" | "rosters" | "printed">} news */
function takeSurroundings({ file, rosters, printed }) {
  const known = [state.file, state.rosters, state.printed];
  if (JSON.stringify([file, rosters, printed]) === JSON.stringify(known)) return;
  Object.assign(state, { file, rosters, printed });
  history.replaceState(null, "", pageAddress(file));
  keepMessages(file);
  redraw();
}

/** A part that has not changed stays the same object, and is not drawn again. @param {Record<string, any>} news @param {boolean} whole */
function takeNews(news, whole) {
  /** @type {Record<string, any>} */
  const old = state.given;
  const scene = { ...old, ...news };
  for (const name of COLLECTIONS) {
    const isSame = !whole && !Object.keys(news[name] ?? {}).length;
    // With no prototype, a region may be called "constructor".
    const parts = () => Object.assign(Object.create(null), whole ? {} : old[name], news[name]);
    scene[name] = isSame ? old[name] : parts();
    for (const id in news[name]) if (news[name][id] === null) delete scene[name][id];
  }
  const { kind, ids } = state.selection;
  const kept = ids.flatMap((id) => (id in scene[kind] ? id : heirOf(id, old[kind], scene[kind])));
  state.selection.ids = kept;
  state.given = /** @type {Scene} */ (scene);
  state.changedAt = performance.now();
  state.highlight = [];
  const frame = frameOf(state.scene);
  layOut();
  if (frameOf(state.scene) !== frame) showAll(true);
  if (!suits(state.tool)) take(selectTool);
  redraw();
}

function layOut() {
  state.scene = sideBySide(state.given, state.panel || null);
  state.panel = state.scene.panel ?? "";
}

/**
 * Naming a region changes its id, so a new one with the same outline is the same region.
 * @param {string} id @param {Record<string, Region>} before @param {Record<string, Region>} after
 */
function heirOf(id, before, after) {
  const outline = before[id].lines && String(before[id].lines);
  const isHeir = (/** @type {string} */ other) =>
    !(other in before) && String(after[other].lines) === outline;
  return Object.keys(after).find(isHeir) ?? [];
}
