/** The panels that are not in hand: beside it, as ghosts on it, and as tabs. A click takes one. */
/** @import {Box, Link, Panel, XY} from "../types.js" */

import { forgetAnswers } from "../questions.js";
import { address } from "../server.js";
import { boxOfAll, ghostOf, panelOf } from "../side_by_side.js";
import { state } from "../state.js";
import { holdPanel, titleOf } from "../store.js";
import { suits, take } from "../toolbox.js";
import { selectTool } from "../tools/select.js";
import { button } from "../ui/controls.js";
import { svg } from "../ui/dom.js";
import { dropDraft } from "../ui/fields.js";
import { labelBoxes } from "./labels.js";
import { pill, pillWidth, pinned, stroke } from "./marks.js";
import { stairEnds } from "./pointing.js";
import { boxInView, fit, isFittedTo, jumpBy } from "./viewport.js";

/** Room for the tabs and the titles. */
const MARGIN = 56;
/** Where a stair's sign may stand, the best first. */
const SIDES = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
];

export function panelTabs() {
  const { panels, panel } = state.scene;
  const isAll = isFittedTo(boxOfAll(state.scene));
  const tabs = panels.map(({ id, title }) => {
    const more = { class: null, key: `panel ${id}`, "aria-pressed": !isAll && id === panel };
    return button(title, () => goToPanel(id), more);
  });
  const all = button("All", showAllPanels, { class: null, "aria-pressed": isAll });
  return panels.length ? [...tabs, all] : [];
}

export function drawGhosts() {
  const { scene } = state;
  const ghosts = Object.values(scene.regions).flatMap((region) => ghostOf(scene, region));
  return [ghosts.length > 0 && stroke(ghosts, "ghost")];
}

export function drawStairs() {
  const { panels, links, regions } = state.scene;
  if (!panels.length) return [];
  const taken = Object.values(regions).flatMap(labelBoxes);
  const signs = Object.values(links).flatMap((link) => drawStair(link, taken));
  return [...panels.map(drawTitle), ...signs];
}

/** Before the tool hears of a press, so that it is given that panel's own coordinates. @param {XY} at */
export function takePanelAt([x, y]) {
  const under = state.scene.panels.find(
    ({ x: left, size }) => x >= left && x <= left + size[0] && y >= 0 && y <= size[1],
  );
  if (under) takePanel(under.id);
}

/** Nothing moves on the screen. @param {string | null} id */
export function takePanel(id) {
  const panel = panelOf(state.scene, id);
  if (!panel || id === state.scene.panel) return;
  const { tool } = state;
  if (!tool.spansPanels) tool.leave?.();
  jumpBy(panel.x);
  holdPanel(id);
  dropDraft();
  if (!suits(tool)) take(selectTool);
  else if (!tool.spansPanels) {
    forgetAnswers();
    tool.enter?.();
  }
}

/** Take a panel and look at it. Another storey is seen at the same place. @param {string | null} id */
export function goToPanel(id) {
  const [from, to] = [panelOf(state.scene, state.scene.panel), panelOf(state.scene, id)];
  if (!from || !to) return;
  const [left, , right] = boxInView();
  const middle = (left + right) / 2;
  const isOnIt = right - left < 2.2 * from.size[0] && middle > 0 && middle < from.size[0];
  const keepsView = from !== to && isOnIt && !isFittedTo(boxOfAll(state.scene));
  takePanel(id);
  if (keepsView && from.storey !== null && to.storey !== null) jumpBy(-to.x);
  else fit([0, 0, ...to.size], { margin: MARGIN });
}

export function showAllPanels() {
  fit(boxOfAll(state.scene), { margin: MARGIN });
}

/** @param {Panel} panel */
export function drawPanel({ id, x, size, picture }) {
  const frame = { x, width: size[0], height: size[1] };
  if (id === state.scene.panel) return [svg("rect", { ...frame, class: "in-hand" })];
  const href = picture && address("image/picture", { stamp: picture, panel: id ?? "" });
  return [
    svg("rect", { ...frame, class: picture ? "backing" : "paper" }),
    href && svg("image", { ...frame, key: href, href, preserveAspectRatio: "none" }),
  ];
}

/** @param {Panel} panel */
function drawTitle({ x, title }) {
  return pinned([x, 0], 1e6, "panel-title", svg("text", { x: 2, y: -10 }, title));
}

/** At each end of a link between panels, where it leads. @param {Link} link @param {Box[]} taken */
function drawStair(link, taken) {
  const { scene } = state;
  const regions = link.between.map((id) => scene.regions[id]);
  const storeys = regions.map(({ panel }) => panelOf(scene, panel)?.storey ?? null);
  return stairEnds(link).map((at, end) => {
    const [here, there] = [storeys[end], storeys[1 - end]];
    const arrow = here === null || there === null ? "→" : there > here ? "▲" : "▼";
    const scale = Math.min(scene.size[0] / 450, 1 / state.view.zoom);
    // The arrow is wider than a letter, which the last space makes up for.
    const sign = signBeside(at, scale, [`${arrow} ${titleOf(regions[1 - end])} `, arrow], taken);
    return pinned(at, scale, `stair ${link.crossing}`, sign);
  });
}

/**
 * The first of some texts that finds room on a side of a point. Its box is then `taken` too.
 * @param {XY} at @param {number} scale @param {string[]} texts @param {Box[]} taken
 */
function signBeside([x, y], scale, texts, taken) {
  for (const text of texts) {
    const half = pillWidth(text) / 2;
    for (const [right, down] of SIDES) {
      const [dx, dy] = [right * (half + 8), down * 17];
      const [left, top] = [x + (dx - half) * scale, y + (dy - 9) * scale];
      /** @type {Box} */
      const box = [left, top, left + 2 * half * scale, top + 18 * scale];
      if (taken.some((b) => b[0] < box[2] && box[0] < b[2] && b[1] < box[3] && box[1] < b[3]))
        continue;
      taken.push(box);
      return pill(text, {}, [dx, dy]);
    }
  }
  return null;
}
