/** @import {Tool} from "../types.js" */

import { act } from "../store.js";

/** @type {Tool} */
export const deriveTool = {
  name: "Derive",
  key: "D",
  icon: "derive",
  hint: () => "Work out elevations, borders and zones, leaving what is locked",
  run: () => act("derive"),
};
