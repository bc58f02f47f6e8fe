/** The Balance tool. Once it is put down, a short report stays at the side and follows the edits. */
/** @import {Tool} from "../types.js" */

import { isLayoutMap, LAYOUT_MAPS, layoutReport, layoutTab } from "../balance/layout.js";
import { menu } from "../balance/parts.js";
import { drawPicture } from "../balance/picture.js";
import {
  HEAT_MAPS,
  isHeatMap,
  playtestReport,
  playtestTab,
  startPlaytest,
} from "../balance/playtest.js";
import { replayTab } from "../balance/replay.js";
import { suggestTab } from "../balance/suggest.js";
import { changed, onChange, setView, view } from "../balance/view.js";
import { call } from "../server.js";
import { showHint } from "../sidebars/hint.js";
import { announce, on, select, state } from "../store.js";
import { hand, take } from "../toolbox.js";
import { button, choice, heading, iconButton } from "../ui/controls.js";
import { byId, html, panel } from "../ui/dom.js";
import { hover } from "./brush.js";

const TABS = [layoutTab, playtestTab, replayTab, suggestTab];
/** Long enough for an edit to be on the screen before any of this is drawn again. */
const AFTER_EDIT_MS = 150;

const full = html("section", { id: "balance", class: "balance", "aria-label": "Balance" });
const dock = html("section", { id: "balance-dock", class: "balance", "aria-label": "Balance" });
byId("options").after(full);
byId("inspector").after(dock);
const redraws = [
  panel(full, () => (view.open ? openTab().content() : [])),
  panel(dock, () => (view.docked && !view.open ? dockContent() : [])),
];
/** What the picture on the board was drawn from. @type {unknown[]} */
let drawn = [];
let timer = 0;
/** @type {string | null | undefined} */
let panelHeld;
let wasHidden = false;

onChange(redraw);
on(["tool"], () => {
  if (wasHidden === Boolean(hand.tool.hidesBalance)) return;
  wasHidden = !wasHidden;
  redraw();
});
on(["scene", "status"], () => {
  if (!view.open && !view.docked) return;
  clearTimeout(timer);
  // Taking another panel moves every region, so the picture cannot wait.
  if (panelHeld !== state.scene.panel) redraw();
  else timer = setTimeout(() => state.waiting || redraw(), AFTER_EDIT_MS);
  markBusy();
});

function openTab() {
  return TABS.find(({ name }) => name === view.tab) ?? layoutTab;
}

/** The tab whose picture is on the board. */
function shownTab() {
  if (view.open) return openTab();
  if (!view.docked || hand.tool.hidesBalance) return null;
  return isLayoutMap() ? layoutTab : isHeatMap() ? playtestTab : null;
}

function markBusy() {
  full.ariaBusy = String(view.open && openTab().isBusy());
  dock.ariaBusy = String(layoutTab.isBusy() || playtestTab.isBusy());
}

function redraw() {
  for (const one of redraws) one();
  markBusy();
  if (view.open) showHint();
  panelHeld = state.scene.panel;
  const tab = shownTab();
  const now = [
    tab,
    view.open,
    view.map,
    tab && (view.open ? state.scene : outlines()),
    ...(tab?.drawnFrom() ?? []),
  ];
  if (now.some((part, n) => part !== drawn[n])) drawPicture(tab?.picture() ?? null);
  drawn = now;
}

/** Text that changes if the picture must be drawn again to fit the board. Most edits leave it. */
function outlines() {
  const { regions, teams } = state.scene;
  return `${teams} ${Object.values(regions).map((r) => [r.id, r.bounds, r.area, r.inset])}`;
}

function dockContent() {
  /** @type {[string, string][]} */
  const maps = [...LAYOUT_MAPS, ...HEAT_MAPS, ["", "Clear board"]];
  const choose = (/** @type {string} */ map) => {
    view.map = map;
    if (isHeatMap()) startPlaytest();
    changed();
  };
  return [
    heading(
      button("Balance", () => take(balanceTool), {
        class: null,
        "data-name": "Open Balance",
        title: "Open the Balance tool",
      }),
      !hand.tool.hidesBalance && menu("On the board", maps, view.map, choose),
      iconButton("close", "Stop showing the balance", () => setView({ docked: false })),
    ),
    ...(isLayoutMap() ? layoutReport(true) : []),
    ...playtestReport(true),
  ];
}

/** @param {string} tab */
function showTab(tab) {
  openTab().leave?.();
  view.tab = tab;
  openTab().enter?.();
  changed();
  announce("tool");
}

async function findRosters() {
  const found = await call("balance/rosters", { body: {} }).catch(() => null);
  if (!found) return;
  setView({
    rosters: found.rosters,
    roster: found.rosters.includes(view.roster) ? view.roster : "",
  });
}

/** @type {Tool} */
export const balanceTool = {
  name: "Balance",
  key: "Shift+Y",
  icon: "balance",
  spansPanels: true,
  hint: () => openTab().hint(),
  options() {
    const names = TABS.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
    return [choice("Balance", names, view.tab, showTab)];
  },
  enter() {
    const isMapTab = [layoutTab, playtestTab].includes(openTab());
    Object.assign(view, { open: true, docked: true });
    select([]);
    showTab(isMapTab && view.map ? (isHeatMap() ? playtestTab : layoutTab).name : view.tab);
    findRosters();
  },
  leave() {
    openTab().leave?.();
    setView({ open: false });
  },
  move: hover,
  press: (key) => openTab().press?.(key) ?? false,
};
