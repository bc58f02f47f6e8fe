/** The Balance tool. Once it is put down, a short report stays at the side and follows the edits. */
/** @import {Tool} from "../types.js" */

import { isLayoutMap, LAYOUT_MAPS, layoutReport, layoutTab } from "../balance/layout.js";
import { pictureKey, pictureLayers } from "../balance/picture.js";
import {
  HEAT_MAPS,
  isHeatMap,
  playtestReport,
  playtestTab,
  startPlaytest,
} from "../balance/playtest.js";
import { suggestTab } from "../balance/suggest.js";
import { view } from "../balance/view.js";
import { memo } from "../render.js";
import { state } from "../state.js";
import { select } from "../store.js";
import { take } from "../toolbox.js";
import { button, choice, heading, iconButton, menu } from "../ui/controls.js";
import { patch } from "../ui/dom.js";
import { hover } from "./brush.js";

const TABS = [layoutTab, playtestTab, suggestTab];

function openTab() {
  return TABS.find(({ name }) => name === view.tab) ?? layoutTab;
}

/** The tab whose picture is on the board. */
function shownTab() {
  if (view.open) return openTab();
  if (!view.docked || state.tool.hidesBalance) return null;
  return isLayoutMap() ? layoutTab : isHeatMap() ? playtestTab : null;
}

export function drawBalance() {
  const isDocked = view.docked && !view.open;
  // A search goes on whichever tab is open.
  const [isLayoutBusy, isPlaying] = TABS.map((tab) => tab.isBusy());
  patch("balance", view.open ? openTab().content() : [], {
    "aria-busy": view.open && openTab().isBusy(),
  });
  patch("balance-dock", isDocked ? dockContent() : [], { "aria-busy": isLayoutBusy || isPlaying });
}

function shownPicture() {
  const tab = shownTab();
  const from = tab
    ? [view.open, view.map, view.open ? state.scene : shapes(), ...tab.drawnFrom()]
    : [];
  return memo("balance picture", [tab, ...from], () => tab?.picture() ?? null);
}

export function balanceLayers() {
  const picture = shownPicture();
  return memo("balance layers", [picture], () => pictureLayers(picture));
}

export function balanceKey() {
  const picture = shownPicture();
  return picture && pictureKey(picture);
}

/** Text that changes if the picture must be drawn again to fit the board. Most edits leave it. */
function shapes() {
  const { regions, teams } = state.scene;
  const outline = () => Object.values(regions).map((r) => [r.id, r.bounds, r.area, r.inset]);
  return memo("balance shapes", [regions, teams], () => `${teams} ${outline()}`);
}

function dockContent() {
  /** @type {[string, string][]} */
  const maps = [...LAYOUT_MAPS, ...HEAT_MAPS, ["", "Clear board"]];
  const choose = (/** @type {string} */ map) => {
    view.map = map;
    if (isHeatMap()) startPlaytest();
  };
  return [
    heading(
      button("Balance", () => take(balanceTool), {
        class: null,
        "data-name": "Open Balance",
        title: "Open the Balance tool",
      }),
      !state.tool.hidesBalance && menu("On the board", maps, view.map, choose),
      iconButton("close", "Stop showing the balance", () => Object.assign(view, { docked: false })),
    ),
    ...(isLayoutMap() ? layoutReport(true) : []),
    ...playtestReport(true),
  ];
}

/** @param {string} tab */
function showTab(tab) {
  state.highlight = [];
  view.tab = tab;
  openTab().enter?.();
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
  },
  leave: () => Object.assign(view, { open: false }),
  cursor: hover,
  press: (key) => openTab().press?.(key) ?? false,
};
