/** Lining a heightmap up with the picture, and parting it into levels. */
/** @import {Box, Heightmap, Tool, XY} from "../types.js" */
/** @import {Heights} from "../sidebars/histogram.js" */

import { showAll } from "../board/draw.js";
import { show } from "../board/layers.js";
import { pill, pinned } from "../board/marks.js";
import { fit } from "../board/viewport.js";
import { address, asker } from "../server.js";
import { heightmapCard } from "../sidebars/heightmap_card.js";
import { histogram } from "../sidebars/histogram.js";
import { act, announce, state, upload } from "../store.js";
import { aside, button, chooseFile, counted, field, numberIn, row } from "../ui/controls.js";
import { byId, fill, svg } from "../ui/dom.js";
import { complain } from "../ui/toasts.js";

/** The red, green and blue of each level. */
const TINTS = [
  [0.16, 0.17, 0.24],
  [0.25, 0.68, 0.35],
  [1, 0.85, 0.12],
];
const channels = [svg("feFuncR"), svg("feFuncG"), svg("feFuncB")];

/** @type {Heights | null} */
let heights = null;
let shown = "";
/** The file that `heights` is of. @type {string | undefined} */
let source;
/**
 * While lining up: the map's anchors at the start, the first pair, which is too little to save,
 * and the halves of the next.
 * @type {{before: string, source: string, first?: Box, picture?: XY, heightmap?: XY} | null}
 */
let matching = null;
/** @type {ReturnType<typeof heightmapCard> | null} */
let card = null;

const ask = asker(
  "heights",
  (/** @type {Heights} */ answer) => {
    heights = answer;
    tint(levels(answer));
    match(matching);
  },
  complain,
);

/** @param {Heights} range @returns {XY} */
function levels({ low, high, levels: derived }) {
  return (
    state.scene.heightmap?.levels ?? derived ?? [low + (high - low) / 3, high - (high - low) / 3]
  );
}

/** The server's image has 256 greys, so a colour table shows any levels at once. @param {XY} at */
function tint(at) {
  if (!heights) return;
  const { low, high } = heights;
  const greys = Array.from({ length: 256 }, (_, grey) => low + ((grey + 0.5) / 256) * (high - low));
  channels.forEach((channel, index) => {
    const table = greys.map((height) => TINTS[at.filter((level) => height >= level).length][index]);
    channel.setAttribute("type", "discrete");
    channel.setAttribute("tableValues", table.join(" "));
  });
}

/** @param {Heightmap} heightmap */
function drawGround({ stamp }) {
  const [width, height] = state.scene.size;
  const table = svg("feComponentTransfer", {}, ...channels);
  const href = address("image/ground", { stamp });
  show(
    "wash",
    svg("filter", { id: "levels", "color-interpolation-filters": "sRGB" }, table),
    svg("image", { href, width, height, preserveAspectRatio: "none", class: "heights" }),
  );
}

/** The pairs are the map's own, so one that is undone or refused is gone. @returns {Box[]} */
function pairs() {
  const anchors = state.scene.heightmap?.anchors ?? [];
  if (matching && String(anchors) !== matching.before) return anchors;
  return matching?.first ? [matching.first] : [];
}

/** @param {typeof matching} next */
function match(next) {
  const wasMatching = Boolean(matching);
  matching = next?.source === state.scene.heightmap?.source ? next : null;
  if (matching?.picture && matching.heightmap) {
    const { picture, heightmap, ...rest } = matching;
    /** @type {Box[]} */
    const points = [...pairs(), [...picture, ...heightmap]];
    matching = points.length > 1 ? rest : { ...rest, first: points[0] };
    if (points.length > 1) act("anchors", { points });
  }
  const points = matching ? [...pairs(), ...(matching.picture ? [matching.picture] : [])] : [];
  show(
    "counters",
    ...points.map(([x, y], i) => pinned([x, y], Infinity, "watcher", pill(String(i + 1)))),
  );
  showCard();
  if (wasMatching && !matching) showAll();
  byId("board").classList.toggle("matching", Boolean(matching));
  announce("tool");
}

/** Move the board to the left, clear of the heightmap. */
function beginMatching() {
  const [width, height] = state.scene.size;
  fit([0, 0, width * 1.85, height]);
  match({ before: String(state.scene.heightmap?.anchors), source: source ?? "" });
}

/** Unity writes a RAW file's south edge first. Three corners, mirrored, lay it the right way up. */
function flip() {
  if (!heights) return undefined;
  const [width, height] = state.scene.size;
  const [across, down] = heights.size;
  const points = [
    [0, 0, 0, down],
    [width, 0, across, down],
    [0, height, 0, 0],
  ];
  return act("anchors", { points });
}

function showCard() {
  const old = card;
  const src = address("image/heightmap", { stamp: state.scene.heightmap?.source ?? "" });
  const clicked = (/** @type {XY} */ at) => matching && match({ ...matching, heightmap: at });
  if (!matching || !heights) card = null;
  else if (card?.src !== src) card = heightmapCard(src, heights.size, clicked);
  if (card !== old) fill(byId("float"), [card?.figure]);
  card?.mark([
    ...pairs().map((pair) => pair.slice(2)),
    ...(matching?.heightmap ? [matching.heightmap] : []),
  ]);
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
    if (!matching)
      return "Drag the two levels over the histogram · elevations that are not locked follow";
    if (matching.picture) return "Now click the same spot on the heightmap";
    return matching.heightmap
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
    return [
      heights &&
        histogram(heights, levels(heights), tint, ([low, high]) => act("levels", { low, high })),
      row(
        "No ground",
        field("Value that means no ground", nodata ?? "", setNodata, { placeholder: "none" }),
      ),
      aside(
        anchors.length
          ? `Lined up by ${counted(anchors.length, "point")}.`
          : "Stretched over the picture.",
      ),
      matching
        ? button("Done lining up", () => match(null), { class: "button primary" })
        : button("Line up by matching points", beginMatching),
      anchors.length > 0 &&
        !matching &&
        button("Stretch to fit", () => act("anchors", { points: [] })),
      anchors.length === 0 && !matching && button("Flip top to bottom", flip),
      button("Replace the heightmap…", choose),
    ];
  },
  refresh() {
    const { heightmap } = state.scene;
    if (heights) tint(levels(heights));
    if (source !== heightmap?.source) heights = null;
    source = heightmap?.source;
    if (matching) match(matching);
    // Until the map has levels, those that Derive would choose depend on its regions.
    const now = heightmap
      ? `${heightmap.stamp} ${heightmap.levels ? "" : state.scene.version}`
      : "";
    if (now === shown) return;
    shown = now;
    ask(heightmap && {});
    if (heightmap) drawGround(heightmap);
    else show("wash");
  },
  leave() {
    shown = "";
    match(null);
  },
  click({ at }) {
    if (matching) match({ ...matching, picture: at });
  },
  press(key) {
    if (!matching || (key !== "Backspace" && key !== "Escape")) return false;
    const { picture, heightmap, first, ...rest } = matching;
    if (picture || heightmap) match({ ...rest, first });
    else if (key === "Escape") match(null);
    else if (pairs().length === 1) match(rest);
    else return false;
    return true;
  },
};
