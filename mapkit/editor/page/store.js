/** The open map as the server last gave it, the selection, and the queue of edits. */
/** @import {Region, Scene, Selection} from "./types.js" */

import { currentId, noteRenames, withCurrentIds } from "./renames.js";
import { about, call, Lost } from "./server.js";
import { sideBySide } from "./side_by_side.js";
import { dropDraft } from "./ui/drafts.js";
import { complain, dismiss, toast } from "./ui/toasts.js";

const COLLECTIONS = ["regions", "borders", "links", "walls", "pits", "spires"];
const WATCH_MS = 400;
const PATIENCE_MS = 8000;

export const state = {
  scene: /** @type {Scene} */ ({}),
  selection: /** @type {Selection} */ ({ kind: "regions", ids: [] }),
  /** Edits that the server has not answered yet. */
  waiting: 0,
  /** @type {Lost | null} */
  lost: null,
};

/** The scene as the server gave it, before any panels were moved aside. @type {Record<string, any>} */
let given = {};

/** @typedef {"scene" | "selection" | "status" | "tool"} Topic */
/** @type {[Topic[], () => void][]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
  listeners.push([topics, listener]);
}

/** @param {Topic} topic */
export function announce(topic) {
  for (const [topics, listener] of listeners) if (topics.includes(topic)) listener();
}

/** @param {string[]} ids @param {Selection["kind"]} [kind] */
export function select(ids, kind = "regions") {
  state.selection = { kind, ids: ids.filter((id) => id in state.scene[kind]) };
  dropDraft();
  announce("selection");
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
  take((await call("scene")).scene, true);
  setTimeout(watch, WATCH_MS);
}

/**
 * Edit the map. Edits go one at a time, in order.
 * @param {string} action @param {object} [body]
 * @returns {Promise<string[] | null>} The ids of new regions, or null if it was refused.
 */
export function act(action, body = {}) {
  return enqueue(`do/${action}`, body, {});
}

/** @param {"picture" | "heightmap" | "panel" | "level"} kind @param {File} file @param {Record<string, string>} [more] */
export function upload(kind, file, more = {}) {
  return enqueue(`upload/${kind}`, file, { file: file.name, ...more });
}

/** Work on another panel from now on. @param {string | null} id */
export function holdPanel(id) {
  about.panel = id ?? "";
  take({}, false);
}

/** Resolves once every edit made so far is answered. */
export function settled() {
  return queue;
}

/** @param {string} route @param {object} body @param {Record<string, string>} params */
function enqueue(route, body, params) {
  const { panel } = about;
  state.waiting += 1;
  dismiss();
  announce("status");
  const done = queue.then(async () => {
    const before = given;
    const { version, regions } = before;
    try {
      // An edit is drawn as soon as it is worked out, and again once it is saved.
      const hear = (/** @type {{patch?: object}} */ { patch }) => patch && take(patch, false);
      const request = { body: withCurrentIds(body), params: { ...params, version, panel }, hear };
      const { patch, notes } = await call(route, request);
      if (patch.version && patch.version !== state.scene.version) take(patch, false);
      if (notes.length) toast(notes);
      return Object.keys(state.scene.regions).filter((id) => !(id in regions));
    } catch (error) {
      if (given !== before) take(before, true);
      complain(error);
      await look();
      return null;
    } finally {
      state.waiting -= 1;
      announce("status");
    }
  });
  queue = done;
  return done;
}

async function watch() {
  await look();
  setTimeout(watch, WATCH_MS);
}

/** Find out whether the server is still there, and whether the file has changed. */
async function look() {
  const { version, steps, problem } = state.scene;
  const was = state.lost;
  try {
    const signal = state.waiting ? undefined : AbortSignal.timeout(PATIENCE_MS);
    const { scene } = await call("scene", { params: { version }, signal });
    state.lost = null;
    // While an edit is on its way, news of it may arrive here first.
    if (scene && !state.waiting && state.scene.version === version) {
      take(scene, true);
      if (problem && !scene.problem) dismiss("refusal");
      const way = scene.steps > steps ? " Undo goes back." : "";
      if (!scene.problem)
        toast([`The map was changed outside this page, and is shown as it is now.${way}`]);
    }
  } catch (error) {
    if (error instanceof Lost) state.lost = error;
  }
  if (was && !state.lost) dismiss("refusal");
  if (was?.message !== state.lost?.message) announce("status");
}

/** @param {Record<string, any>} news @param {boolean} whole */
function take(news, whole) {
  const old = given;
  const scene = { ...old, ...news };
  for (const name of COLLECTIONS) {
    // With no prototype, a region may be called "constructor".
    scene[name] = Object.assign(Object.create(null), whole ? {} : old[name], news[name]);
    for (const id in news[name]) if (news[name][id] === null) delete scene[name][id];
  }
  if (old.regions) noteRenames(old.regions, scene.regions);
  const { kind, ids } = state.selection;
  const kept = (kind === "regions" ? ids.map(currentId) : ids).filter((id) => id in scene[kind]);
  given = scene;
  state.scene = sideBySide(/** @type {Scene} */ (scene), about.panel || null);
  about.panel = state.scene.panel ?? "";
  state.selection = { kind, ids: kept };
  announce("scene");
}
