/** The Playtest tab: bots play in the background, and start again after each edit. */
/** @import {Picture, Tab} from "./view.js" */
/** @import {Reply} from "../questions.js" */
/** @import {Rate} from "./win_bar.js" */

import { own, state } from "../state.js";
import { aside, button, choice, row, sentence, setting } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { baselines, firstTeamsRate, remember } from "./changes.js";
import { characterReport } from "./characters.js";
import {
  failure,
  gamesRow,
  landmarks,
  progressBar,
  rosterRow,
  styleRow,
  trouble,
  verdictLine,
} from "./parts.js";
import { shade } from "./picture.js";
import {
  askBalance,
  entryOf,
  percent,
  regionTitle,
  rosterInPlay,
  teamTitle,
  view,
} from "./view.js";
import { winBar, winHeading } from "./win_bar.js";

/** @typedef {"stood" | "kills" | "falls"} Count */
/**
 * @typedef {object} Style
 * @property {number} games
 * @property {Record<string, number>} wins
 * @property {string} winners
 * @property {Record<string, Record<string, Record<string, any>>>} characters By team and id.
 * @property {Record<string, Rate>} rates
 * @property {{name: string, win_rate: Rate | null}[]} stages
 * @property {Record<string, Record<Count, Record<string, number>>>} regions Those that were used.
 */
/**
 * @typedef {object} Playtest
 * @property {number} games
 * @property {boolean} more
 * @property {string[]} remarks Who or what decides games, and what is hardly used.
 * @property {string[]} teams
 * @property {{kind: string, words: string}} verdict
 * @property {{team: string, goal: string}[]} cutOff
 * @property {Record<string, Style>} styles
 * @property {string[]} changes In words, against each of the `baselines`.
 */

/** @type {[string, string][]} */
export const HEAT_MAPS = [
  ["stood", "Stood"],
  ["kills", "Kills from"],
  ["falls", "Falls"],
];
/** @type {Record<string, string>} */
const COUNTED = { stood: "time spent", kills: "killing shots", falls: "falls" };
const HEAT = ["#fff3c4", "#fdcf6e", "#f7943e", "#dd4f2a", "#96162b"];
const UNUSED = "#14151b";

const held = own("playtest", {
  started: false,
  stopped: false,
  team: "",
  /** Drawn again only as the games double, so that the board is left in peace. @type {{subject: string, found: Playtest} | null} */
  heat: null,
});

/** @returns {Reply<Playtest>} */
function playtest() {
  const body = { games: view.games, roster: view.roster, earlier: baselines() };
  const wanted = held.started && !held.stopped && (view.open || view.docked);
  const subject = heatSubject();
  /** @param {Playtest} found */
  function hear(found) {
    if (subject !== heatSubject()) return;
    const games = held.heat?.subject === subject ? held.heat.found.games : 0;
    if (!found.more || found.games < games || found.games >= 2 * games)
      held.heat = { subject, found };
    if (!found.more) remember(found);
  }
  return askBalance("playtest", body, { wanted, pause: 400, hear });
}

function heatSubject() {
  return JSON.stringify([state.scene.version, rosterInPlay()]);
}

export function isHeatMap() {
  return HEAT_MAPS.some(([map]) => map === view.map);
}

export function startPlaytest() {
  held.started = true;
}

function progress() {
  const games = (playtest().fresh && playtest().answer?.games) || 0;
  const [done, all] = [games, view.games].map((count) => count.toLocaleString("en"));
  const words = playtest().done
    ? `${all} games in each style`
    : `${held.stopped ? "Stopped at " : ""}${done} of ${all} games`;
  const flip = () => Object.assign(held, { stopped: !held.stopped });
  const title = held.stopped
    ? "Play on, and again after each edit"
    : "Play no more, even after an edit";
  return html(
    "div",
    { class: "running", "data-games": games },
    progressBar(games / view.games, words),
    (held.stopped || !playtest().done) &&
      button(held.stopped ? "Resume" : "Stop", flip, {
        class: "small",
        "data-name": "Stop or resume",
        title,
      }),
  );
}

/** Judged only at the end: asked after every game, luck alone would sooner or later say yes. @param {Playtest} found @param {boolean} brief */
function conclusions({ verdict, changes }, brief) {
  if (!playtest().done) {
    const waits = playtest().fresh
      ? "The verdict comes with the last game."
      : "These bars are from before your last change.";
    return [html("p", { class: "reading aside" }, waits)];
  }
  const moves = changes.map((change, n) =>
    html(
      "p",
      { class: n ? "aside" : "reading moved" },
      html("b", {}, n ? "All your edits: " : "The last edits: "),
      change,
    ),
  );
  const said = verdictLine(verdict);
  return brief ? [moves[0] ?? said] : [said, ...moves];
}

