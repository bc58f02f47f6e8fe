/** @import {Tool} from "../types.js" */

import { act, state } from "../store.js";

/** @type {Tool} */
export const deriveTool = {
  name: "Derive",
  key: "D",
  icon: "derive",
  hint: () =>
    state.scene.heightmap
      ? "Work out elevations, borders and zones, leaving what is locked"
      : "Number the zones, leaving what is locked. Elevations and ledges need a heightmap",
  run: () => act("derive"),
};
