/** What stands round the board: the top bar, the zoom and the alarm. */

import { showAll, zoomBy } from "../board/viewport.js";
import { showKeys } from "../keys.js";
import { pageAddress } from "../server.js";
import { state } from "../state.js";
import { act } from "../store.js";
import { deriveTool } from "../tools/derive.js";
import { printTool } from "../tools/print.js";
import { iconButton, sentence, withCode } from "../ui/controls.js";
import { unsentEdit } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { unsavedField } from "../ui/fields.js";
import { messagesButton } from "../ui/messages.js";
import { toolButton } from "./steps.js";

export function zoomControls() {
  return [
    iconButton("minus", "Zoom out", () => zoomBy(1 / 1.5)),
    html("output", { "aria-label": "Zoom" }, `${Math.round(100 * state.view.zoom)}%`),
    iconButton("plus", "Zoom in", () => zoomBy(1.5)),
    iconButton("fit", "Show the whole board", () => showAll()),
  ];
}

export function topBar() {
  const { title, undo, redo } = state.scene;
  const logo = html("img", { src: "logo.svg", alt: "" });
  return [
    html(
      "a",
      { href: pageAddress(), class: "brand", title: "All maps", "data-name": "All maps" },
      logo,
      "mapkit",
    ),
    html("h1", {}, title),
    html("small", {}, state.file),
    html("span", { id: "status", role: "status", "data-word": statusWord() }, statusWord()),
    iconButton("undo", "Undo", () => act("undo"), { disabled: !undo, title: `Undo ${undo ?? ""}` }),
    iconButton("redo", "Redo", () => act("redo"), { disabled: !redo, title: `Redo ${redo ?? ""}` }),
    messagesButton(),
    iconButton("keys", "Keys", showKeys),
    toolButton(deriveTool, "button"),
    toolButton(printTool, "button primary"),
  ];
}

function statusWord() {
  if (state.lost) return "Offline";
  if (state.scene.problem) return "Paused";
  if (state.gestures.length) return "Working";
  return unsavedField() || unsentEdit() || state.tool.isDrawing?.() ? "Not saved" : "Saved";
}

export function alarm() {
  const { lost, scene } = state;
  if (lost) {
    const advice = `All that you see is saved, but no more can be: ${lost.hint}.`;
    return [html("b", {}, `${sentence(lost.message)}. `), ...withCode(advice)];
  }
  if (scene.gone) {
    const maps = html("a", { href: pageAddress() }, "All maps");
    const cause = html("b", {}, "This map’s file has been deleted or moved. ");
    return [cause, "If it was deleted in the editor, bring it back under ", maps, "."];
  }
  const waits = html("b", {}, "Editing waits until the map file is mended. ");
  return scene.problem ? [waits, scene.problem] : [];
}
