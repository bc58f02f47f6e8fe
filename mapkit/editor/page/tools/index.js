/** Every tool, in the order of a designer's work. */
/** @import {Tool} from "../types.js" */

import { borderTool } from "./border.js";
import { deriveTool } from "./derive.js";
import { elevationTool } from "./elevation.js";
import { frameTool } from "./frame.js";
import { heightmapTool } from "./heightmap.js";
import { holeTool } from "./hole.js";
import { insetTool } from "./inset.js";
import { knifeTool } from "./knife.js";
import { linkTool } from "./link.js";
import { marksTool } from "./marks.js";
import { mergeTool } from "./merge.js";
import { outlineTool } from "./outline.js";
import { penTool } from "./pen.js";
import { pitTool } from "./pit.js";
import { playTool } from "./play.js";
import { printTool } from "./print.js";
import { selectTool } from "./select.js";
import { sightTool } from "./sight.js";
import { spireTool } from "./spire.js";
import { traceTool } from "./trace.js";
import { wallTool } from "./wall.js";
import { zonesTool } from "./zones.js";

/** @type {[string, Tool[]][]} */
export const GROUPS = [
  ["", [selectTool]],
  ["Source", [frameTool, heightmapTool]],
  ["Trace", [outlineTool, traceTool, knifeTool, penTool, holeTool, mergeTool]],
  [
    "Paint",
    [
      spireTool,
      elevationTool,
      borderTool,
      zonesTool,
      marksTool,
      wallTool,
      pitTool,
      linkTool,
      insetTool,
    ],
  ],
  ["Try", [sightTool, playTool]],
  ["Finish", [deriveTool, printTool]],
];

export const TOOLS = GROUPS.flatMap(([, tools]) => tools);
