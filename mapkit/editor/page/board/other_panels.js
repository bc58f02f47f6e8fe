/** The panels that are not in hand: beside it, as ghosts on it, and as tabs. A click takes one. */
/** @import {Link, Panel} from "../types.js" */

import { address } from "../server.js";
import { boxOfAll, ghostOf, panelOf } from "../side_by_side.js";
import { holdPanel, on, state, titleOf } from "../store.js";
import { hand } from "../toolbox.js";
import { byId, fill, html, svg } from "../ui/dom.js";
import { show } from "./layers.js";
import { pill, pinned, stroke } from "./marks.js";
import { stairEnds } from "./pointing.js";
import { fit, jumpBy, toBoard } from "./viewport.js";

const tabs = html("div", { id: "panel-tabs", role: "group", "aria-label": "Panels" });
/** Room for the tabs and the titles. */
const MARGIN = 56;
let drawn = "";

byId("stage").append(tabs);

on(["scene"], () => {
  const { scene } = state;
  const now = JSON.stringify([scene.panel, scene.panels]);
  if (!scene.panels.length && now === drawn) return;
  if (now !== drawn) {
    show("panels", ...scene.panels.flatMap(drawPanel));
    fill(tabs, scene.panels.length ? [...scene.panels.map(tab), allTab()] : []);
  }
  drawn = now;
  const ghosts = Object.values(scene.regions).flatMap((region) => ghostOf(scene, region));
  show("ghosts", ghosts.length > 0 && stroke(ghosts, "ghost"));
  show("stairs", ...scene.panels.map(drawTitle), ...Object.values(scene.links).flatMap(drawStair));
});

// Before the tool hears of it, so that the tool is given that panel's own coordinates.
byId("board").addEventListener(
  "pointerdown",
  (event) => {
    const [x, y] = toBoard(event);
    const under = state.scene.panels.find(
      ({ x: left, size }) => x >= left && x <= left + size[0] && y >= 0 && y <= size[1],
    );
    const isDrawing = byId("board").querySelector("#layer-pointer .sketch");
    if (under && event.button === 0 && !hand.panning && !isDrawing) takePanel(under.id);
  },
  { capture: true },
);

/** Nothing moves on the screen. @param {string | null} id */
export function takePanel(id) {
  const panel = panelOf(state.scene, id);
  if (!panel || id === state.scene.panel) return;
  const restarts = !hand.tool.spansPanels;
  if (restarts) hand.tool.leave?.();
  show("pointer");
  jumpBy(panel.x);
  holdPanel(id);
  if (!restarts) return;
  hand.tool.enter?.();
  hand.tool.refresh?.();
}

/** Take a panel and look at it. Another storey is seen at the same place. @param {string | null} id */
export function goToPanel(id) {
  const [from, to] = [panelOf(state.scene, state.scene.panel), panelOf(state.scene, id)];
  if (!from || !to) return;
  const [left, , right] = viewBox();
  const middle = (left + right) / 2;
  const isOnIt = right - left < 2.2 * from.size[0] && middle > 0 && middle < from.size[0];
  takePanel(id);
  if (from !== to && isOnIt && from.storey !== null && to.storey !== null) jumpBy(-to.x);
  else fit([0, 0, ...to.size], { margin: MARGIN });
}

export function showAllPanels() {
  fit(boxOfAll(state.scene), { margin: MARGIN });
}

function viewBox() {
  const { left, top, right, bottom } = byId("board").getBoundingClientRect();
  const corner = (/** @type {number} */ clientX, /** @type {number} */ clientY) =>
    toBoard(/** @type {MouseEvent} */ ({ clientX, clientY }));
  return [...corner(left, top), ...corner(right, bottom)];
}

/** @param {Panel} panel */
function tab({ id, title }) {
  const pressed = String(id === state.scene.panel);
  const keys = { type: "button", "aria-pressed": pressed, onclick: () => goToPanel(id) };
  return html("button", keys, title);
}

function allTab() {
  return html("button", { type: "button", class: "all", onclick: showAllPanels }, "All");
}

/** @param {Panel} panel */
function drawPanel({ id, x, size, picture }) {
  const frame = { x, width: size[0], height: size[1] };
  if (id === state.scene.panel) return [svg("rect", { ...frame, class: "in-hand" })];
  const href = picture && address("image/picture", { stamp: picture, panel: id ?? "" });
  return [
    svg("rect", { ...frame, class: picture ? "backing" : "paper" }),
    href && svg("image", { ...frame, href, preserveAspectRatio: "none" }),
  ];
}

/** @param {Panel} panel */
function drawTitle({ x, title }) {
  return pinned([x, 0], 1e6, "panel-title", svg("text", { x: 2, y: -10 }, title));
}

/** At each end of a link between panels, where it leads. @param {Link} link */
function drawStair(link) {
  const { scene } = state;
  const regions = link.between.map((id) => scene.regions[id]);
  const storeys = regions.map(({ panel }) => panelOf(scene, panel)?.storey ?? null);
  return stairEnds(link).map((at, end) => {
    const [here, there] = [storeys[end], storeys[1 - end]];
    const arrow = here === null || there === null ? "→" : there > here ? "▲" : "▼";
    const mark = pill(`${arrow} ${titleOf(regions[1 - end])}`);
    return pinned(at, scene.size[0] / 1400, `stair ${link.crossing}`, mark);
  });
}
