/** @import {Tool} from "../types.js" */

import { editCharacters } from "../characters/dialog.js";

/** @type {Tool} */
export const charactersTool = {
  name: "Characters",
  key: "Shift+H",
  icon: "characters",
  hint: () => "Choose the map’s roster, and write its characters beside their cards",
  run: editCharacters,
};
