/** What the start page and an open map both ask about a 3D level. */

import { aside, choice, field, row } from "./controls.js";

/** @typedef {{up: string, unit: string, without: string}} LevelAnswers */

/** Files that are 3D, whether mapkit reads them or says how to export them. */
const ENDINGS =
  /\.(glb|gltf|obj|ply|stl|fbx|blend|drc|dae|3ds|usd[acz]?|abc|max|skp|vmf|map|bsp|umap|uasset|unity|prefab|t?scn)$/i;
const NOTES = "mapkit-level-notes";

/** @type {[string, string][]} */
export const UPS = [
  ["y", "Y"],
  ["z", "Z"],
];

/** @type {[string, string][]} */
const UNITS = [
  ["", "Guess"],
  ["1", "Metre"],
  ["0.01", "cm"],
  ["0.03125", "Quake"],
  ["0.0254", "Inch"],
];

/** @param {File} file */
export function isLevel(file) {
  return ENDINGS.test(file.name);
}

/** @param {LevelAnswers} now @param {(keys: Partial<LevelAnswers>) => void} set */
export function levelQuestions(now, set) {
  return [
    row(
      "Up",
      choice("Up", [["", "Guess"], ...UPS], now.up, (up) => set({ up })),
    ),
    row(
      "One unit",
      choice("One unit", UNITS, now.unit, (unit) => set({ unit })),
    ),
    row(
      "Leave out",
      field("Leave out", now.without, (without) => set({ without }), {
        placeholder: "door, trigger",
      }),
    ),
    aside("Parts with these words in their names are left out. A shut door is a wall."),
  ];
}

/** Keep an import's notes for the page that opens next. @param {string[]} notes */
export function keepNotes(notes) {
  sessionStorage.setItem(NOTES, JSON.stringify(notes));
}

/** @returns {string[]} */
export function takeNotes() {
  const notes = sessionStorage.getItem(NOTES);
  sessionStorage.removeItem(NOTES);
  return notes ? JSON.parse(notes) : [];
}
