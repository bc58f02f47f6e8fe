/** @import {Tool} from "../types.js" */

import { act, announce, selectedRegions } from "../store.js";
import { toggle } from "../ui/controls.js";
import { magnetOption, sketching } from "./sketch.js";

let onlySelected = false;

/** @type {Tool} */
export const knifeTool = {
  name: "Knife",
  key: "K",
  icon: "knife",
  suits: (scene) => !scene.hex,
  options: () => [
    magnetOption(),
    selectedRegions().length > 0 &&
      toggle("Cut only what is selected", onlySelected, (on) => {
        onlySelected = on;
        announce("tool");
      }),
  ],
  ...sketching({
    start:
      "Drag or click a path from one side of a region to the other · a closed loop cuts an island",
    finish: (path) =>
      act("cut", { path, only: onlySelected ? selectedRegions().map((r) => r.id) : [] }),
  }),
};
