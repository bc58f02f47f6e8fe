/** The pieces on the board, how they look, and the arrows of what they did. */
/** @import {XY} from "../types.js" */
/** @import {Deed, Game, Offer} from "./game.js" */
/** @import {Place, Seating} from "./seats.js" */

import { arrow } from "../balance/picture.js";
import { teamColour } from "../balance/view.js";
import { teamLook } from "../board/looks.js";
import { badge, pill, spotOf } from "../board/marks.js";
import { distance } from "../board/pointing.js";
import { memo } from "../render.js";
import { state } from "../state.js";
import { classes, svg } from "../ui/dom.js";
import { table } from "./game.js";
import { seatCrowd } from "./seats.js";

/** A piece's, in its own units. */
const RADIUS = 11;
/** @type {Record<string, string>} */
const SHOTS = { hit: "#ffd23f", miss: "#c9cbd6", help: "#5fd08a" };

/** What has happened since the player's last click. @param {Game} game */
export function latestDeeds({ log }) {
  return log.flatMap(({ deeds, seen }) => deeds.slice(seen));
}

/** Those who stand, and those who have just fallen, by their numbers. The goals have -1 and down. @param {Game} game @returns {Map<number, Place>} */
export function placesOf(game) {
  const { regions } = state.scene;
  return memo("pieces", [game, regions], () => {
    const fell = latestDeeds(game).flatMap(({ kind, who }) => (kind === "fall" ? who : []));
    const present = [...game.pieces.keys()].filter(
      (n) => (game.pieces[n].health || fell.includes(n)) && game.pieces[n].region in regions,
    );
    const crowds = new Map(game.goals.filter((id) => id in regions).map((id, n) => [id, [-1 - n]]));
    for (const n of present) {
      const { region } = game.pieces[n];
      crowds.set(region, [...(crowds.get(region) ?? []), n]);
    }
    const seatings = memo(
      "seatings",
      [regions],
      () => /** @type {Map<string, Seating>} */ (new Map()),
    );
    for (const id of seatings.keys()) if (!crowds.has(id)) seatings.delete(id);
    for (const [id, crowd] of crowds)
      seatings.set(id, seatCrowd(regions[id], crowd, game.turn, seatings.get(id)));
    return new Map([...seatings.values()].flatMap(({ taken }) => [...taken]));
  });
}

/** The standing piece at a point. @param {Game} game @param {XY} at */
export function pieceAt(game, at) {
  const hit = [...placesOf(game)].findLast(
    ([n, place]) => game.pieces[n]?.health && distance(at, place.at) <= 1.12 * place.size,
  );
  return hit?.[0] ?? null;
}

/** Two letters, or a letter and a namesake's number. @param {string} name */
export function initialsOf(name) {
  const [first, second = ""] = name;
  return first + (/ (\d+)$/.exec(name)?.[1] ?? second);
}

/**
 * The ring round it is its health, and a dot is a status.
 * @param {Game} game @param {number} number @param {string} [kind]
 */
export function drawPiece(game, number, kind = "") {
  const place = placesOf(game).get(number);
  if (!place || number < 0) return null;
  const { name, team, region, health, fullHealth, statuses } = game.pieces[number];
  const left = { r: RADIUS, pathLength: 1, "stroke-dasharray": `${health / fullHealth} 1` };
  const face = [
    svg("circle", { r: RADIUS + 4.5, class: "glow" }),
    svg("circle", { r: RADIUS }),
    svg("circle", { ...left, class: "health" }),
    svg("text", {}, initialsOf(name)),
    ...statuses.map(({ harmful }, n) =>
      svg("circle", { r: 3.2, cx: 9 - 6 * n, cy: 10, class: classes("dot", harmful && "harmful") }),
    ),
  ];
  return svg(
    "g",
    {
      key: `${number} ${state.panel}`,
      class: classes("piece token", !health && "fallen", kind),
      "data-piece": number,
      "data-region": region,
      ...placed(place),
      "--colour": teamColour(team),
      "--ink": teamLook(team).ink,
    },
    ...(health ? face : [badge("close")]),
  );
}

/** The roll that is needed to hit a piece, above it. @param {Game} game @param {Offer} offer */
export function drawRoll(game, { target, roll }) {
  const place = target !== undefined && placesOf(game).get(target);
  const tag = roll && pill(roll, { transform: "translate(0 -14) scale(0.75)" });
  return place && svg("g", { class: "token needed", ...placed(place) }, tag);
}

/** The payload, or a star for each objective. @param {Game} game */
export function drawGoals(game) {
  const mark = badge(state.scene.mode ? "stages" : "star", { transform: "scale(1.3)" });
  return [...placesOf(game)].map(
    ([n, place]) => n < 0 && svg("g", { class: "token goal-mark", ...placed(place) }, mark),
  );
}

/** @param {Place} place */
function placed({ at: [x, y], size }) {
  return { "--x": `${x}px`, "--y": `${y}px`, "--size": size / RADIUS };
}

/** @param {Game} game @param {Deed} deed */
export function drawDeed(game, { kind, who, target, start }) {
  const places = placesOf(game);
  const [own, other] = [who, target].map((n) => n !== null && places.get(n));
  const from = start !== null && state.scene.regions[start];
  if (own && from)
    return arrowTo(spotOf(from), own, "move", teamColour(game.pieces[who ?? 0].team));
  return own && other && arrowTo(own.at, other, `shot ${kind}`, SHOTS[kind]);
}

/** An arrow that stops at a piece's rim. @param {XY} from @param {Place} to @param {string} kind @param {string} colour */
function arrowTo(from, { at, size }, kind, colour) {
  const kept = 1 - (1.1 * size) / distance(at, from);
  const [x, y] = from.map((start, axis) => start + kept * (at[axis] - start));
  return kept > 0 && arrow(from, [x, y], kind, colour);
}

/** While the map is changed in mid-game with another tool, the pieces stay in view. */
export function restingPieces() {
  const { game } = table;
  if (!game || game.result || state.tool.hidesBalance || state.tool.icon === "balance") return [];
  return memo("resting pieces", [game, state.scene], () =>
    game.pieces.map(({ health }, n) => health > 0 && drawPiece(game, n, "resting")),
  );
}
