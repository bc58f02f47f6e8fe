/** Lining a heightmap up with the picture, and parting it into levels. */
/** @import {Box, Heightmap, Tool, XY} from "../types.js" */
/** @import {Heights} from "../sidebars/histogram.js" */

import { pill, pinned } from "../board/marks.js";
import { fit, showAll } from "../board/viewport.js";
import { ask } from "../questions.js";
import { address } from "../server.js";
import { heightmapCard, lookAtHeightmap } from "../sidebars/heightmap_card.js";
import { histogram, levelsOf } from "../sidebars/histogram.js";
import { own, state } from "../state.js";
import { act, upload } from "../store.js";
import { aside, button, chooseFile, counted, row } from "../ui/controls.js";
import { svg } from "../ui/dom.js";
import { field, numberIn } from "../ui/fields.js";

/** The red, green and blue of each level. */
const TINTS = [
  [0.16, 0.17, 0.24],
  [0.25, 0.68, 0.35],
  [1, 0.85, 0.12],
];

/**
 * While lining up: the map's anchors at the start, the first pair, which is too little to save,
 * and the halves of the next.
 * @typedef {{before: string, source: string, first?: Box, picture?: XY, heightmap?: XY}} Matching
 */
const held = own("heightmap", { matching: /** @type {Matching | null} */ (null) });

/** It ends if the heightmap is replaced. */
function matching() {
  return held.matching?.source === state.scene.heightmap?.source ? held.matching : null;
}

/** @returns {Heights | null} */
function heights() {
  const { heightmap, version } = state.scene;
  // Until the map has levels, those that Derive would choose depend on its regions.
  const about = [heightmap?.stamp, heightmap?.levels ? "" : version];
  return heightmap && ask("heights", {}, { about }).answer;
}

/** The server's image has 256 greys, so a colour table shows any levels at once. @param {Heights} range */
function tints(range) {
  const [{ low, high }, levels] = [range, levelsOf(range)];
  const greys = Array.from({ length: 256 }, (_, grey) => low + ((grey + 0.5) / 256) * (high - low));
  const colours = greys.map((height) => TINTS[levels.filter((level) => height >= level).length]);
  return /** @type {const} */ (["feFuncR", "feFuncG", "feFuncB"]).map((tag, channel) =>
    svg(tag, { type: "discrete", tableValues: colours.map((colour) => colour[channel]).join(" ") }),
  );
}

/** @param {Heightmap} heightmap @param {Heights} range */
function drawGround({ stamp }, range) {
  const [width, height] = state.scene.size;
  const table = svg("feComponentTransfer", {}, ...tints(range));
  const href = address("image/ground", { stamp });
  return [
    svg("filter", { id: "levels", "color-interpolation-filters": "sRGB" }, table),
    svg("image", { href, width, height, preserveAspectRatio: "none", class: "heights" }),
  ];
}

/** The pairs are the map's own, so one that is undone or refused is gone. @returns {Box[]} */
function pairs() {
  const [anchors, now] = [state.scene.heightmap?.anchors ?? [], matching()];
  if (now && String(anchors) !== now.before) return anchors;
  return now?.first ? [now.first] : [];
}

/** Take one half of a pair. @param {{picture: XY} | {heightmap: XY}} half */
function match(half) {
  const now = matching();
  if (!now) return;
  held.matching = { ...now, ...half };
  const { picture, heightmap, ...rest } = held.matching;
  if (!picture || !heightmap) return;
  /** @type {Box[]} */
  const points = [...pairs(), [...picture, ...heightmap]];
  held.matching = points.length > 1 ? rest : { ...rest, first: points[0] };
  if (points.length > 1) act("anchors", { points });
}

/** Move the board to the left, clear of the heightmap. */
function beginMatching() {
  const { size, heightmap } = state.scene;
  fit([0, 0, size[0] * 1.85, size[1]]);
  lookAtHeightmap(0, 0, 1);
  held.matching = { before: String(heightmap?.anchors), source: heightmap?.source ?? "" };
}

function endMatching() {
  if (held.matching) showAll();
  held.matching = null;
}

/** Unity writes a RAW file's south edge first. Three corners, mirrored, lay it the right way up. */
function flip() {
  const range = heights();
  if (!range) return undefined;
  const [width, height] = state.scene.size;
  const [across, down] = range.size;
  const points = [
    [0, 0, 0, down],
    [width, 0, across, down],
    [0, height, 0, 0],
  ];
  return act("anchors", { points });
}

function draw() {
  const [{ heightmap }, range, now] = [state.scene, heights(), matching()];
  if (!heightmap || !range) return {};
  const wash = drawGround(heightmap, range);
  if (!now) return { wash };
  const onPicture = [...pairs(), ...(now.picture ? [now.picture] : [])];
  const onCard = [
    ...pairs().map((pair) => pair.slice(2)),
    ...(now.heightmap ? [now.heightmap] : []),
  ];
  const src = address("image/heightmap", { stamp: heightmap.source });
  return {
    wash,
    counters: onPicture.map(([x, y], i) =>
      pinned([x, y], Infinity, "watcher", pill(String(i + 1))),
    ),
    float: heightmapCard(src, range.size, onCard, (at) => match({ heightmap: at })),
    board: { class: "matching" },
  };
}

/** @type {Tool} */
export const heightmapTool = {
  name: "Heightmap",
  key: "U",
  icon: "heightmap",
  hidesBalance: true,
  suits: (scene) => !scene.level,
  hint() {
    if (!state.scene.heightmap)
      return "Drop a heightmap on the page: a grey PNG, a TIFF or a RAW file";
    const now = matching();
    if (!now)
      return "Drag the two levels over the histogram · elevations that are not locked follow";
    if (now.picture) return "Now click the same spot on the heightmap";
    return now.heightmap
      ? "Now click the same spot on the picture"
      : "Click a spot on the picture, then on the heightmap · two pairs far apart will do";
  },
  options() {
    const { heightmap } = state.scene;
    const choose = () => chooseFile((file) => upload("heightmap", file));
    if (!heightmap) {
      const why = "With a heightmap, deriving finds elevations, ledges and sight over the terrain.";
      return [aside(why), button("Choose a heightmap…", choose, { icon: "heightmap" })];
    }
    const { anchors, nodata } = heightmap;
    const setNodata = (/** @type {string} */ text) => act("nodata", { value: numberIn(text) });
    const range = heights();
    return [
      range && histogram(range),
      row(
        "No ground",
        field("Value that means no ground", nodata ?? "", setNodata, { placeholder: "none" }),
      ),
      aside(
        anchors.length
          ? `Lined up by ${counted(anchors.length, "point")}.`
          : "Stretched over the picture.",
      ),
      matching()
        ? button("Done lining up", endMatching, { class: "button primary" })
        : button("Line up by matching points", beginMatching),
      anchors.length > 0 &&
        !matching() &&
        button("Stretch to fit", () => act("anchors", { points: [] })),
      anchors.length === 0 && !matching() && button("Flip top to bottom", flip),
      button("Replace the heightmap…", choose),
    ];
  },
  draw,
  leave: endMatching,
  takeFile: (file) => upload("heightmap", file),
  click: ({ at }) => match({ picture: at }),
  press(key) {
    const now = matching();
    if (!now || (key !== "Backspace" && key !== "Escape")) return false;
    const { picture, heightmap, first, ...rest } = now;
    if (picture || heightmap) held.matching = { ...rest, first };
    else if (key === "Escape") endMatching();
    else if (pairs().length === 1) held.matching = rest;
    else return false;
    return true;
  },
};
