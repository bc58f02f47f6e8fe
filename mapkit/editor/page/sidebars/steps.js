/** The toolbar: the steps of the work, of which one is open at a time. */
/** @import {Step, Tool} from "../types.js" */

import { own, state } from "../state.js";
import { suits, take } from "../toolbox.js";
import { STEPS } from "../tools/index.js";
import { selectTool } from "../tools/select.js";
import { button, keycap } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** The step that is open, and the tool that was in hand when it was opened. */
const rail = own("toolbar", {
  step: /** @type {Step=} */ (undefined),
  tool: /** @type {Tool=} */ (undefined),
});

export function toolbar() {
  const steps = STEPS.filter(({ tools }) => tools.some(suits));
  if (state.tool !== rail.tool)
    rail.step = STEPS.find(({ tools }) => tools.includes(state.tool)) ?? rail.step;
  rail.tool = state.tool;
  if (!rail.step || !steps.includes(rail.step))
    rail.step = steps.find((step) => !step.isDone(state.scene)) ?? steps.at(-1);
  return [toolButton(selectTool, "tool"), ...steps.map(stepSection)];
}

/** @param {Step} step @param {number} index */
function stepSection(step, index) {
  const done = step.isDone(state.scene);
  const title = html(
    "button",
    {
      type: "button",
      class: step.tools.includes(state.tool) ? "step holding" : "step",
      "data-name": `Step ${step.name}`,
      "aria-label": `Step ${index + 1}: ${step.name}${done ? ", done" : ""}`,
      "aria-expanded": step === rail.step,
      title: step.goal,
      onclick: () => Object.assign(rail, { step }),
    },
    html("i", { class: done ? "done" : null }, done ? icon("check") : index + 1),
    html("span", {}, step.name),
  );
  const tools = step.tools.filter(suits).map((tool) => toolButton(tool, "tool"));
  const goal = html("p", { class: "aside" }, step.goal);
  const body = html("div", { hidden: step !== rail.step }, goal, ...tools);
  return html("section", { key: step.name, "data-step": step.name }, title, body);
}

/** @param {Tool} tool @param {string} kind */
export function toolButton(tool, kind) {
  const meaning = tool.run ? tool.hint() : tool.name;
  const key = kind === "tool" && tool.key && keycap(tool.key.replace("Shift+", "⇧"));
  return button([tool.name, key], () => take(tool), {
    "data-name": tool.name,
    class: kind,
    icon: tool.icon,
    title: tool.key ? `${meaning} (${tool.key})` : meaning,
    "aria-keyshortcuts": tool.key,
    "aria-pressed": tool.run ? null : tool === state.tool,
  });
}
