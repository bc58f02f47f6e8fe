/** The page with a map open. */

import "./board/draw.js";
import "./board/other_panels.js";
import "./keys.js";
import "./sidebars/findings.js";
import "./sidebars/surround.js";
import { onFile } from "./drops.js";
import { load, state, upload } from "./store.js";
import { hand, take } from "./toolbox.js";
import { frameTool } from "./tools/frame.js";
import { heightmapTool } from "./tools/heightmap.js";
import { importLevel } from "./tools/level.js";
import { panelChoices } from "./tools/panels.js";
import { selectTool } from "./tools/select.js";
import { traceTool } from "./tools/trace.js";
import { aside, button, dialog } from "./ui/controls.js";
import { byId } from "./ui/dom.js";
import { isLevel, takeNotes } from "./ui/level.js";
import { toast } from "./ui/toasts.js";

export async function openEditor() {
  byId("editor").hidden = false;
  await load();
  const { picture, regions } = state.scene;
  take(picture && !Object.keys(regions).length ? frameTool : selectTool);
  const notes = takeNotes();
  if (notes.length) {
    take(traceTool);
    toast(notes);
  }
  onFile((file) => {
    if (isLevel(file)) importLevel(file);
    else if (hand.tool === heightmapTool) use("heightmap", file);
    else askWhatItIs(file);
  });
}

/** @param {"picture" | "heightmap"} kind @param {File} file */
async function use(kind, file) {
  if (await upload(kind, file)) take(kind === "picture" ? frameTool : heightmapTool);
}

/** @param {File} file */
function askWhatItIs(file) {
  const answer = (/** @type {"picture" | "heightmap"} */ kind) => () => {
    box.close();
    use(kind, file);
  };
  const box = dialog(
    "What is this file?",
    aside(file.name),
    button("The level’s heightmap", answer("heightmap"), { icon: "heightmap", autofocus: true }),
    button("A new picture for this map", answer("picture"), { icon: "picture" }),
    ...panelChoices(file, () => box.close()),
  );
}
