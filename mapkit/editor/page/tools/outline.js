/** @import {Tool} from "../types.js" */

import { state } from "../state.js";
import { act, select } from "../store.js";
import { take } from "../toolbox.js";
import { aside, button } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { knifeTool } from "./knife.js";

/** @type {Tool} */
export const outlineTool = {
  name: "Outline level",
  key: "O",
  icon: "outline",
  suits: (scene) => !scene.hex && Boolean(scene.picture),
  hint: () => "Make one region of the level, found against its background",
  async run() {
    if (Object.keys(state.scene.regions).length) offerTheRest();
    else if (await act("outline")) take(knifeTool);
  },
};

/** On a board that is traced already, the key may have been a slip. */
function offerTheRest() {
  async function fillIn() {
    closeDialog();
    const added = await act("outline");
    if (added) select(added);
  }
  openDialog("Outline the rest of the level?", () => [
    aside("Ground that has no region yet gets one. Your regions stay as they are."),
    button("Outline the rest", fillIn, { class: "button primary" }),
  ]);
}