/** @param {boolean} [brief] As it shows beside another tool. */
export function playtestReport(brief = false) {
  const found = playtest().answer;
  if (!held.started)
    return [
      button("Start a playtest", () => Object.assign(held, { started: true }), { class: "small" }),
    ];
  if (playtest().trouble && playtest().fresh) return failure(playtest());
  if (!found) return [progress()];
  const [before] = playtest().fresh ? baselines() : [];
  const bars = Object.entries(found.styles).map(([name, { rates }]) =>
    winBar(name, found.teams, rates, before && firstTeamsRate(before[name])),
  );
  const cutOff = (playtest().fresh ? found.cutOff : [])
    .slice(0, brief ? 1 : 3)
    .map(({ team, goal }) => trouble(`${teamTitle(team)} cannot walk to ${regionTitle(goal)}`));
  return [
    html(
      "div",
      { class: playtest().fresh ? "wins" : "wins stale" },
      winHeading(found.teams, Boolean(before)),
      ...bars,
    ),
    !(brief && playtest().done) && progress(),
    ...(brief && playtest().busy ? [] : conclusions(found, brief)),
    ...cutOff,
  ];
}

/** How often the attacker wins each stage, of the games that reach it. @param {Playtest} found */
function stageTable(found) {
  const styles = Object.entries(found.styles);
  const rows = styles[0][1].stages.map(({ name }, n) => {
    const rates = styles.map(([, { stages }]) => stages[n].win_rate);
    return html(
      "tr",
      {},
      html("th", {}, name),
      ...rates.map((won) => html("td", {}, won ? percent(won.rate) : "–")),
    );
  });
  const top = html(
    "tr",
    {},
    html("td", {}, "Won, once reached"),
    ...styles.map(([name]) => html("th", {}, sentence(name))),
  );
  return (
    rows.length > 0 && html("table", { class: playtest().fresh ? null : "stale" }, top, ...rows)
  );
}

/** The team whose counts are shown, or "" for both. @param {Playtest} found */
function chosenTeam({ teams }) {
  return teams.includes(held.team) ? held.team : "";
}

/** @param {Playtest} found */
function heatChoices(found) {
  const teams = ["", ...found.teams].map(
    (team) => /** @type {[string, string]} */ ([team, team ? teamTitle(team) : "Both"]),
  );
  return [
    html("h3", {}, "Heat map"),
    choice("Show", HEAT_MAPS, view.map, setting(view, "map")),
    row("Team", choice("Team", teams, chosenTeam(found), setting(held, "team"))),
    styleRow(),
  ];
}

/** @param {Playtest} found @returns {Picture} */
function heatPicture(found) {
  const kind = /** @type {Count} */ (view.map);
  const teams = chosenTeam(found) ? [held.team] : found.teams;
  const { regions } = found.styles[view.style];
  const countIn = (/** @type {string} */ id) =>
    teams.reduce((sum, team) => sum + (entryOf(regions, id)?.[kind][team] ?? 0), 0);
  const ids = Object.keys(state.scene.regions);
  const [total, most] = [
    ids.reduce((sum, id) => sum + countIn(id), 0) || 1,
    Math.max(1, ...ids.map(countIn)),
  ];
  // By the root, or the objective would leave every other place the palest colour.
  const colourOf = (/** @type {string} */ id) =>
    countIn(id) ? shade(HEAT, Math.sqrt(countIn(id) / most)) : UNUSED;
  const busy = ids.filter((id) => countIn(id) / total >= 0.005);
  /** @type {Picture["key"]} */
  const scale = HEAT.map((colour, n) => [
    colour,
    n < HEAT.length - 1 ? "" : `up to ${percent(most / total)}`,
  ]);
  return {
    title: `Share of ${COUNTED[kind]}`,
    key: [[UNUSED, "none"], ...scale],
    colours: Object.fromEntries(ids.map((id) => [id, colourOf(id)])),
    figures: Object.fromEntries(busy.map((id) => [id, percent(countIn(id) / total)])),
    over: landmarks(),
    describe: (id) => `${((100 * countIn(id)) / total).toFixed(1)}% of the ${COUNTED[kind]}`,
  };
}

/** @type {Tab} */
export const playtestTab = {
  name: "Playtest",
  hint: () =>
    "The white bracket narrows as games come in. Bots are not players: try what they find at the table",
  enter() {
    startPlaytest();
    if (!isHeatMap()) view.map = "stood";
  },
  isBusy: () => playtest().busy,
  content() {
    const found = playtest().answer;
    return [
      ...playtestReport(),
      found && stageTable(found),
      ...(found ? characterReport(found) : []),
      gamesRow(),
      rosterRow(),
      ...(found ? heatChoices(found) : []),
      found &&
        !found.more &&
        !found.changes.length &&
        aside("Now edit the map: the bots play again, and say whether the balance moved."),
    ];
  },
  // A heat map of an earlier map stays only while the next is on its way.
  drawnFrom: () => [
    held.heat,
    playtest().trouble,
    held.team,
    view.style,
    view.roster,
    held.stopped,
  ],
  picture() {
    const { heat } = held;
    const isLeftOver = held.stopped && heat?.subject !== heatSubject();
    return heat && !isLeftOver && !playtest().trouble ? heatPicture(heat.found) : null;
  },
};
