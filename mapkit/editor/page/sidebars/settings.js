/** The board's own settings, shown while nothing is selected. */

import { state } from "../state.js";
import { act } from "../store.js";
import { suits, take } from "../toolbox.js";
import { cameraTool } from "../tools/camera.js";
import { aside, button, choice, counted, heading, row } from "../ui/controls.js";
import { field } from "../ui/fields.js";
import { zoneBudget } from "./fewer_zones.js";

/** @type {[string, string][]} */
export const VIEWS = [
  ["geometry", "Overhead view"],
  ["zones", "Perspective still"],
];

/** @type {Record<string, string>} */
export const VIEW_MEANINGS = {
  geometry: "Sight is worked out from heights, and from the walls that you draw.",
  zones: "Fit a box to one building, and sight is worked out. Or say who sees whom yourself.",
};

/** @type {[string, string][]} */
const STILL_SOURCES = [
  ["geometry", "Sight by camera"],
  ["zones", "Sight by hand"],
];

export function sightSource({ offersCamera = true } = {}) {
  const { sightFrom } = state.scene.settings;
  const choose = (/** @type {string} */ value) => act("settings", { sight_from: value });
  if (state.scene.camera) return [choice("Sight comes from", STILL_SOURCES, sightFrom, choose)];
  return [
    choice("The picture is", VIEWS, sightFrom, choose),
    aside(VIEW_MEANINGS[sightFrom]),
    offersCamera &&
      sightFrom === "zones" &&
      suits(cameraTool) &&
      button("Fit the camera", () => take(cameraTool), { icon: "camera" }),
  ];
}

export function boardSettings() {
  const { settings, regions, zones, spires, hex, title } = state.scene;
  const counts = hex
    ? [counted(Object.keys(regions).length, "hex"), counted(Object.keys(spires).length, "Spire")]
    : [counted(Object.keys(regions).length, "region"), counted(zones.length, "zone")];
  return [
    heading("Board", aside(counts.join(" · "))),
    row(
      "Title",
      field("Title", settings.name, (name) => act("settings", { name }), { placeholder: title }),
    ),
    row(
      "Credit",
      field("Credit", settings.credit, (credit) => act("settings", { credit }), {
        placeholder: "Printed on the sheet",
      }),
    ),
    ...(hex ? [] : sightSource()),
    ...(hex || !zones.length ? [] : zoneBudget()),
  ];
}
