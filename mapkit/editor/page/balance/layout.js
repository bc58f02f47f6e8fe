/** The Layout tab: who gets where first, how much each place sees, and the chokepoints. */
/** @import {Curve} from "./curve.js" */
/** @import {Picture, Tab} from "./view.js" */
/** @import {Reply} from "../questions.js" */

import { own, state } from "../state.js";
import { aside, choice, counted, menu, row, sentence, setting } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { curveChart } from "./curve.js";
import { failure, landmarks, teamName, trouble } from "./parts.js";
import { outlineOf, pointsAt, shade } from "./picture.js";
import { askBalance, entryOf, percent, regionTitle, teamColour, teamTitle, view } from "./view.js";

/** @typedef {"walker" | "climber"} Mover */
/** @typedef {{region: string, teams: string[], traffic: number, detour: number | null}} Chokepoint */
/**
 * @typedef {object} Race
 * @property {Record<string, string[]>} spawns
 * @property {Record<string, Record<string, Record<Mover, number | null>>>} steps By region and team.
 * @property {Record<string, string[]>} goals
 * @property {Chokepoint[]} chokepoints
 */
/** @typedef {{curve: Curve | null, sees: Record<string, number>, front: string[], stages: Race[]}} Layout */

/** @type {[string, string][]} */
export const LAYOUT_MAPS = [
  ["race", "First there"],
  ["sight", "Sight"],
  ["chokepoints", "Chokepoints"],
];
const SIGHT = ["#f2f0e6", "#bfe0d2", "#6fbcc0", "#2f83ad", "#1d3f80"];
const [TIED, NOBODY, ONLY_WAY, DETOUR, FRONT] = [
  "#f4f1e8",
  "#14151b",
  "#e0245e",
  "#f7943e",
  "#41e0ff",
];
const NO_TEAMS = "give two teams a spawn, with the Marks tool";

const held = own("layout", { mover: /** @type {Mover} */ ("walker") });

/** @returns {Reply<Layout>} */
function layout() {
  const wanted = view.open ? view.tab === "Layout" : view.docked && isLayoutMap();
  return askBalance("layout", {}, { wanted, pause: 120 });
}

export function isLayoutMap() {
  return LAYOUT_MAPS.some(([map]) => map === view.map);
}

/** @param {Layout} found */
function raceOf({ stages }) {
  return stages[Math.min(view.stage, stages.length - 1)];
}

/** Each team's steps to the nearest of some regions. @param {Race} race @param {string[]} ids */
function stepsTo({ spawns, steps }, ids) {
  return Object.keys(spawns).map((team) => ({
    team,
    steps: Math.min(...ids.map((id) => entryOf(steps, id)?.[team][held.mover] ?? Infinity)),
  }));
}

/** The lead is NaN where nobody arrives. @param {ReturnType<typeof stepsTo>} runners */
function leaderOf(runners) {
  const [first, second] = [...runners].sort((a, b) => a.steps - b.steps);
  return { team: first.team, lead: second.steps - first.steps };
}

/** @param {{steps: number}} runner */
function stepsText({ steps }) {
  return steps === Infinity ? "–" : String(steps);
}

/** @param {Race} race @param {string[]} ids */
function raceWords(race, ids) {
  const runners = stepsTo(race, ids);
  const { team, lead } = leaderOf(runners);
  if (Number.isNaN(lead)) return "nobody can get there";
  if (lead === Infinity) return `only ${teamTitle(team)} can get there`;
  if (lead) return `${teamTitle(team)} can be there first, by ${counted(lead, "step")}`;
  return `a tie, at ${counted(Math.min(...runners.map(({ steps }) => steps)), "step")}`;
}

/** @param {Race} race @returns {Picture} */
function racePicture(race) {
  const races = Object.keys(race.steps).map((id) => ({ id, runners: stepsTo(race, [id]) }));
  const colours = races.map(({ id, runners }) => {
    const { team, lead } = leaderOf(runners);
    const tint = `color-mix(in srgb, ${teamColour(team)} ${Math.min(100, 40 + 15 * lead)}%, ${TIED})`;
    return [id, Number.isNaN(lead) ? NOBODY : lead ? tint : TIED];
  });
  /** @type {Picture["key"]} */
  const key = Object.keys(race.spawns).map((team) => [teamColour(team), teamTitle(team)]);
  key.push([TIED, "a tie"]);
  if (colours.some(([, colour]) => colour === NOBODY)) key.push([NOBODY, "nobody"]);
  return {
    title: "First there",
    key,
    colours: Object.fromEntries(colours),
    figures: Object.fromEntries(
      races.map(({ id, runners }) => [id, runners.map(stepsText).join(":")]),
    ),
    describe: (id) => raceWords(race, [id]),
  };
}

