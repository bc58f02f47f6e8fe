/** Every tool, in the order of a designer's work. */
/** @import {Step} from "../types.js" */

import { balanceTool } from "./balance.js";
import { borderTool } from "./border.js";
import { boxTool } from "./box.js";
import { cameraTool } from "./camera.js";
import { charactersTool } from "./characters.js";
import { correctTool } from "./correct.js";
import { coverTool } from "./cover.js";
import { deriveTool } from "./derive.js";
import { elevationTool } from "./elevation.js";
import { frameTool } from "./frame.js";
import { heightmapTool } from "./heightmap.js";
import { holeTool } from "./hole.js";
import { insetTool } from "./inset.js";
import { knifeTool } from "./knife.js";
import { levelTool } from "./level.js";
import { linkTool } from "./link.js";
import { marksTool } from "./marks.js";
import { matchTool } from "./match.js";
import { mergeTool } from "./merge.js";
import { moveTool } from "./move.js";
import { outlineTool } from "./outline.js";
import { paintTool } from "./paint.js";
import { panelsTool } from "./panels.js";
import { penTool } from "./pen.js";
import { pitTool } from "./pit.js";
import { placesTool } from "./places.js";
import { playTool } from "./play.js";
import { isPrinted, printTool } from "./print.js";
import { rampTool } from "./ramp.js";
import { selectTool } from "./select.js";
import { sightTool } from "./sight.js";
import { spireTool } from "./spire.js";
import { stagesTool } from "./stages.js";
import { symmetryTool } from "./symmetry.js";
import { traceTool } from "./trace.js";
import { underpassTool } from "./underpass.js";
import { wallTool } from "./wall.js";
import { zonesTool } from "./zones.js";

/** A tool joins a step by being listed in it. @type {Step[]} */
export const STEPS = [
  {
    name: "Picture",
    goal: "Choose the screenshot, and fit a still’s camera.",
    isDone: ({ picture, regions, camera, settings }) =>
      Boolean(picture && (camera || settings.sightFrom !== "zones")) ||
      Object.keys(regions).length > 0,
    tools: [frameTool, cameraTool, heightmapTool, levelTool, matchTool, panelsTool],
  },
  {
    name: "Regions",
    goal: "Divide the level into places to stand.",
    isDone: ({ regions }) => Object.keys(regions).length > 1,
    tools: [
      boxTool,
      moveTool,
      symmetryTool,
      placesTool,
      traceTool,
      correctTool,
      outlineTool,
      knifeTool,
      penTool,
      holeTool,
      mergeTool,
    ],
  },
  {
    name: "Terrain",
    goal: "Say what is high, and what is in the way.",
    isDone: ({ regions, borders, walls, spires }) =>
      Object.values(regions).some(({ elevation }) => elevation > 0) ||
      Object.values(borders).some(({ crossing }) => crossing !== "open") ||
      Object.keys({ ...walls, ...spires }).length > 0,
    tools: [
      spireTool,
      elevationTool,
      rampTool,
      coverTool,
      wallTool,
      borderTool,
      pitTool,
      underpassTool,
      linkTool,
    ],
  },
  {
    name: "Sight",
    goal: "Give every region a sightline zone.",
    isDone: ({ regions, zones, hex }) =>
      Boolean(hex) ||
      (zones.length > 0 && Object.values(regions).every((r) => r.zones.length || r.visionLoss)),
    tools: [deriveTool, sightTool, zonesTool],
  },
  {
    name: "Game",
    goal: "Give two teams a spawn, and try the board.",
    isDone: ({ regions }) =>
      new Set(Object.values(regions).flatMap(({ spawn }) => spawn ?? [])).size > 1,
    tools: [marksTool, stagesTool, charactersTool, playTool, balanceTool],
  },
  {
    name: "Print",
    goal: "Make a PDF of the board as it is now.",
    isDone: isPrinted,
    tools: [paintTool, insetTool, printTool],
  },
];

export const TOOLS = [selectTool, ...STEPS.flatMap(({ tools }) => tools)];
