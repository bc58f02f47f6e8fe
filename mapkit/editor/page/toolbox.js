/** The tool in hand. */
/** @import {Tool} from "./types.js" */

import { forgetAnswers } from "./questions.js";
import { state } from "./state.js";
import { select } from "./store.js";
import { selectTool } from "./tools/select.js";
import { dropDraft } from "./ui/fields.js";

/** @param {Tool} tool */
export function suits(tool) {
  return tool.suits?.(state.scene) ?? true;
}

/** Take a tool, or run a command. @param {Tool} tool */
export function take(tool) {
  if (!suits(tool) || tool === state.tool) return undefined;
  if (tool.run) return tool.run();
  state.tool.leave?.();
  forgetAnswers();
  dropDraft();
  Object.assign(state, { tool, drag: null, highlight: [] });
  // What one tool selected in passing is not the designer's choice for the next to act on.
  if (tool === selectTool) state.selection.by = tool;
  else if (!isSelectionChosen()) select([]);
  return tool.enter?.();
}

/** Whether the designer made the selection with Select, to act on it. */
export function isSelectionChosen() {
  return state.selection.by === selectTool;
}
