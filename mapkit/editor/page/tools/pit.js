/** @import {Tool} from "../types.js" */

import { act } from "../store.js";
import { magnetOption, sketching } from "./sketch.js";

/** @type {Tool} */
export const pitTool = {
  name: "Pit",
  key: "T",
  icon: "pit",
  suits: (scene) => !scene.hex,
  options: () => [magnetOption()],
  ...sketching({
    start: "Click round a drop or a gap of open air: nobody stands there, and sight passes over it",
    fills: true,
    finish: (path) => act("pit", { path }),
  }),
};
