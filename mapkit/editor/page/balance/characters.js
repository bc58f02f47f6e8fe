/** What each character does in a playtest, and what stands out. */
/** @import {Playtest} from "./playtest.js" */

import { aside, sentence } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { teamTitle, view } from "./view.js";

const DEEDS = ["damage", "healing", "kills", "falls"];

/** @param {Playtest} found */
export function characterReport({ styles, remarks }) {
  const { characters } = styles[view.style] ?? Object.values(styles)[0];
  const rows = Object.entries(characters).flatMap(([team, members]) => [
    html(
      "tr",
      {},
      html("td", {}, teamTitle(team)),
      ...DEEDS.map((deed) => html("th", {}, sentence(deed))),
    ),
    ...Object.values(members).map((one) =>
      html(
        "tr",
        { title: describeUses(one.uses) },
        html("th", {}, one.name),
        ...DEEDS.map((deed) => html("td", {}, one[deed].toFixed(1))),
      ),
    ),
  ]);
  const summary = html("summary", {}, `Characters, in a game of ${view.style} play`);
  return [
    ...remarks.map((remark) => aside(remark)),
    html("details", { key: "characters" }, summary, html("table", {}, ...rows)),
  ];
}

/** @param {Record<string, number>} uses */
function describeUses(uses) {
  return Object.entries(uses)
    .map(([name, times]) => `${name}: ${times.toFixed(1)} uses`)
    .join("\n");
}
