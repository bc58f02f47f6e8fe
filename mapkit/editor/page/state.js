/**
 * All that the page knows. Gestures and the server's answers change it, and the page is then drawn
 * from it again, so nothing has to announce a change.
 */
/** @import {Gesture} from "./gestures.js" */
/** @import {Press, Spot} from "./pointer.js" */
/** @import {Lost} from "./server.js" */
/** @import {Scene, Selection, Tool} from "./types.js" */
/** @import {Child} from "./ui/dom.js" */

export const state = {
  /** The open map, or "" on the start page. */
  file: new URLSearchParams(location.search).get("map") ?? "",
  /** The map as the server last gave it. */
  given: /** @type {Scene} */ ({}),
  /** The same, with the panels that are not in hand moved aside. */
  scene: /** @type {Scene} */ ({}),
  /** When it last changed, by `performance.now()`. */
  changedAt: 0,
  /** For each roster, a word that changes when its file does. @type {Record<string, string | null>} */
  rosters: {},
  /** The version of the scene that something in `output/` shows. */
  printed: "",
  /** The panel in hand. The main picture's id is "". */
  panel: "",
  selection: /** @type {Selection} */ ({ kind: "regions", ids: [], by: null }),
  tool: /** @type {Tool} */ ({}),
  /** The next edit of a symmetric board is not mirrored. */
  oneSide: false,
  /** A board point is on screen at `point * zoom + (x, y)`. */
  view: { x: 0, y: 0, zoom: 1 },

  /** The gesture under way, and then those that wait for it. @type {Gesture[]} */
  gestures: [],
  /** Resolves once the edits that were sent are answered. @type {Promise<unknown> | null} */
  saving: null,
  /** @type {Lost | null} */
  lost: null,

  /** Where the pointer last was on the board. @type {Spot | null} */
  hover: null,
  /** The press that is down now. @type {Press | null} */
  press: null,
  /** The press that the tool is working on. @type {Press | null} */
  drag: null,
  /** Space is held. */
  panning: false,
  /** The focus was last moved by Tab, and not by the pointer or a shortcut. */
  tabbing: false,
  /** What a sidebar points out on the board. @type {Child[]} */
  highlight: [],

  /** What each tool and sidebar keeps for itself. @type {Record<string, object>} */
  parts: {},
};

/**
 * A module's own part of the state. Change its keys freely.
 * @template {object} Part
 * @param {string} name @param {Part} initial @returns {Part}
 */
export function own(name, initial) {
  if (name in state.parts) throw new Error(`two modules own "${name}"`);
  state.parts[name] = initial;
  return initial;
}
