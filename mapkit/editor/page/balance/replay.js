/** The Game tab: one game on the board, a turn at a time. */
/** @import {XY} from "../types.js" */
/** @import {Picture, Tab} from "./view.js" */
/** @import {Reply} from "../questions.js" */

import { teamLook } from "../board/looks.js";
import { badge, pinned, spotOf } from "../board/marks.js";
import { own, state } from "../state.js";
import { aside, button, highlighting, iconButton } from "../ui/controls.js";
import { html, svg, withAttributes } from "../ui/dom.js";
import { failure, rosterRow, styleRow, teamName } from "./parts.js";
import { arrow, outlineOf } from "./picture.js";
import { askBalance, teamColour, teamTitle, view } from "./view.js";

/** @typedef {{name: string, team: string, region: string, health: number, full_health: number}} Piece */
/** @typedef {{words: string, kind: string, who: number | null, target: number | null, start: string | null}} Deed */
/** @typedef {{turn: number, owner: string, deeds: Deed[], pieces: Piece[], goals: string[]}} Frame */
/** @typedef {{frames: Frame[], winner: string | null, ending: string}} Replay */
/** @typedef {{at: XY, size: number}} Place */

/** @type {Record<string, string>} */
const SHOTS = { hit: "#ffd23f", miss: "#c9cbd6", help: "#5fd08a" };
/** @type {Record<string, string>} */
const ENDINGS = { objective: "by the objective", eliminations: "by eliminations", time: "on time" };
const GOAL = "#8b45e0";
/** A piece's, in its own units. */
const RADIUS = 11;

const held = own("replay", { seed: 0, turn: 1 });

/** @returns {Reply<Replay>} */
function replay() {
  const body = { seed: held.seed, roster: view.roster, style: view.style };
  return askBalance("replay", body, { wanted: view.open && view.tab === "Game", pause: 120 });
}

/** @param {Replay} game */
function frameOf({ frames }) {
  return frames[Math.min(held.turn, frames.length) - 1];
}

/** @param {number} turn */
function goTo(turn) {
  const game = replay().answer;
  if (!game) return;
  state.highlight = [];
  held.turn = Math.max(1, Math.min(turn, game.frames.length));
}

/** @param {number} turns */
function step(turns) {
  const game = replay().answer;
  if (game) goTo(frameOf(game).turn + turns);
}

/** Those who stand at the end of a turn, and those who fell in it. @param {Frame} frame */
function onBoard({ pieces, deeds }) {
  const fell = new Set(deeds.filter(({ kind }) => kind === "fall").map(({ who }) => who));
  return [...pieces.keys()].filter(
    (n) => (pieces[n].health || fell.has(n)) && pieces[n].region in state.scene.regions,
  );
}

/** The pieces in a region stand in a ring round its name. @param {Frame} frame */
function placePieces(frame) {
  const present = onBoard(frame);
  const least = state.scene.size[0] / 110;
  /** @type {Map<number, Place>} */
  const places = new Map();
  for (const n of present) {
    const region = state.scene.regions[frame.pieces[n].region];
    const crowd = present.filter((other) => frame.pieces[other].region === region.id);
    const size = Math.max(least, Math.min(region.room / 2.6, 1.4 * least));
    const spread = crowd.length > 1 ? (1.15 * size) / Math.sin(Math.PI / crowd.length) : 0;
    const out = Math.max(spread, Math.min(0.6 * region.room, 2.4 * size));
    const angle = Math.PI * ((2 * crowd.indexOf(n)) / crowd.length - 0.5);
    const [x, y] = spotOf(region);
    places.set(n, { at: [x + out * Math.cos(angle), y + out * Math.sin(angle)], size });
  }
  return places;
}

/** The ring round it is its health. @param {Piece} piece @param {Place} place */
function drawPiece({ name, team, region, health, full_health }, { at, size }) {
  const left = {
    r: RADIUS,
    class: "health",
    pathLength: 1,
    "stroke-dasharray": `${health / full_health} 1`,
  };
  const face = health
    ? [
        svg("circle", { r: RADIUS }),
        svg("circle", left),
        svg("text", {}, [...name].slice(0, 2).join("")),
      ]
    : [badge("close")];
  const piece = pinned(at, size / RADIUS, health ? "piece" : "piece fallen", ...face);
  return withAttributes(piece, {
    "--colour": teamColour(team),
    "--ink": teamLook(team).ink,
    "data-region": region,
  });
}

/** An arrow that stops at a piece's rim. @param {XY} from @param {Place} to @param {string} kind @param {string} colour */
function arrowTo(from, { at, size }, kind, colour) {
  const kept = 1 - (1.1 * size) / Math.hypot(at[0] - from[0], at[1] - from[1]);
  const [x, y] = from.map((start, axis) => start + kept * (at[axis] - start));
  return kept > 0 && arrow(from, [x, y], kind, colour);
}

