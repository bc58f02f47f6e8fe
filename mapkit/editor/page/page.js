/** The whole page with a map open, drawn from the state. */
/** @import {Overlay} from "./types.js" */

import { drawBoard, isPictureLoading } from "./board/draw.js";
import { panelTabs } from "./board/other_panels.js";
import { progressToast } from "./jobs.js";
import { drawChecks } from "./sidebars/findings.js";
import { inspector } from "./sidebars/inspector.js";
import { planCard } from "./sidebars/plan.js";
import { toolbar } from "./sidebars/steps.js";
import { alarm, topBar, zoomControls } from "./sidebars/surround.js";
import { own, state } from "./state.js";
import { balanceKey, drawBalance } from "./tools/balance.js";
import { elevationKey } from "./tools/elevation.js";
import { bothSidesSwitch } from "./tools/symmetry.js";
import { heading, withKeys } from "./ui/controls.js";
import { drawDialog, isDialogOpen } from "./ui/dialog.js";
import { byId, classes, patch } from "./ui/dom.js";
import { controlsIn } from "./ui/keyboard.js";
import { toasts } from "./ui/messages.js";

/** What the tool in hand last laid on the board. It is kept while only the pointer moves. */
const last = own("overlay", { overlay: /** @type {Overlay} */ ({}) });

/** @param {boolean} whole */
export function drawEditor(whole) {
  if (whole) keepingFocusNear(drawSurround);
  drawBoard(last.overlay);
  patch("board-key", balanceKey() ?? [elevationKey()]);
  patch("panel-tabs", panelTabs());
  patch("hint", withKeys(state.tool.hint()));
  patch("zoom", zoomControls());
}

function drawSurround() {
  const { tool, scene } = state;
  const options = tool.options?.().filter(Boolean) ?? [];
  last.overlay = tool.draw?.() ?? {};
  if (document.title !== `${scene.title} – mapkit`) document.title = `${scene.title} – mapkit`;
  patch("rail", toolbar());
  patch("options", options.length ? [heading(tool.name), ...options] : []);
  patch("inspector", inspector(options.length > 0));
  drawBalance();
  patch("plan", planCard(), { hidden: !scene.camera });
  drawChecks();
  patch("float", [last.overlay.float, bothSidesSwitch()]);
  drawDialog();
  patch("toasts", isDialogOpen() ? toasts("note") : [progressToast(), ...toasts()]);
  // After the fields, since they have a say in it.
  patch("bar", topBar());
  patch("alarm", alarm(), { hidden: !alarm().length });
  const isWorking = state.gestures.length > 0;
  patch("stage", null, { class: classes(isWorking && "working", isPictureLoading() && "loading") });
}

/** If the control that Tab has reached goes, the one now in its place takes over. @param {() => void} draw */
function keepingFocusNear(draw) {
  const focus = /** @type {HTMLElement} */ (document.activeElement);
  const section = state.tabbing && focus.closest("section, #bar, #rail");
  const place = section ? controlsIn(section).indexOf(focus) : 0;
  draw();
  if (!section || (focus.isConnected && !focus.matches(":disabled"))) return;
  const controls = controlsIn(section);
  (controls[Math.min(place, controls.length - 1)] ?? byId("board")).focus({ preventScroll: true });
}
