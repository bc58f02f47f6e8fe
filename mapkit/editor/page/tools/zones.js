/** @import {Tool} from "../types.js" */

import { washes } from "../board/light.js";
import { zoneBudget } from "../sidebars/fewer_zones.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, button, row, setting } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { brushing } from "./brush.js";

const brush = own("zones", { number: 1 });
const choose = setting(brush, "number");

/** Such as "zone 4 (South)". @param {number} zone */
export function zoneTitle(zone) {
  const name = state.scene.zoneNames[zone];
  return name ? `zone ${zone} (${name})` : `zone ${zone}`;
}

/** @param {number} zone @param {() => unknown} onclick @param {import("../ui/dom.js").Attributes} more */
export function zoneChip(zone, onclick, more) {
  const [, colour, ink] = state.scene.zones.find(([known]) => known === zone) ?? [];
  const looks = { class: "chip", title: zoneTitle(zone), "--colour": colour, "--ink": ink };
  return button(String(zone), onclick, { ...looks, ...more });
}

function drawMembers() {
  const regions = Object.values(state.scene.regions);
  const members = regions.filter(({ zones }) => zones.includes(brush.number)).map(({ id }) => id);
  const others = regions.map(({ id }) => id).filter((id) => !members.includes(id));
  return { wash: [...washes(others, "shade"), ...washes(members, "lit")] };
}

/** @param {number} zone */
function nameRows(zone) {
  const rename = (/** @type {string} */ name) => act("zone_name", { number: zone, name });
  const name = state.scene.zoneNames[zone] ?? "";
  return [
    row("Name", field(`Name of zone ${zone}`, name, rename, { placeholder: "such as South" })),
    aside("The name prints in the players’ reference, and follows the zone if it is renumbered."),
  ];
}

/** @type {Tool} */
export const zonesTool = {
  name: "Zones",
  key: "Z",
  icon: "zones",
  suits: (scene) => !scene.hex,
  hint: () =>
    `Click or drag across regions to put them in ${zoneTitle(brush.number)}, or to take them out`,
  draw: drawMembers,
  options() {
    const { number } = brush;
    const used = state.scene.zones.map(([zone]) => zone);
    const chips = [...new Set([...used, number])].map((zone) =>
      zoneChip(zone, () => choose(zone), {
        "aria-pressed": zone === number,
        "aria-label": `Zone ${zone}`,
      }),
    );
    return [
      html("div", { class: "chips" }, ...chips),
      button("New zone", () => choose(Math.max(0, ...used) + 1), { icon: "plus" }),
      aside("Regions that share a zone see each other."),
      ...(used.includes(number) ? nameRows(number) : []),
      ...(used.length ? zoneBudget() : []),
    ];
  },
  ...brushing((ids, first) =>
    act("zone", { ids, number: brush.number, present: !first.zones.includes(brush.number) }),
  ),
};
