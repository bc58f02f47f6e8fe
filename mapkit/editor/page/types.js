/** What the server sends, and what a tool is. Coordinates are picture pixels. */
/** @import {Attributes, Child} from "./ui/dom.js" */

/** @typedef {[number, number]} XY */
/** @typedef {[number, number, number, number]} Box */
/** @typedef {{mirror: Box | null, turn: XY | null}} Symmetry */
/** @typedef {"open" | "climb" | "blocked"} Crossing */
/** @typedef {{id: string, lines: XY[][], bounds: Box, area: number, solid: boolean}} Shape */

/**
 * @typedef {object} RegionKeys
 * @property {string | null} name
 * @property {XY} spot The centre of the largest disc in it.
 * @property {number} room That disc's radius.
 * @property {XY | null} label
 * @property {number} elevation
 * @property {number[]} zones
 * @property {boolean} visionLoss
 * @property {string | null} spawn
 * @property {boolean} objective
 * @property {string[]} tags
 * @property {string[]} locked
 * @property {string[]} over
 * @property {XY | null} inset
 * @property {string | null} panel
 */
/** @typedef {Shape & RegionKeys} Region */
/** @typedef {{id: string, name: string, title: string, symbol: string, text: string, colour: string, healing: number}} Mark */
/** @typedef {Shape & {top: number | null, traced: boolean, window: boolean}} Wall */
/** @typedef {{id: string, between: [string, string], crossing: Crossing, under?: XY[] | null, places: (XY | null)[]}} Link */
/** @typedef {Omit<Link, "id" | "places"> & {lines: XY[][], opaque: boolean, apart: boolean, locked: boolean}} Border */
/** @typedef {{stamp: string, source: string, levels: XY | null, anchors: Box[], nodata: number | null}} Heightmap */

/**
 * @typedef {object} Stage
 * @property {string | null} name
 * @property {string} title
 * @property {string[]} route
 * @property {number} turns
 * @property {Record<string, string[]>} spawns Every team's, whether it moves them or not.
 * @property {[string, string][]} opens
 */

/**
 * A storey or a view. The main picture's id is null. `x` is how far aside it is drawn.
 * @typedef {{id: string | null, title: string, storey: number | null, at: XY | null, walled: boolean, x: number}} PanelKeys
 * @typedef {PanelKeys & Pick<Scene, "size" | "picture" | "turn" | "heightmap" | "camera" | "cameraBox">} Panel
 */

/**
 * @typedef {object} Scene
 * @property {string} version
 * @property {string} title
 * @property {Panel[]} panels None, if the board has one picture.
 * @property {string | null} [panel] The one in hand.
 * @property {XY} size
 * @property {string | null} picture A word that changes when the picture does.
 * @property {number} turn Degrees clockwise from the picture as it was brought in.
 * @property {Heightmap | null} heightmap
 * @property {{name: string, up: string, unit: number, headroom: number, step: number, slope: number, without: string[], see_through: string[]} | null} level
 * @property {string | null} camera Text that changes when the camera does.
 * @property {string | null} cameraBox The same, for a wire box that gives no camera yet.
 * @property {"edge" | "line" | null} hex
 * @property {Symmetry | null} symmetry
 * @property {string} theme
 * @property {boolean} isPage The map gives its own size.
 * @property {Record<string, string>} settings
 * @property {Record<string, string>} zoneNames
 * @property {[number, string, string][]} zones Each number, its colour and its ink.
 * @property {[string, string][]} teams Each id and its colour.
 * @property {{id: string, name: string, title: string, ink: string}[]} teamLooks
 * @property {Mark[]} marks
 * @property {string | null} roster The name of the map's own.
 * @property {string[]} lethalPits
 * @property {[string, string][]} symbols Each built-in one's name and path.
 * @property {[string, string][]} houseRules Each heading and its text.
 * @property {{attacker: string, stages: Stage[]} | null} mode
 * @property {Record<string, Region>} regions
 * @property {Record<string, Border>} borders
 * @property {Record<string, Link>} links
 * @property {Record<string, Wall>} walls
 * @property {Record<string, Shape>} pits
 * @property {Record<string, Shape>} spires
 * @property {number} steps How many can be undone.
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {string | null} problem Why the file on disk cannot be read.
 * @property {boolean} gone That is because it is no longer there.
 */

/** `by` is the tool that was in hand when it was made. @typedef {{kind: "regions" | "walls" | "pits" | "links", ids: string[], by: Tool | null}} Selection */

/**
 * @typedef {object} Pointer
 * @property {XY} at
 * @property {XY} start Where the press began.
 * @property {XY[]} path From `start` to `at`.
 * @property {boolean} shift
 * @property {boolean} alt
 * @property {boolean} dragging
 * @property {boolean} again The second click of a double one.
 */

/**
 * What a tool lays on the board.
 * @typedef {object} Overlay
 * @property {Child[]} [wash] Under the borders and labels.
 * @property {Child[]} [counters] Over them.
 * @property {Child[]} [pointer] Over everything.
 * @property {Child} [float] HTML, over the board.
 * @property {Attributes} [board] For the board's element.
 * @property {Record<string, Attributes>} [layers] For the layers of `board/draw.js`, by name.
 */

/**
 * A tool is held until another is taken, unless it has `run`, which makes it a one-off command.
 *
 * `hint`, `options`, `draw` and `cursor` describe the state, and change nothing. The rest are
 * gestures: they change the state or call `act`, and the next one waits for a promise that they give.
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} [key] A capital letter, or "Shift+" and one.
 * @property {string} icon
 * @property {(scene: Scene) => boolean} [suits]
 * @property {boolean} [spansPanels] It goes on with what it was doing when another panel is taken.
 * @property {boolean} [hidesBalance] No picture of the balance lies on the board while it is held.
 * @property {() => boolean} [isDrawing] A path is begun, so a click on another panel goes on with it.
 * @property {() => string} hint Keys are written in [brackets].
 * @property {() => Child[]} [options]
 * @property {() => Overlay} [draw]
 * @property {(pointer: Pointer) => Child[]} [cursor] What follows the pointer, or a drag.
 * @property {() => unknown} [run]
 * @property {() => unknown} [enter]
 * @property {() => unknown} [leave]
 * @property {(pointer: Pointer) => boolean | Promise<boolean>} [grab] True if a drag from here is the tool's, not a pan.
 * @property {(pointer: Pointer) => boolean} [mayGrab] False if it is sure to be a pan. It changes nothing.
 * @property {(pointer: Pointer) => unknown} [drop] The end of a drag that the tool grabbed.
 * @property {(pointer: Pointer) => unknown} [click]
 * @property {(pointer: Pointer) => unknown} [doubleClick]
 * @property {(key: string) => unknown} [press] False if the tool has no use for the key. Ctrl+Z
 *   comes as "Backspace", and Ctrl+Y as "Redo".
 * @property {(file: File) => unknown} [takeFile] False if the tool has no use for a dropped file.
 */

/**
 * A stage of the designer's work, as the toolbar shows it.
 * @typedef {object} Step
 * @property {string} name
 * @property {string} goal What is left to do, until it is done.
 * @property {(scene: Scene) => boolean} isDone
 * @property {Tool[]} tools
 */

export {};
