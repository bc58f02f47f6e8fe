/** What stands beside a game: the question and the log. */
/** @import {Deed, Game} from "./game.js" */

import { teamColour } from "../balance/view.js";
import { button, counted, highlighting, iconButton } from "../ui/controls.js";
import { classes, html } from "../ui/dom.js";
import { inspected, lookAt, pick, play } from "./game.js";
import { drawDeed, drawPiece } from "./pieces.js";
import { promptCard, scrolling } from "./prompt.js";
import { readiness } from "./strip.js";

/** @param {Game} game */
export function gamePanel(game) {
  const looked = inspected(game);
  const parts = [
    promptCard(game),
    botButtons(game),
    game.dropped !== null && changeNote(game),
    looked === null ? logOf(game) : pieceCard(game, looked),
    turnControls(game),
  ];
  return [html("div", { class: "game balance", "data-at": game.at }, ...parts)];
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

/** What came of the last click is a list of its own, which shows from its first line. @param {Game} game */
function logOf(game) {
  const lines = game.log.flatMap(({ turn, deeds, seen }) => {
    const title = html(
      "li",
      { class: "turn", key: `turn ${turn}` },
      html("h3", {}, `Turn ${turn}`),
    );
    return [
      { line: title, isOld: seen > 0 },
      ...deeds.map((deed, n) => ({
        line: logLine(game, deed, `${turn} ${n}`, n < seen),
        isOld: n < seen,
      })),
    ];
  });
  const first = lines.findLastIndex(({ isOld }) => isOld) + 1;
  const [old, latest] = [lines.slice(0, first), lines.slice(first)].map((some) =>
    html("ul", {}, ...some.map(({ line }) => line)),
  );
  const parts = html("div", {}, old, scrolling("latest", game.at, latest));
  return html("div", { class: "story", role: "log" }, parts);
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