/** @param {Deed} deed @param {Frame} frame @param {Map<number, Place>} places */
function drawDeed({ kind, who, target, start }, { pieces }, places) {
  const [own, other] = [places.get(who ?? -1), places.get(target ?? -1)];
  const from = start !== null && state.scene.regions[start];
  if (own && from) return arrowTo(spotOf(from), own, "move", teamColour(pieces[who ?? 0].team));
  return own && other && arrowTo(own.at, other, `shot ${kind}`, SHOTS[kind]);
}

/** Pick out one deed, and those who have a part in it. @param {Deed} deed @param {Frame} frame */
function pickOut(deed, frame) {
  const places = placePieces(frame);
  const actors = [...places]
    .filter(([n]) => n === deed.who || n === deed.target)
    .map(([n, place]) => drawPiece(frame.pieces[n], place));
  const drawn = svg("g", { class: "deed" }, drawDeed(deed, frame, places), ...actors);
  return actors.length ? [drawn] : [];
}

/** @param {Frame} frame @returns {Picture} */
function framePicture(frame) {
  const { pieces, deeds, goals } = frame;
  const places = placePieces(frame);
  // Fire within one region would only be a tangle, so it shows when its line is pointed at.
  const arrows = deeds
    .filter(
      ({ who, target }) => target === null || pieces[who ?? 0].region !== pieces[target].region,
    )
    .map((deed) => drawDeed(deed, frame, places));
  return {
    title: `Turn ${frame.turn}`,
    key: [
      [GOAL, "fought over"],
      [SHOTS.hit, "hit"],
      [SHOTS.miss, "miss"],
      [SHOTS.help, "help"],
    ],
    colours: Object.fromEntries(goals.map((id) => [id, GOAL])),
    over: [
      outlineOf(goals, "contested"),
      ...arrows,
      ...[...places].map(([n, place]) => drawPiece(pieces[n], place)),
    ],
    describe: (id) =>
      pieces
        .filter(({ region, health }) => region === id && health)
        .map(
          ({ name, team, health, full_health }) =>
            `${name} (${teamTitle(team)}) ${health}/${full_health}`,
        )
        .join(", "),
  };
}

/** @param {Replay} game */
function story(game) {
  const frame = frameOf(game);
  const { turn, owner, deeds, pieces } = frame;
  const lines = deeds.map((deed) => {
    const colour = deed.who === null ? null : teamColour(pieces[deed.who].team);
    const pointing = highlighting(() => pickOut(deed, frame));
    return html("li", { class: deed.kind, "--colour": colour, ...pointing }, deed.words);
  });
  const result = game.winner
    ? `A win for ${teamTitle(game.winner)} ${ENDINGS[game.ending]}.`
    : "A draw.";
  return html(
    "div",
    { class: "story" },
    html(
      "div",
      { class: "ends" },
      html("b", {}, `Turn ${turn} of ${game.frames.length}`),
      html("span", {}, teamName(owner), " to move"),
    ),
    turn === game.frames.length && html("p", { class: "reading judgement" }, html("b", {}, result)),
    lines.length ? html("ul", {}, ...lines) : aside("Nothing happens."),
  );
}

/** @param {Replay} game */
function controls(game) {
  const [{ turn }, last] = [frameOf(game), game.frames.length];
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    goTo(Number(target.value));
  return [
    html(
      "div",
      { class: "running" },
      iconButton("previous", "Previous turn", () => step(-1), { disabled: turn === 1 }),
      html("input", {
        type: "range",
        min: 1,
        max: last,
        value: turn,
        oninput,
        "aria-label": "Turn",
        "data-name": "Turn",
      }),
      iconButton("next", "Next turn", () => step(1), { disabled: turn === last }),
      button("Another game", () => Object.assign(held, { seed: held.seed + 1, turn: 1 }), {
        class: "small",
      }),
    ),
    story(game),
  ];
}

/** @type {Tab} */
export const replayTab = {
  name: "Game",
  hint: () =>
    "[←] [→] step through the turns. A piece’s ring is its health. Point at a line to pick it out",
  isBusy: () => replay().busy,
  content() {
    const waiting = replay().trouble ? failure(replay()) : [aside("Playing…")];
    const game = replay().answer;
    return [styleRow(), rosterRow(), ...(game ? controls(game) : waiting)];
  },
  drawnFrom: () => [replay().answer, held.turn],
  picture() {
    const game = replay().answer;
    return game && framePicture(frameOf(game));
  },
  press(key) {
    const turns = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
    if (turns) step(turns);
    return Boolean(turns);
  },
};
