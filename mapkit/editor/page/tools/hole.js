/** @import {Tool} from "../types.js" */

import { act } from "../store.js";
import { magnetOption, sketching } from "./sketch.js";

/** @type {Tool} */
export const holeTool = {
  name: "Hole",
  key: "H",
  icon: "hole",
  suits: (scene) => !scene.hex,
  options: () => [magnetOption()],
  ...sketching({
    start: "Click round a rock or a building, to take it out of the regions under it",
    fills: true,
    finish: (path) => act("hole", { path }),
  }),
};
