/** The line under the board, which says what the tool in hand does next. */

import { hand } from "../toolbox.js";
import { withKeys } from "../ui/controls.js";
import { byId, fill } from "../ui/dom.js";

let shown = "";

/** The same words are left alone, or a screen reader would say them again. */
export function showHint() {
  const words = hand.tool.hint?.() ?? "";
  if (words !== shown) fill(byId("hint"), withKeys(words));
  shown = words;
}
