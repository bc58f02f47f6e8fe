/** Naming a region changes its id. An edit that was aimed at the old id still finds it. */
/** @import {Region} from "./types.js" */

/** The arguments of actions that hold regions' ids. */
const ID_KEYS = ["ids", "region", "between", "only"];

/** @type {Map<string, string>} */
const heirs = new Map();

/** A new id with the outline of one that has gone is its heir. @param {Record<string, Region>} before @param {Record<string, Region>} after */
export function noteRenames(before, after) {
  const fresh = Object.keys(after).filter((id) => !(id in before));
  for (const id of fresh) heirs.delete(id);
  const gone = Object.keys(before).filter((id) => !(id in after));
  if (!gone.length) return;
  const byOutline = new Map(fresh.map((id) => [String(after[id].lines), id]));
  for (const id of gone) {
    const heir = byOutline.get(String(before[id].lines));
    if (heir) heirs.set(id, heir);
  }
}

/** @param {string} id @returns {string} */
export function currentId(id) {
  const heir = heirs.get(id);
  return heir ? currentId(heir) : id;
}

/** @param {object} body */
export function withCurrentIds(body) {
  if (body instanceof Blob) return body;
  const entries = Object.entries(body).map(([key, value]) => {
    if (!ID_KEYS.includes(key)) return [key, value];
    return [key, Array.isArray(value) ? value.map(currentId) : currentId(value)];
  });
  return Object.fromEntries(entries);
}
