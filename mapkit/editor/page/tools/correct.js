/** Telling the tracer what the picture shows. The pointer shows what a click would take. */
/** @import {Pointer, Tool, XY} from "../types.js" */

import { boxRing, cased, dots, pill, pinned, stroke } from "../board/marks.js";
import { distance } from "../board/pointing.js";
import { pixels } from "../board/viewport.js";
import { answerTo, ask } from "../questions.js";
import { own } from "../state.js";
import { act } from "../store.js";
import {
  aside,
  choice,
  highlighting,
  iconButton,
  row,
  sentence,
  setting,
  toggle,
} from "../ui/controls.js";
import { html } from "../ui/dom.js";

/** @typedef {{shows: string, alike: boolean, at: XY, high: XY | null}} Clue */

/** @type {Record<string, string>} */
const MEANINGS = {
  floor: "Ground that was left out of the level.",
  outside: "No part of the level: nobody stands there, and it stops sight.",
  pit: "Water or a drop: nobody stands there, and sight passes over it.",
  wall: "It stops walkers and sight. Click a line that was missed, in any colour.",
  window: "It stops walkers, but not sight.",
  ledge: "An edge between two elevations. Drag from it towards its high side.",
  nothing: "A kerb, a pattern or lettering.",
};
const KINDS = Object.keys(MEANINGS).map(
  (id) => /** @type {[string, string]} */ ([id, sentence(id)]),
);
/** Screen pixels. A shorter drag was meant as a click. */
const SHORTEST = 10;
/** Screen pixels. Within a square of this side, the pointer asks once, and a click takes that. */
const GRID = 3;

const chosen = own("correct", { shows: "pit", alike: true });

/** @param {XY} at */
function clickAt(at) {
  const side = pixels(GRID);
  return { ...chosen, spots: [at.map((n) => Math.round(n / side) * side)] };
}

/** @returns {{clues: Clue[], ledges: XY[][], ignored: XY[][]}} */
function reading() {
  return ask("reading").answer ?? { clues: [], ledges: [], ignored: [] };
}

/** The list that was clicked may be older than the map, and numbered otherwise. @param {string} key */
async function forget(key) {
  /** @type {Clue[]} */
  const clues = (await answerTo("reading"))?.clues ?? [];
  const index = clues.findIndex((clue) => JSON.stringify(clue) === key);
  return index >= 0 && act("forget_clue", { index });
}

/** @param {Clue} clue @param {number} index */
function clueRow(clue, index) {
  const [{ shows, alike, at }, key] = [clue, JSON.stringify(clue)];
  const title = `${index + 1}. ${sentence(shows)}`;
  return html(
    "li",
    { key, ...highlighting(() => [dots([at], "place held")]) },
    html("span", {}, title),
    html("small", {}, alike ? "" : "this one only"),
    iconButton("trash", `Forget correction ${index + 1}`, () => forget(key), { key: "forget" }),
  );
}

/** @param {Pointer} pointer */
function drawDrag({ start, at }) {
  const path = chosen.shows === "ledge" ? [start, at] : boxRing([...start, ...at]);
  return [
    cased([path], "sketch"),
    chosen.shows === "ledge" && pinned(at, 1e6, "clue", pill("high")),
  ];
}

/** @type {Tool} */
export const correctTool = {
  name: "Correct",
  key: "Shift+F",
  icon: "correct",
  suits: (scene) => !scene.hex && Boolean(scene.picture),
  hint: () =>
    chosen.shows === "ledge"
      ? "Drag from a line towards its high side"
      : "Point at a thing to see what a click would take, or drag a box round exactly what you mean",
  options() {
    const [{ clues }, choose] = [reading(), setting(chosen, "shows")];
    return [
      row("Ground", choice("Ground", KINDS.slice(0, 3), chosen.shows, choose)),
      html("div", {}, choice("Line", KINDS.slice(3), chosen.shows, choose)),
      aside(MEANINGS[chosen.shows]),
      toggle("All that looks alike", chosen.alike, setting(chosen, "alike")),
      clues.length > 0 && html("h3", {}, "Tracing obeys these"),
      clues.length > 0 && html("ul", { class: "list" }, ...clues.map(clueRow)),
    ];
  },
  draw() {
    const { clues, ledges, ignored } = reading();
    return {
      counters: [
        cased(ledges, "read-ledge"),
        cased(ignored, "read-nothing"),
        ...clues.map(({ shows, at }, n) => pinned(at, 1e6, "clue", pill(`${n + 1} ${shows}`))),
      ],
    };
  },
  cursor(pointer) {
    if (pointer.dragging) return drawDrag(pointer);
    const { answer, fresh } = ask("clue_reach", clickAt(pointer.at));
    const kind = fresh ? "would-take" : "would-take stale";
    return answer ? [stroke(answer.area, `${kind} area`), cased(answer.lines, kind)] : [];
  },
  grab: () => true,
  drop: ({ start, at }) =>
    act(
      "clue",
      distance(start, at) < pixels(SHORTEST) ? clickAt(start) : { ...chosen, spots: [start, at] },
    ),
  click: ({ start, again }) => !again && act("clue", clickAt(start)),
};
