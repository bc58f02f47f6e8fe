/** @import {Tool} from "../types.js" */

import { redraw } from "../render.js";
import { call } from "../server.js";
import { state } from "../state.js";
import { act } from "../store.js";
import { take } from "../toolbox.js";
import { button } from "../ui/controls.js";
import { latestNote } from "../ui/messages.js";
import { coverTool } from "./cover.js";
import { elevationTool } from "./elevation.js";

/** @type {Tool} */
export const deriveTool = {
  name: "Derive",
  key: "D",
  icon: "derive",
  hint: () =>
    state.scene.level || state.scene.heightmap
      ? "Work out elevations, borders and zones, leaving what is locked"
      : "Number the zones from the walls, cover and elevations, leaving what is locked",
  run: derive,
};

async function derive() {
  if (!(await act("derive"))) return;
  // Deriving's note has said what is lacking. The next gesture need not wait for its buttons.
  const note = latestNote();
  const offer = (/** @type {{lacking: boolean, unread: boolean}} */ { lacking, unread }) => {
    if (note && lacking) note.offers = () => nextSteps(unread);
    redraw();
  };
  call("ask/evidence", { body: {} }).then(offer, () => {});
}

/** @param {boolean} unread Whether the picture has walls yet to be read. */
function nextSteps(unread) {
  const readWalls = async () => (await act("trace_walls")) && derive();
  return [
    unread && button("Read the walls, and derive again", readWalls, { class: "button primary" }),
    button("Draw cover", () => take(coverTool), { class: unread ? "button" : "button primary" }),
    button("Paint elevations", () => take(elevationTool)),
  ];
}
