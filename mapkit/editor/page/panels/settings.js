/** The board's own settings, shown while nothing is selected. */

import { act, state } from "../store.js";
import { aside, choice, counted, field, heading, row } from "../ui/controls.js";

/** @type {[string, string][]} */
export const VIEWS = [
  ["geometry", "Overhead view"],
  ["zones", "Perspective still"],
];

/** @type {Record<string, string>} */
export const VIEW_MEANINGS = {
  geometry: "Sight is worked out from heights and walls.",
  zones: "Geometry can’t be trusted, so you say who sees whom.",
};

export function sightSource() {
  const { sightFrom } = state.scene.settings;
  return [
    choice("The picture is", VIEWS, sightFrom, (value) => act("settings", { sight_from: value })),
    aside(VIEW_MEANINGS[sightFrom]),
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
  ];
}
