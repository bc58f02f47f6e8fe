/** Opening a map. */

import { hasGrid } from "./board/grid.js";
import { showAll } from "./board/viewport.js";
import { onFile } from "./drops.js";
import { listenToSpace, pressShortcut } from "./keys.js";
import { drawEditor } from "./page.js";
import { listenToPointer } from "./pointer.js";
import { drawWith } from "./render.js";
import { address } from "./server.js";
import { state } from "./state.js";
import { load, upload } from "./store.js";
import { suits, take } from "./toolbox.js";
import { boxTool } from "./tools/box.js";
import { frameTool } from "./tools/frame.js";
import { heightmapTool } from "./tools/heightmap.js";
import { TOOLS } from "./tools/index.js";
import { importLevel } from "./tools/level.js";
import { importMatch, isMatch } from "./tools/match.js";
import { panelChoices } from "./tools/panels.js";
import { playTool } from "./tools/play.js";
import { selectTool } from "./tools/select.js";
import { traceTool } from "./tools/trace.js";
import { aside, button } from "./ui/controls.js";
import { closeDialog, openDialog, unsentEdit } from "./ui/dialog.js";
import { byId, withAttributes } from "./ui/dom.js";
import { unsavedField } from "./ui/fields.js";
import { listenToKeys } from "./ui/keyboard.js";
import { isLevel } from "./ui/level.js";
import { keepMessages } from "./ui/messages.js";

export async function openEditor() {
  byId("editor").hidden = false;
  byId("checks").before(byId("toasts"));
  await load();
  const { picture, regions, level } = state.scene;
  const first = level ? traceTool : picture ? frameTool : hasGrid() ? boxTool : selectTool;
  take(toolBefore() ?? (Object.keys(regions).length ? selectTool : first));
  showAll(true);
  keepMessages(state.file);
  drawWith(drawEditor);
  listenToPointer();
  listenToKeys(pressShortcut);
  listenToSpace();
  onFile(takeFile);
  addEventListener("beforeunload", (event) => {
    const isBegun = state.gestures.length || unsavedField() || state.tool.isDrawing?.();
    if (isBegun || unsentEdit()) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    sessionStorage.setItem(`mapkit tool ${state.file}`, state.tool.name);
    const [action, body] = unsentEdit() ?? [];
    // A closed page cannot try again, and this edit merges with whatever has been saved since.
    const to = address(`do/${action}`, { version: "any" });
    if (action) fetch(to, { method: "POST", body: JSON.stringify(body), keepalive: true });
  });
}

/** A reload keeps the tool in hand. A game is gone back to however the map is opened again. */
function toolBefore() {
  const name = sessionStorage.getItem(`mapkit tool ${state.file}`);
  const tool = TOOLS.find((one) => one.name === name && suits(one));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return tool === playTool || visit.type === "reload" ? tool : undefined;
}

/** @param {File} file */
function takeFile(file) {
  if (isLevel(file)) return importLevel(file);
  if (isMatch(file)) return importMatch(file);
  return state.tool.takeFile?.(file) || askWhatItIs(file);
}

/** A heightmap is grey, or is a kind of file that a browser cannot show. @param {File} file */
async function mayBeHeightmap(file) {
  const small = { resizeWidth: 32, resizeHeight: 32 };
  const picture = await createImageBitmap(file, small).catch(() => null);
  const canvas = new OffscreenCanvas(32, 32).getContext("2d");
  if (!picture || !canvas) return true;
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, 32, 32);
  return data.every(
    (red, n) => n % 4 || Math.abs(red - data[n + 1]) + Math.abs(red - data[n + 2]) < 12,
  );
}

/** The likeliest answer comes first, where Enter takes it. @param {File} file */
async function askWhatItIs(file) {
  const use = (/** @type {"picture" | "heightmap"} */ kind) => async () => {
    closeDialog();
    if (await upload(kind, file)) take(kind === "picture" ? frameTool : heightmapTool);
  };
  const { camera, settings, level } = state.scene;
  const isStill = Boolean(camera || settings.sightFrom === "zones");
  const heightmap = button("The level’s heightmap", use("heightmap"), { icon: "heightmap" });
  const picture = button("A new picture for this map", use("picture"), { icon: "picture" });
  const panels = panelChoices(file);
  const pictures = state.scene.picture
    ? [...(isStill ? panels.toReversed() : panels), picture]
    : [picture, ...panels];
  const isGrey = !level && (await mayBeHeightmap(file));
  const [first, ...rest] = isGrey ? [heightmap, ...pictures] : [...pictures, heightmap];
  const likeliest = withAttributes(first, { class: "button primary" });
  openDialog("What is this file?", () => [aside(file.name), likeliest, ...rest]);
}
