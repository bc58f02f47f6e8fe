/** What the start page and an open map both ask about a 3D level. */

import { aside, choice, row, setting } from "./controls.js";
import { field } from "./fields.js";

/** @typedef {{up: string, unit: string, without: string}} LevelAnswers */

/** Files that are 3D, whether mapkit reads them or says how to export them. */
const ENDINGS =
  /\.(glb|gltf|obj|ply|stl|fbx|blend|drc|dae|3ds|usd[acz]?|abc|max|skp|vmf|map|bsp|umap|uasset|unity|prefab|t?scn)$/i;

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

/** @param {LevelAnswers} now It is changed in place. */
export function levelQuestions(now) {
  return [
    row("Up", choice("Up", [["", "Guess"], ...UPS], now.up, setting(now, "up"))),
    row("One unit", choice("One unit", UNITS, now.unit, setting(now, "unit"))),
    row(
      "Leave out",
      field("Leave out", now.without, setting(now, "without"), {
        placeholder: "door, water",
      }),
    ),
    aside("Parts with these words in their names are left out. A shut door is a wall."),
  ];
}