/** @param {Layout} found @returns {Picture} */
function sightPicture({ sees }) {
  const entries = Object.entries(sees);
  const most = Math.max(1, ...Object.values(sees));
  return {
    title: "Sees",
    key: SIGHT.map((colour, n) => [colour, n < SIGHT.length - 1 ? "" : `0 to ${most}`]),
    colours: Object.fromEntries(entries.map(([id, count]) => [id, shade(SIGHT, count / most)])),
    figures: Object.fromEntries(entries.map(([id, count]) => [id, String(count)])),
    describe: (id) => `sees ${counted(entryOf(sees, id) ?? 0, "other")}`,
  };
}

/** @param {Chokepoint} point */
function detourWords({ detour }) {
  return detour === null ? "no way round" : `${counted(detour, "step")} more to go round`;
}

/** @param {Chokepoint[]} points @param {string[]} front @returns {Picture} */
function chokePicture(points, front) {
  /** @type {Picture["key"]} */
  const key = [
    [ONLY_WAY, "no way round"],
    [DETOUR, "a longer way round"],
  ];
  const colours = [
    ...front.map((id) => [id, FRONT]),
    ...points.map(({ region, detour }) => [region, detour === null ? ONLY_WAY : DETOUR]),
  ];
  return {
    title: "Chokepoints",
    key: front.length ? [...key, [FRONT, "narrowest front"]] : key,
    colours: Object.fromEntries(colours),
    figures: Object.fromEntries(
      points.map((p) => [p.region, p.detour === null ? "only way" : `+${p.detour}`]),
    ),
    over: [outlineOf(front, "front")],
    describe(id) {
      const point = points.find(({ region }) => region === id);
      return point ? `${percent(point.traffic)} of routes, and ${detourWords(point)}` : "";
    },
  };
}

/** @param {Race} race */
function hasTeams({ spawns }) {
  return Object.keys(spawns).length > 1;
}

/** @param {Race} race */
function goalsOf({ goals }) {
  return Object.entries(goals).filter(([, ids]) => ids.length);
}

/** @param {Race} race */
function raceContent(race) {
  const teams = Object.keys(race.spawns);
  const leaders = Object.keys(race.steps).map((id) => leaderOf(stepsTo(race, [id])));
  const cell = (/** @type {string | number} */ text, best = false) =>
    html("td", { class: best ? "best" : null }, text);
  const goals = goalsOf(race).map(([name, ids]) => {
    const runners = stepsTo(race, ids);
    const { team, lead } = leaderOf(runners);
    const cells = runners.map((runner) =>
      cell(stepsText(runner), lead > 0 && runner.team === team),
    );
    return html("tr", pointsAt(ids), html("th", {}, `Steps to ${name.toLowerCase()}`), ...cells);
  });
  const firsts = teams.map((id) =>
    cell(leaders.filter(({ team, lead }) => lead > 0 && team === id).length),
  );
  /** @type {[Mover, string][]} */
  const movers = [
    ["walker", "Walker"],
    ["climber", "Climber"],
  ];
  return [
    row("Pin", choice("Pin", movers, held.mover, setting(held, "mover"))),
    html(
      "table",
      {},
      html("tr", {}, html("td"), ...teams.map((team) => html("th", {}, teamName(team)))),
      ...goals,
      html(
        "tr",
        {},
        html("th", {}, `${state.scene.hex ? "Hexes" : "Regions"} reached first`),
        ...firsts,
      ),
    ),
    aside(
      `The figures on the board are steps from each spawn, ${teams.map(teamTitle).join(" : ")}.`,
    ),
  ];
}

/** @param {Curve} curve @param {boolean} brief */
function curveWords({ is_bell, fit, faults }, brief) {
  return is_bell
    ? `A bell, with a fit of ${fit}.`
    : `No bell: ${brief ? faults[0] : faults.join("; ")}.`;
}

