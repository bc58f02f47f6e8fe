/** What stands round the board: the top bar, the tool's options and the hint line. */

import { showAll } from "../board/draw.js";
import { onZoom, zoomBy } from "../board/viewport.js";
import { showKeys } from "../keys.js";
import { mapFile, pageAddress } from "../server.js";
import { act, announce, on, state } from "../store.js";
import { hand, suits, take } from "../toolbox.js";
import { deriveTool } from "../tools/derive.js";
import { printTool } from "../tools/print.js";
import { selectTool } from "../tools/select.js";
import { heading, iconButton, sentence, withCode } from "../ui/controls.js";
import { byId, fill, html, panel } from "../ui/dom.js";
import { onDraft, unsavedField } from "../ui/drafts.js";
import { dismiss } from "../ui/toasts.js";
import { showHint } from "./hint.js";
import { toolButton } from "./steps.js";

const status = html("span", { id: "status", role: "status" });
const zoom = html("output", { "aria-label": "Zoom" });

on(["scene", "tool"], panel(byId("bar"), bar));
on(["scene", "selection", "tool"], panel(byId("options"), options));
on(["scene", "selection", "tool"], showHint);
// After the panels are redrawn, since their fields have a say in it.
on(["scene", "selection", "tool"], () => queueMicrotask(showStatus));
on(["status"], showStatus);
onDraft((redraw) => {
  if (redraw) announce("tool");
  showStatus();
});
// Escape in a field puts its value back, and so ends what was wrong with it.
byId("side").addEventListener("keydown", ({ key }) => key === "Escape" && dismiss("refusal"));
on(["scene"], () => {
  document.title = `${state.scene.title} – mapkit`;
  if (!suits(hand.tool)) take(selectTool);
});
onZoom((pixel) => fill(zoom, [`${Math.round(100 / pixel)}%`]));

fill(byId("zoom"), [
  iconButton("minus", "Zoom out", () => zoomBy(1 / 1.5)),
  zoom,
  iconButton("plus", "Zoom in", () => zoomBy(1.5)),
  iconButton("fit", "Show the whole board", () => showAll()),
]);

addEventListener(
  "beforeunload",
  (event) => (state.waiting || unsavedField()) && event.preventDefault(),
);

function bar() {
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
    html("small", {}, mapFile),
    status,
    iconButton("undo", "Undo", () => act("undo"), { disabled: !undo, title: `Undo ${undo ?? ""}` }),
    iconButton("redo", "Redo", () => act("redo"), { disabled: !redo, title: `Redo ${redo ?? ""}` }),
    iconButton("keys", "Keys", showKeys),
    toolButton(deriveTool, "button"),
    toolButton(printTool, "button primary"),
  ];
}

function options() {
  const controls = hand.tool.options?.().filter(Boolean) ?? [];
  return controls.length ? [heading(hand.tool.name), ...controls] : [];
}

function showStatus() {
  const { lost, waiting, scene } = state;
  const alarm = byId("alarm");
  const rest = unsavedField() ? "Not saved" : "Saved";
  const word = lost ? "Offline" : scene.problem ? "Paused" : waiting ? "Working" : rest;
  if (status.dataset.word !== word) fill(status, [word]);
  status.dataset.word = word;
  byId("stage").classList.toggle("working", waiting > 0);
  alarm.hidden = !lost && !scene.problem;
  if (lost) {
    const advice = `All that you see is saved, but no more can be: ${lost.hint}.`;
    fill(alarm, [html("b", {}, `${sentence(lost.message)}. `), ...withCode(advice)]);
  } else if (scene.problem) {
    fill(alarm, [html("b", {}, "Editing waits until the map file is mended. "), scene.problem]);
  }
}
