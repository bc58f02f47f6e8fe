/** @import {Tool} from "../types.js" */

import { call } from "../server.js";
import { act, state } from "../store.js";
import { take } from "../toolbox.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";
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
  if (await act("derive")) call("ask/evidence", { body: {} }).then(offerNextStep, () => {});
}

/** Deriving's note has said what is lacking. @param {{lacking: boolean, unread: boolean}} evidence */
function offerNextStep({ lacking, unread }) {
  const readWalls = async () => (await act("trace_walls")) && derive();
  const steps = html(
    "div",
    { class: "next-steps" },
    unread && button("Read the walls, and derive again", readWalls, { class: "button primary" }),
    button("Draw cover", () => take(coverTool), { class: unread ? "button" : "button primary" }),
    button("Paint elevations", () => take(elevationTool)),
  );
  if (lacking) document.querySelector(".toast.note > div")?.append(steps);
}
