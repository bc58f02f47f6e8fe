/** A region's name, with its zones and marks in rows beneath. */
/** @import {Box, Region, XY} from "../types.js" */
/** @import {View} from "../ui/dom.js" */

import { cached, memo } from "../render.js";
import { state } from "../state.js";
import { titleOf } from "../store.js";
import { classes, svg, withAttributes } from "../ui/dom.js";
import { markTile, spawnsIn, teamPill } from "./looks.js";
import { badge, pill, pillWidth, pinned, spotOf } from "./marks.js";
import { pixels } from "./viewport.js";

const IN_A_ROW = 4;
const LINE = 14;
const ROW = 20;
const IN_A_ZONE_LINE = 3;
/** The least share of its full size at which a label can be read. */
const LEGIBLE = 0.5;

/** @typedef {[width: number, draw: (at: XY) => View, text?: string]} Token */

export function drawLabels() {
  const { regions, teams, teamLooks, marks, mode } = state.scene;
  const looks = memo("label looks", [teams, teamLooks, marks, mode], () =>
    JSON.stringify([teams, teamLooks, marks, mode?.stages.map((stage) => stage.spawns)]),
  );
  const sizesOf = memo("label sizes", [looks], () => cached(labelSizes));
  return memo("labels", [regions, sizesOf, state.view.zoom], () =>
    Object.values(regions).map((region) => sizesOf(region)()),
  );
}

/** A label too small to read is only clutter, and costly to draw. Its name alone may fit. @param {Region} region */
function labelSizes(region) {
  const layout = layoutOf(region);
  const isSpawn = spawnsIn(region).length > 0;
  const whole = labelOf(region, layout, classes("label", isSpawn && "spawning"));
  const [brief, hidden] = ["tiny brief", "tiny"].map((size) =>
    withAttributes(whole, { class: `${whole.attributes.class} ${size}` }),
  );
  return () => {
    if (isSpawn || isLegible(layout.most)) return whole;
    return isLegible(layout.mostOfName) ? brief : hidden;
  };
}

/** What a region's label covers at this zoom, if it is shown. @param {Region} region @returns {Box[]} */
export function labelBoxes(region) {
  const { at, most, mostOfName, names, width, top } = layoutOf(region);
  const isWhole = spawnsIn(region).length > 0 || isLegible(most);
  if (!isWhole && !isLegible(mostOfName)) return [];
  const scale = isWhole ? spawnScale(most) : Math.min(mostOfName, 1 / state.view.zoom);
  const [across, down] = [width / 2, isWhole ? -top : (names.length + 1) * (LINE / 2)];
  return [
    [at[0] - across * scale, at[1] - down * scale, at[0] + across * scale, at[1] + down * scale],
  ];
}

/** As `.label.spawning` is scaled. No whole label is larger. @param {number} most */
function spawnScale(most) {
  return Math.max(pixels(0.65), Math.min(most, pixels(1)));
}

/** @param {number} most */
function isLegible(most) {
  return most >= LEGIBLE / state.view.zoom;
}

/** @param {Region} region @param {ReturnType<typeof layoutOf>} layout @param {string} kind @param {View} [plate] */
function labelOf(region, { at, most, mostOfName, names, rows, top, below }, kind, plate) {
  const label = pinned(
    at,
    most,
    classes(kind, !region.name && "unnamed"),
    plate,
    ...names.map((name, line) => svg("text", { y: top + (line + 0.5) * LINE }, name)),
    ...rows.flatMap((row, line) => laidOut(row, below + (line + 0.55) * ROW)),
    region.zones.length > 0 && svg("text", { class: "zone-line", y: below + 4 }, zoneLine(region)),
  );
  const sizes = { "--name": Math.min(mostOfName, 1e6), "--rows": `${(rows.length * ROW) / 2}px` };
  return withAttributes(label, { key: region.id, ...sizes });
}

/** What stands for the zones where their badges would be too small. @param {Region} region */
function zoneLine({ zones }) {
  return zones.slice(0, IN_A_ZONE_LINE).join(" ") + (zones.length > IN_A_ZONE_LINE ? "…" : "");
}

/** A region's name alone, just above a dot. @param {Region} region @param {XY} at */
export function caption(region, at) {
  const kind = region.name ? "label caption" : "label caption unnamed";
  return pinned(at, region.room / 10, kind, svg("text", { y: -LINE / 2 }, titleOf(region)));
}

