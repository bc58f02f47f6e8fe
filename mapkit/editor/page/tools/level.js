/** @import {Tool} from "../types.js" */

import { state } from "../state.js";
import { act, upload } from "../store.js";
import { aside, button, choice, chooseFile, row } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { field, numberIn } from "../ui/fields.js";
import { levelQuestions, UPS } from "../ui/level.js";

/** A newer export keeps the map's settings. A first one is asked about. @param {File} file */
export function importLevel(file) {
  if (state.scene.level) return upload("level", file);
  const answers = { up: "", unit: "", without: "" };
  const go = async () => (await upload("level", file, answers)) && closeDialog();
  openDialog(file.name, () => [
    ...levelQuestions(answers),
    button("Import", go, { class: "button primary" }),
  ]);
}

/** @param {string} label @param {"headroom" | "step" | "slope"} key @param {number} value */
function walker(label, key, value) {
  return row(
    label,
    field(label, value, (text) => act("level", { [key]: numberIn(text) ?? "" })),
  );
}

/**
 * @param {string} label @param {"without" | "see_through"} key
 * @param {string[]} words @param {string} placeholder
 */
function names(label, key, words, placeholder) {
  return row(
    label,
    field(label, words.join(", "), (text) => act("level", { [key]: text }), { placeholder }),
  );
}

/** @type {Tool} */
export const levelTool = {
  name: "3D level",
  key: "Shift+L",
  icon: "level",
  suits: (scene) => !scene.hex,
  hint: () =>
    state.scene.level
      ? "Drop a newer export on the page · the regions stay, and the checks show what changed"
      : "Drop a 3D level on the page: GLB, OBJ, PLY or STL",
  options() {
    const { level } = state.scene;
    const choose = () => chooseFile(importLevel);
    if (!level) {
      const why = "A 3D level gives the pictures, the storeys, the ledges and true sight.";
      return [aside(why), button("Choose a level…", choose, { icon: "level" })];
    }
    return [
      aside(level.name),
      row(
        "Up",
        choice("Up", UPS, level.up, (up) => act("level", { up })),
      ),
      row(
        "Unit, m",
        field("Unit, m", level.unit, (unit) => act("level", { unit })),
      ),
      walker("Height, m", "headroom", level.headroom),
      walker("Step, m", "step", level.step),
      walker("Slope, °", "slope", level.slope),
      names("Leave out", "without", level.without, "door, water"),
      names("See through", "see_through", level.see_through, "fence, grate"),
      button("Choose a newer export…", choose),
    ];
  },
};
