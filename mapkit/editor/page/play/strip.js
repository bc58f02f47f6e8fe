/** The strip under a game's board: the teams and the score. */
/** @import {Ability, Game} from "./game.js" */

import { teamName } from "../balance/parts.js";
import { teamColour } from "../balance/view.js";
import { teamLook } from "../board/looks.js";
import { aside, button, counted, highlighting } from "../ui/controls.js";
import { classes, html } from "../ui/dom.js";
import { askedNow, inspected, pick } from "./game.js";
import { drawPiece, initialsOf } from "./pieces.js";

/** @param {Game} game */
export function gameStrip(game) {
  const teams = game.teams.map((team) => teamList(game, team));
  return html(
    "div",
    { class: "game-strip balance" },
    html("div", { class: "teams" }, ...teams),
    aside(
      "Health, and below it each ability: ✓ is ready, “in 2” counts turns, and “3/10” is charge. Click for more.",
    ),
    scoreboard(game),
  );
}

/** @param {Game} game */
function scoreboard({ turn, turns, owner, score, aim, result }) {
  const figure = (/** @type {string} */ name, /** @type {import("../ui/dom.js").Child} */ value) =>
    html("div", {}, html("small", {}, name), html("b", {}, value));
  return html(
    "div",
    { class: "scoreboard" },
    result && turn === turns
      ? figure(`Turn ${turn}`, result)
      : figure(`Turn ${turn}`, teamName(owner)),
    ...score.map(([name, value]) => figure(name, value)),
    aside(`The turn’s team moves, and then both attack. ${aim}`),
  );
}

/** @param {Ability} ability */
export function readiness({ wait, charge, fullCharge }) {
  if (charge < fullCharge) return `Charge ${charge} of ${fullCharge}`;
  return wait ? `Ready in ${counted(wait, "turn")}` : "Ready";
}

/** @param {Game} game @param {string} team */
function teamList(game, team) {
  const isBot = !game.people.includes(game.teams.indexOf(team));
  const rows = game.pieces.flatMap((piece, n) => (piece.team === team ? pieceRow(game, n) : []));
  const title = html("header", {}, teamName(team), aside(isBot ? `${game.style} bot` : "you"));
  const look = { "--colour": teamColour(team), "--ink": teamLook(team).ink };
  return html("div", { key: team, ...look }, title, ...rows);
}

/** @param {Game} game @param {number} number */
function pieceRow(game, number) {
  const { name, health, fullHealth, backOn, abilities, statuses } = game.pieces[number];
  const waits = abilities
    .filter(({ slot, wait }) => slot !== "weapon" || wait > 1)
    .map((ability) => {
      const { wait, charge, fullCharge } = ability;
      const text = charge < fullCharge ? `${charge}/${fullCharge}` : wait ? `in ${wait}` : "✓";
      const title = `${ability.name}: ${readiness(ability)}`;
      return html("i", { class: text === "✓" ? "ready" : null, title }, text);
    });
  const marks = statuses.map(({ name, words, turns, harmful }) => {
    const title = `${name}: ${words}, for ${counted(turns, "turn")}`;
    return html("em", { class: harmful ? "harmful" : null, title }, name);
  });
  const away = html("em", {}, backOn ? `Back on turn ${backOn}` : "Out of the game");
  const content = [
    html("u", {}, initialsOf(name)),
    html("span", {}, name),
    html("s", { "--share": health / fullHealth }, `${health}/${fullHealth}`),
    html("div", {}, ...(health ? [...waits, ...marks] : [away])),
  ];
  return button(content, () => pick(number), {
    class: classes("member", !health && "fallen"),
    "data-name": `Piece ${number}`,
    "aria-pressed": number === (inspected(game) ?? askedNow(game)?.piece),
    ...highlighting(() => [drawPiece(game, number, "acting")]),
  });
}