/** A label at full size, which shows only while the region's own is too small. @param {Region} region */
export function magnified(region) {
  const layout = layoutOf(region);
  const { top, width, most } = layout;
  if (isLegible(most)) return null;
  const plate = { x: -width / 2 - 8, y: top - 4, width: width + 16, height: 9 - 2 * top, rx: 7 };
  const label = labelOf(region, layout, "magnified", svg("rect", plate));
  // It is larger than its region, so it stands above, clear of the corners that can be dragged.
  const above = region.inset ? {} : { "--y": `${region.bounds[1]}px` };
  return withAttributes(label, { ...above, "--down": `${top - 12}px` });
}

/**
 * A token that stands clear of a region's name, just above or just below it.
 * @param {string} id @param {View} token @param {string} kind @param {"above" | "below"} [side]
 */
export function counter(id, token, kind, side = "above") {
  const region = state.scene.regions[id];
  if (!region) return null;
  const { at, most, top, below } = layoutOf(region);
  const clear = svg("g", { transform: `translate(0 ${side === "above" ? -12 : 12})` }, token);
  const element = pinned(at, region.room / 26, `counter ${kind}`, clear);
  return withAttributes(element, {
    "--label": most,
    "--down": `${side === "above" ? top : below}px`,
  });
}

/**
 * What of a spawn's label is at a point: a spawn's text, "" for the rest of it, or false for none.
 * @param {Region} region @param {XY} point
 */
export function tokenAt(region, point) {
  const { at, most, rows, width, top, below } = layoutOf(region);
  const [x, y] = point.map((side, axis) => (side - at[axis]) / spawnScale(most));
  if (Math.abs(x) > width / 2 + 3 || Math.abs(y) > 3 - top) return false;
  const row = rows[Math.floor((y - below) / ROW)] ?? [];
  const index = row.findIndex((_, n) => x < widthOf(row.slice(0, n + 1)) - widthOf(row) / 2);
  return row[index]?.[2] ?? "";
}

/** @param {Region} region */
function layoutOf(region) {
  const names = wrapped(titleOf(region));
  const tokens = tokensOf(region);
  const rows = [];
  while (tokens.length) rows.push(tokens.splice(0, IN_A_ROW));
  const height = names.length * LINE + rows.length * ROW;
  const nameWidth = Math.max(...names.map((name) => name.length * 6.4));
  const width = Math.max(nameWidth, ...rows.map(widthOf));
  const fitting = (/** @type {number[]} */ ...sides) =>
    (2.35 * region.room) / Math.max(Math.hypot(...sides), state.scene.hex ? 70 : 0);
  return {
    at: region.inset ? spotOf(region) : (region.label ?? region.spot),
    most: fitting(width, height),
    mostOfName: fitting(nameWidth, names.length * LINE),
    names,
    rows,
    width,
    top: -height / 2,
    below: names.length * LINE - height / 2,
  };
}

/** @param {Region} region @returns {Token[]} */
function tokensOf(region) {
  const { zones, marks, mode } = state.scene;
  /** @type {Token[]} */
  const tokens = [];
  for (const [number, colour, ink] of zones.filter(([zone]) => region.zones.includes(zone))) {
    const text = String(number);
    tokens.push([pillWidth(text), (at) => pill(text, { "--colour": colour, "--ink": ink }, at)]);
  }
  for (const { team, text } of spawnsIn(region)) {
    tokens.push([pillWidth(text), (at) => teamPill(team, at, text), text]);
  }
  for (const mark of marks.filter(({ id }) => region.tags.includes(id))) {
    tokens.push([18, (at) => markTile(mark, at)]);
  }
  if (region.objective && !mode) tokens.push(badgeToken("star"));
  if (region.visionLoss) tokens.push(badgeToken("blind"));
  if (region.locked.length) tokens.push(badgeToken("lock"));
  return tokens;
}

/** @param {string} name @returns {Token} */
function badgeToken(name) {
  return [18, (at) => badge(name, { transform: `translate(${at})` })];
}

/** @param {Token[]} row @param {number} y */
function laidOut(row, y) {
  let x = -widthOf(row) / 2;
  return row.map(([width, draw]) => {
    const token = draw([x + width / 2, y]);
    x += width + 2;
    return token;
  });
}

/** @param {Token[]} row */
function widthOf(row) {
  return row.reduce((sum, [width]) => sum + width + 2, -2);
}

/** A long name on two lines, broken at the space nearest its middle. @param {string} name */
function wrapped(name) {
  const off = (/** @type {number} */ index) => Math.abs(index - name.length / 2);
  const [space] = [...name.matchAll(/ /g)]
    .map(({ index }) => index)
    .sort((a, b) => off(a) - off(b));
  return name.length > 11 && space ? [name.slice(0, space), name.slice(space + 1)] : [name];
}