/** @param {Layout} found @param {boolean} brief */
function sightContent({ curve, sees }, brief) {
  if (!Object.values(sees).some(Boolean))
    return [trouble("nobody sees anybody yet; derive or paint the zones")];
  if (!curve) return [trouble("the sight curve needs two teams’ spawns, and a way between them")];
  return [
    curveChart(curve, brief ? 44 : 120),
    html("p", { class: "reading" }, curveWords(curve, brief)),
  ];
}

/** @param {Chokepoint[]} points @param {string[]} front */
function chokeContent(points, front) {
  const rows = points
    .slice(0, 12)
    .map((point) =>
      html(
        "li",
        pointsAt([point.region]),
        html("span", {}, regionTitle(point.region)),
        ...point.teams.map((team) =>
          html("i", { class: "team", title: teamTitle(team), "--colour": teamColour(team) }),
        ),
        html("small", {}, detourWords(point)),
      ),
    );
  return [
    html("p", { class: "reading" }, chokeWords(points)),
    rows.length > 0 && html("ul", { class: "list" }, ...rows),
    points.length > rows.length && aside(`and ${points.length - rows.length} more`),
    aside("A chokepoint is a place that every shortest walk of a team goes through."),
    front.length > 0 &&
      aside(
        `To shut off one spawn from the other takes ${counted(front.length, state.scene.hex ? "hex" : "region")}: the narrowest front.`,
      ),
  ];
}

/** @param {Chokepoint[]} points */
function chokeWords(points) {
  const forced = points.filter(({ detour }) => detour === null).length;
  if (!points.length) return "No chokepoints.";
  return `${counted(points.length, "chokepoint")}${forced ? `, ${forced} with no way round` : ""}.`;
}

/** The sight curve runs between the first spawns, whatever the stage. */
function stageRow() {
  const stages = state.scene.mode?.stages ?? [];
  const choices = stages.map(
    ({ title }, n) => /** @type {[string, string]} */ ([String(n), title]),
  );
  const choose = (/** @type {string} */ stage) => Object.assign(view, { stage: Number(stage) });
  const chosen = String(Math.min(view.stage, stages.length - 1));
  return (
    stages.length > 1 &&
    view.map !== "sight" &&
    row("Stage", menu("Stage", choices, chosen, choose))
  );
}

/** @param {boolean} [brief] As it shows beside another tool. */
export function layoutReport(brief = false) {
  const found = layout().answer;
  if (!found) return layout().trouble ? failure(layout()) : [aside("Measuring…")];
  const race = raceOf(found);
  if (view.map === "sight") return sightContent(found, brief);
  if (!hasTeams(race)) return [trouble(NO_TEAMS)];
  if (!brief)
    return view.map === "race" ? raceContent(race) : chokeContent(race.chokepoints, found.front);
  const [goal] = goalsOf(race);
  const words =
    view.map === "race"
      ? goal && `${goal[0]}: ${raceWords(race, goal[1])}.`
      : chokeWords(race.chokepoints);
  return [words && html("p", { class: "reading" }, sentence(words))];
}

/** @type {Tab} */
export const layoutTab = {
  name: "Layout",
  hint: () => "Point at a region to read it. Take another tool, and the picture follows your edits",
  enter() {
    if (!isLayoutMap()) view.map = "race";
  },
  isBusy: () => layout().busy,
  content: () => [
    choice("Show", LAYOUT_MAPS, view.map, setting(view, "map")),
    stageRow(),
    ...layoutReport(),
    view.map === "sight" &&
      aside(
        "How many others a place sees, from spawn to spawn. It should rise and fall like the dashed bell: shelter at the ends, and open ground between.",
      ),
  ],
  drawnFrom: () => [layout().answer, held.mover, view.stage],
  picture() {
    const found = layout().answer;
    if (!found) return null;
    const race = raceOf(found);
    if (view.map === "sight") return { ...sightPicture(found), over: landmarks() };
    if (!hasTeams(race)) return null;
    const picture =
      view.map === "race" ? racePicture(race) : chokePicture(race.chokepoints, found.front);
    const [goals] = Object.values(race.goals);
    return { ...picture, over: [...(picture.over ?? []), ...landmarks(race.spawns, goals)] };
  },
};
