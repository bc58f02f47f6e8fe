/** What stands beside a game: the question, the log, the teams and the score. */
/** @import {Ability, Deed, Game} from "./game.js" */

import { teamName } from "../balance/parts.js";
import { teamColour } from "../balance/view.js";
import { teamLook } from "../board/looks.js";
import { aside, button, counted, highlighting, iconButton } from "../ui/controls.js";
import { classes, html } from "../ui/dom.js";
import { askedNow, inspected, lookAt, pick, play } from "./game.js";
import { drawDeed, drawPiece, initialsOf } from "./pieces.js";
import { promptCard } from "./prompt.js";

/** @param {Game} game */
export function gamePanel(game) {
  const looked = inspected(game);
  const parts = [
    game.dropped !== null && changeNote(game),
    promptCard(game),
    botButtons(game),
    looked === null ? logOf(game) : pieceCard(game, looked),
    turnControls(game),
    html("div", { class: "teams" }, ...game.teams.map((team) => teamList(game, team))),
  ];
  return [html("div", { class: "game balance", "data-at": game.at }, ...parts)];
}

/** @param {Game} game */
export function scoreboard({ turn, turns, owner, score, aim, result }) {
  const figure = (/** @type {string} */ name, /** @type {import("../ui/dom.js").Child} */ value) =>
    html("div", {}, html("small", {}, name), html("b", {}, value));
  return html(
    "div",
    { class: "scoreboard balance" },
    result && turn === turns
      ? figure(`Turn ${turn}`, result)
      : figure(`Turn ${turn}`, teamName(owner)),
    ...score.map(([name, value]) => figure(name, value)),
    turn <= 2 && aside(`The turn’s team moves, and then both attack. ${aim}`),
  );
}

/** @param {Game} game */
function changeNote({ dropped, turns }) {
  const lost = dropped ? `, but it no longer allows ${counted(dropped, "choice")} of yours` : "";
  return html(
    "div",
    { class: "changed" },
    `The map has changed. This turn so far was played again on it, with the same dice${lost}.`,
    turns > 1 && button("Play on from the turn before", () => play("play on", turns - 1)),
  );
}

/** @param {Game} game */
function botButtons({ canTakeBack, result, turn, turns }) {
  const disabled = Boolean(result) || turn < turns;
  return html(
    "div",
    { class: "running" },
    button("Take back", () => play("take back"), { disabled: !canTakeBack, title: "Ctrl+Z" }),
    html("small", {}, "Bot plays the"),
    button("turn", () => play("finish turn"), { disabled, "aria-label": "Bot plays the turn" }),
    button("game", () => play("finish game"), { disabled, "aria-label": "Bot plays the game" }),
  );
}

/** @param {Game} game */
function turnControls({ turn, turns }) {
  const onchange = (/** @type {{value: string}} */ { value }) => lookAt(Number(value));
  const slider = { type: "range", min: 1, max: turns, value: turn, onchange, "aria-label": "Turn" };
  return html(
    "div",
    { class: "turns running" },
    iconButton("previous", "Previous turn", () => lookAt(turn - 1), { disabled: turn === 1 }),
    html("input", slider),
    iconButton("next", "Next turn", () => lookAt(turn + 1), { disabled: turn === turns }),
  );
}

/** @param {Game} game */
function logOf(game) {
  const lines = game.log.flatMap(({ turn, deeds, seen }) => [
    html("li", { class: "turn", key: `turn ${turn}` }, html("h3", {}, `Turn ${turn}`)),
    ...deeds.map((deed, n) => logLine(game, deed, `${turn} ${n}`, n < seen)),
  ]);
  return html("div", { class: "story", role: "log" }, html("ul", {}, ...lines));
}

/** @param {Game} game @param {Deed} deed @param {string} key @param {boolean} isOld */
function logLine(game, deed, key, isOld) {
  const { who, target, kind, words, why } = deed;
  const actors = () => [who, target].map((n) => drawPiece(game, n ?? -1, "acting"));
  const attributes = {
    key,
    class: classes("deed", kind, isOld && "old"),
    "--colour": who === null ? null : teamColour(game.pieces[who].team),
    ...highlighting(() => [drawDeed(game, deed), ...actors()]),
  };
  return html("li", attributes, words, why && html("small", {}, ` ${why}`));
}

/** @param {Game} game @param {number} number */
function pieceCard({ pieces }, number) {
  const { name, moving, abilities, statuses } = pieces[number];
  const line = (/** @type {string} */ title, /** @type {string} */ words) =>
    html("p", {}, html("b", {}, title), ` ${words}`);
  return html(
    "div",
    { class: "piece-card" },
    html(
      "header",
      {},
      line(name, moving),
      iconButton("close", "Back to the log", () => pick(null)),
    ),
    ...statuses.map((s) => line(s.name, `${s.words}, for ${counted(s.turns, "turn")}.`)),
    ...abilities.map((a) => line(a.name, `${a.words} ${readiness(a)}.`)),
  );
}

/** @param {Ability} ability */
function readiness({ wait, charge, fullCharge }) {
  if (charge < fullCharge) return `Charge ${charge} of ${fullCharge}`;
  return wait ? `Ready in ${counted(wait, "turn")}` : "Ready";
}

/** @param {Game} game @param {string} team */
function teamList(game, team) {
  const isBot = !game.people.includes(game.teams.indexOf(team));
  const rows = game.pieces.flatMap((piece, n) => (piece.team === team ? pieceRow(game, n) : []));
  const title = html(
    "header",
    {},
    teamName(team),
    aside(isBot ? `${game.style} bot` : "you"),
    html("small", {}, "health"),
    html("small", {}, "abilities"),
  );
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
      const text = charge < fullCharge ? `${charge}/${fullCharge}` : wait || "✓";
      const title = `${ability.name}: ${readiness(ability)}`;
      return html("i", { class: classes(ability.slot, text === "✓" && "ready"), title }, text);
    });
  const marks = statuses.map(({ name, words, turns, harmful }) => {
    const title = `${name}: ${words}, for ${counted(turns, "turn")}`;
    return html("em", { class: harmful ? "harmful" : null, title }, name);
  });
  const away = backOn ? `turn ${backOn}` : "out";
  const content = [
    html("u", {}, initialsOf(name)),
    html("span", {}, name, ...marks),
    html("s", { "--share": health / fullHealth }, health ? `${health}/${fullHealth}` : away),
    html("div", {}, ...waits),
  ];
  return button(content, () => pick(number), {
    class: classes("member", !health && "fallen"),
    "data-name": `Piece ${number}`,
    "aria-pressed": number === (inspected(game) ?? askedNow(game)?.piece),
    ...highlighting(() => [drawPiece(game, number, "acting")]),
  });
}
