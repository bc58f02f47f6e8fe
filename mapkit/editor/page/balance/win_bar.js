/** Two teams' shares of the wins, as one bar, with the interval across the place where they meet. */

import { sentence } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { STYLES, teamName } from "./parts.js";
import { percent, teamColour, teamTitle } from "./view.js";

/** @typedef {{rate: number, interval: [number, number]}} Rate */

/**
 * @param {string} style @param {string[]} teams @param {Record<string, Rate>} rates
 * @param {number} [before] The first team's rate, marked for comparison.
 */
export function winBar(style, teams, rates, before) {
  const [first, second] = teams.map((team) => rates[team]);
  const [low, high] = first.interval;
  const was = before === undefined ? "" : `. It was ${percent(before)}`;
  const words = `Wins for ${teamTitle(teams[0])}: ${percent(first.rate)} (95% interval: ${percent(low)} to ${percent(high)})${was}`;
  const track = html(
    "div",
    { role: "img", "aria-label": words, title: words },
    ...teams.map((team) =>
      html("i", { "--colour": teamColour(team), "--share": rates[team].rate }),
    ),
    html("u", { "--from": low, "--to": high }),
    before !== undefined && html("s", { "--from": before }),
  );
  return html(
    "div",
    { class: "win-bar", "data-bar": style },
    html("span", { title: STYLES[style] }, sentence(style)),
    html("b", {}, percent(first.rate)),
    track,
    html("b", {}, percentOfRival(second.rate)),
  );
}

/** A half is rounded down, where the first team's is rounded up, so that the two never make 101%. @param {number} rate */
function percentOfRival(rate) {
  return percent(Math.max(0, rate - 1e-6));
}

/**
 * Who is at each end of some bars, and what the mark above them means.
 * @param {string[]} teams @param {boolean} hasBefore
 */
export function winHeading(teams, hasBefore) {
  const [first, second] = teams.map(teamName);
  return html(
    "div",
    { class: "ends" },
    first,
    hasBefore && html("small", { class: "before" }, "before"),
    second,
  );
}
