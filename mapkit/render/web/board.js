/** What lies on the board, and the part of it that is in view. */

import { byId, make } from "./elements.js";
import { answer } from "./lookups.js";
import { ask, asked, game, match } from "./match.js";
import { disc, pieceName, showPanel } from "./panel.js";

export const [left, top, right, bottom] = game.extent;
export const table = byId("table");
const view = { x: 0, y: 0, scale: 1, least: 1 };

export const areas = game.regions.map(({ id, outline }) => {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", outline);
  path.dataset.region = id;
  return path;
});

/** It darkens all but the regions that answer the question. */
export const veil = document.createElementNS("http://www.w3.org/2000/svg", "path");
veil.id = "veil";

export const discs = game.pieces.map((_, index) => {
  const element = disc(index, "button");
  element.setAttribute("aria-label", pieceName(index));
  element.title = pieceName(index);
  // A pointer's tap is handled with its drag. This is the keyboard's.
  element.onclick = ({ detail }) => detail || ask({ piece: index, region: match.at[index] });
  return element;
});

/** A crowd hides its region's printed name, so the name is shown again below it. */
const captions = game.regions.map(({ name }) => make("span", { className: "caption" }, name));

/** @type {Map<number, HTMLElement>} */
const badges = new Map();

export function show() {
  for (const badge of badges.values()) badge.remove();
  badges.clear();
  areas.forEach((area, index) => {
    const { look, badge } = asked.region < 0 ? { look: "", badge: null } : answer(index);
    area.setAttribute("class", index === asked.region ? "from" : look);
    if (badge && look !== "out" && index !== asked.region)
      badges.set(index, make("span", { className: `badge ${look}` }, ...badge));
  });
  const lit = game.regions.filter((_, index) => index === asked.region || badges.has(index));
  const holes = lit.map(({ outline }) => outline).join("");
  veil.setAttribute("d", holes && `M${left} ${top}H${right}V${bottom}H${left}Z${holes}`);
  byId("marks").prepend(...badges.values());
  discs.forEach((element, index) => {
    element.classList.toggle("chosen", index === asked.piece);
    element.classList.toggle("fallen", !match.health[index]);
  });
  showPanel();
  placeMarks();
}

/** Pieces and badges keep their size at any zoom, so they are placed in the screen's pixels. */
export function placeMarks() {
  // Smaller in a crowd, and on a board that is seen from afar, or they would hide their neighbours.
  const usual = Math.min(Math.max(32 * view.scale, 19), 30);
  const [width, height] = [(right - left) * view.scale, (bottom - top) * view.scale];
  /** @param {HTMLElement} element @param {number} x @param {number} y */
  const put = (element, x, y) =>
    Object.assign(element.style, { left: `${view.x + x}px`, top: `${view.y + y}px` });
  /** A crowd at the edge stays on the board. @param {number} at @param {number} half @param {number} side */
  const within = (at, half, side) => Math.max(Math.min(at, side - half), half);
  game.regions.forEach(({ spot }, region) => {
    const here = discs.filter((_, index) => match.at[index] === region);
    const columns = Math.ceil(Math.sqrt(here.length));
    const rows = here.length && Math.ceil(here.length / columns);
    const size = here.length > 2 ? Math.max(Math.min(16 * view.scale, 30), 19) : usual;
    const x = within((spot[0] - left) * view.scale, (columns * size) / 2, width);
    const y = within((spot[1] - top) * view.scale, (rows * size) / 2, height);
    here.forEach((element, n) => {
      element.style.setProperty("--piece", `${size}px`);
      put(
        element,
        x + ((n % columns) - (columns - 1) / 2) * size,
        y + (Math.floor(n / columns) - (rows - 1) / 2) * size,
      );
    });
    const caption = captions[region];
    if (here.length > 2) {
      byId("marks").prepend(caption);
      put(caption, within(x, caption.offsetWidth / 2, width), y + (rows * size) / 2 + 8);
    } else caption.remove();
    const badge = badges.get(region);
    if (badge) put(badge, x, y - (rows && (rows * size) / 2 + 8));
  });
}

/** Zoom about a point of the table, and slide, but never so far that the board is lost. @param {number} by @param {number[]} about @param {number[]} slide */
export function moveView(by, [x, y], [across, down] = [0, 0]) {
  const scale = Math.min(Math.max(view.scale * by, view.least), 10);
  /** @param {number} at @param {number} room @param {number} side */
  const kept = (at, room, side) =>
    Math.min(
      Math.max(at, Math.min(room - side - 40, (room - side) / 2)),
      Math.max(40, (room - side) / 2),
    );
  const [width, height] = [(right - left) * scale, (bottom - top) * scale];
  view.x = kept(x - ((x - view.x) * scale) / view.scale + across, table.clientWidth, width);
  view.y = kept(y - ((y - view.y) * scale) / view.scale + down, roomDown(), height);
  view.scale = scale;
  Object.assign(byId("board").style, {
    left: `${view.x}px`,
    top: `${view.y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  placeMarks();
}

/** The zoom buttons must hide none of a board that is shown whole. */
const roomDown = () => table.clientHeight - 48;

export function fitView() {
  const [width, height] = [table.clientWidth, roomDown()];
  if (!width || height <= 0) return;
  const scale = Math.min(width / (right - left), height / (bottom - top));
  Object.assign(view, {
    scale,
    least: scale,
    x: (width - (right - left) * scale) / 2,
    y: (height - (bottom - top) * scale) / 2,
  });
  moveView(1, [0, 0]);
}

export function centreOnRegion() {
  if (asked.region < 0 || view.scale === view.least) return;
  const [x, y] = game.regions[asked.region].spot;
  const across = table.clientWidth / 2 - view.x - (x - left) * view.scale;
  moveView(1, [0, 0], [across, table.clientHeight / 2 - view.y - (y - top) * view.scale]);
}
