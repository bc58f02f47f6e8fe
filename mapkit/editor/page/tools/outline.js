/** @import {Tool} from "../types.js" */

import { act } from "../store.js";
import { take } from "../toolbox.js";
import { knifeTool } from "./knife.js";

/** @type {Tool} */
export const outlineTool = {
  name: "Outline level",
  key: "O",
  icon: "outline",
  suits: (scene) => !scene.hex && Boolean(scene.picture),
  hint: () => "Make one region of the level, found against its background",
  async run() {
    if (await act("outline")) take(knifeTool);
  },
};
