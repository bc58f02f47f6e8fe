/** Lining a heightmap up with the picture, and parting it into levels. */
/** @import {Box, Heightmap, Tool, XY} from "../types.js" */
/** @import {Heights} from "../panels/histogram.js" */

import { show } from "../board/layers.js";
import { pill, pinned } from "../board/marks.js";
import { fit } from "../board/viewport.js";
import { histogram } from "../panels/histogram.js";
import { address, asker } from "../server.js";
import { act, announce, state, upload } from "../store.js";
import { aside, button, chooseFile, counted, field, numberIn, row } from "../ui/controls.js";
import { byId, fill, html, svg } from "../ui/dom.js";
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
/** The pairs so far while lining up, and the halves of the next. @type {{pairs: Box[], picture?: XY, heightmap?: XY} | null} */
let matching = null;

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
function levels({ low, high }) {
  return state.scene.heightmap?.levels ?? [low + (high - low) / 3, high - (high - low) / 3];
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

/** @param {typeof matching} next */
function match(next) {
  matching = next;
  if (next?.picture && next.heightmap) {
    matching = { pairs: [...next.pairs, [...next.picture, ...next.heightmap]] };
    if (matching.pairs.length > 1) act("anchors", { points: matching.pairs });
  }
  const points = matching
    ? [...matching.pairs, ...(matching.picture ? [matching.picture] : [])]
    : [];
  show(
    "counters",
    ...points.map(([x, y], i) => pinned([x, y], Infinity, "watcher", pill(String(i + 1)))),
  );
  fill(byId("float"), [matching && heights && card(matching, heights.size)]);
  byId("board").classList.toggle("matching", Boolean(matching));
  announce("tool");
}

/** Move the board to the left, clear of the heightmap. */
function beginMatching() {
  const [width, height] = state.scene.size;
  fit([0, 0, width * 1.85, height]);
  match({ pairs: [] });
}

/** The heightmap as it is stored, to click on. @param {NonNullable<typeof matching>} now @param {XY} size */
function card(now, [width, height]) {
  const onclick = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { x, y, width: across, height: down } = image.getBoundingClientRect();
    match({
      ...now,
      heightmap: [((clientX - x) / across) * width, ((clientY - y) / down) * height],
    });
  };
  const src = address("image/heightmap", { stamp: String(state.scene.heightmap?.nodata) });
  const image = html("img", { src, alt: "The heightmap", draggable: "false", onclick });
  const points = [
    ...now.pairs.map((pair) => pair.slice(2)),
    ...(now.heightmap ? [now.heightmap] : []),
  ];
  const marks = points.map(([x, y], i) =>
    html("b", { "--x": x / width, "--y": y / height }, i + 1),
  );
  return html("figure", { "--shape": width / height }, image, ...marks);
}

/** @type {Tool} */
export const heightmapTool = {
  name: "Heightmap",
  key: "U",
  icon: "heightmap",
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
      button("Replace the heightmap…", choose),
    ];
  },
  refresh() {
    const { heightmap } = state.scene;
    if (heights) tint(levels(heights));
    if ((heightmap?.stamp ?? "") === shown) return;
    shown = heightmap?.stamp ?? "";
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
};
