/** The toolbar: the steps of the work, of which one is open at a time. */
/** @import {Step, Tool} from "../types.js" */

import { on, state } from "../store.js";
import { hand, suits, take } from "../toolbox.js";
import { STEPS } from "../tools/index.js";
import { selectTool } from "../tools/select.js";
import { button, keycap } from "../ui/controls.js";
import { byId, html, panel } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const redraw = panel(byId("rail"), content);
/** @type {Step | undefined} */
let opened;
/** The tool in hand when the toolbar was last drawn. @type {Tool | undefined} */
let held;

on(["scene", "tool"], () => {
  if (hand.tool !== held) opened = STEPS.find(({ tools }) => tools.includes(hand.tool)) ?? opened;
  held = hand.tool;
  redraw();
});

function content() {
  const steps = STEPS.filter(({ tools }) => tools.some(suits));
  if (!opened || !steps.includes(opened))
    opened = steps.find((step) => !step.isDone(state.scene)) ?? steps.at(-1);
  return [toolButton(selectTool, "tool"), ...steps.map(stepSection)];
}

/** @param {Step} step @param {number} index */
function stepSection(step, index) {
  const done = step.isDone(state.scene);
  const open = () => {
    opened = step;
    redraw();
  };
  const title = html(
    "button",
    {
      type: "button",
      class: step.tools.includes(hand.tool) ? "step holding" : "step",
      "data-name": `Step ${step.name}`,
      "aria-label": `Step ${index + 1}: ${step.name}${done ? ", done" : ""}`,
      "aria-expanded": step === opened,
      title: step.goal,
      onclick: open,
    },
    html("i", { class: done ? "done" : null }, done ? icon("check") : index + 1),
    html("span", {}, step.name),
  );
  const tools = step.tools.filter(suits).map((tool) => toolButton(tool, "tool"));
  const goal = html("p", { class: "aside" }, step.goal);
  const body = html("div", { hidden: step !== opened }, goal, ...tools);
  return html("section", { "data-step": step.name }, title, body);
}

/** @param {Tool} tool @param {string} kind */
export function toolButton(tool, kind) {
  const meaning = tool.run ? tool.hint() : tool.name;
  const element = button(tool.name, () => take(tool), {
    class: kind,
    icon: tool.icon,
    title: tool.key ? `${meaning} (${tool.key})` : meaning,
    "aria-keyshortcuts": tool.key,
    "aria-pressed": tool.run ? null : tool === hand.tool,
  });
  if (kind === "tool" && tool.key) element.append(keycap(tool.key.replace("Shift+", "⇧")));
  return element;
}
