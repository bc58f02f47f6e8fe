/** The published page. It knows no rules: each answer is looked up in tables that Python wrote. */

import {
  areas,
  bottom,
  centreOnRegion,
  discs,
  fitView,
  left,
  moveView,
  placeMarks,
  right,
  show,
  table,
  top,
  veil,
} from "./board.js";
import { button, byId } from "./elements.js";
import { ask, asked, game, match, play } from "./match.js";

/** @param {MouseEvent} event */
function onTable({ clientX, clientY }) {
  const box = table.getBoundingClientRect();
  return [clientX - box.left, clientY - box.top];
}

/** @param {MouseEvent} event */
function regionUnder({ clientX, clientY }) {
  const found = document
    .elementsFromPoint(clientX, clientY)
    .find((one) => one.parentElement === byId("areas"));
  return areas.indexOf(/** @type {SVGPathElement} */ (found));
}

/** Each finger that is down, with the piece that it holds. @type {Map<number, {at: number[], from: number[], piece: number, moved: boolean}>} */
const fingers = new Map();

table.onpointerdown = (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.closest("#zoom") || event.button) return;
  table.setPointerCapture(event.pointerId);
  const [at, isPinch] = [onTable(event), fingers.size > 0];
  if (isPinch)
    for (const finger of fingers.values()) Object.assign(finger, { piece: -1, moved: true });
  fingers.set(event.pointerId, {
    at,
    from: at,
    piece: isPinch ? -1 : discs.indexOf(target),
    moved: isPinch,
  });
};

table.onpointermove = (event) => {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  const [before, at] = [finger.at, onTable(event)];
  /** @param {number[]} a @param {number[]} b */
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  finger.moved ||= apart(at, finger.from) > 7;
  if (!finger.moved) return;
  finger.at = at;
  const other = [...fingers.values()].find((one) => one !== finger);
  if (other) moveView(apart(at, other.at) / (apart(before, other.at) || 1), other.at);
  else if (finger.piece < 0) moveView(1, at, [at[0] - before[0], at[1] - before[1]]);
  else Object.assign(discs[finger.piece].style, { left: `${at[0]}px`, top: `${at[1]}px` });
};

table.onpointerup = (event) => {
  const finger = fingers.get(event.pointerId);
  fingers.delete(event.pointerId);
  if (!finger) return;
  const [{ piece, moved }, region] = [finger, regionUnder(event)];
  if (piece >= 0) {
    asked.piece = piece;
    play({ at: match.at.map((at, n) => (n === piece && moved && region >= 0 ? region : at)) });
  } else if (!moved) ask({ region, piece: -1 });
};

table.onpointercancel = ({ pointerId }) => {
  fingers.delete(pointerId);
  placeMarks();
};

table.onwheel = (event) => {
  event.preventDefault();
  moveView(Math.exp(-Math.max(Math.min(event.deltaY, 100), -100) / 400), onTable(event));
};

/** @param {string} shown */
function showTab(shown) {
  document.body.dataset.tab = shown;
  const tabs = [
    ["play", "Board"],
    ["cards", "Cards"],
    ["rules", "Rules"],
  ].filter(([id]) => byId(id).childElementCount);
  byId("tabs").replaceChildren(
    ...tabs.map(([id, label]) => button(label, () => showTab(id), id === shown)),
  );
}

/** @param {number} sides */
function die(sides) {
  const element = button(`Roll d${sides}`, () => {
    element.textContent = `d${sides}: ${1 + Math.floor(Math.random() * sides)}`;
    // The same number twice must still look like a new roll.
    element.animate({ scale: [0.7, 1.1, 1], opacity: [0.2, 1, 1] }, 300);
  });
  return element;
}

/** @param {number} by */
const zoom = (by) => () => {
  moveView(by, [table.clientWidth / 2, table.clientHeight / 2]);
  centreOnRegion();
};

byId("areas").setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
byId("areas").append(veil, ...game.drawn.map((index) => areas[index]));
byId("marks").append(...discs);
byId("zoom").append(button("−", zoom(1 / 1.6)), button("+", zoom(1.6)), button("Fit", fitView));
byId("dice").append(...game.dice.map(die));
showTab("play");
show();
new ResizeObserver(fitView).observe(table);
