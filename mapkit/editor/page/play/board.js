/** A game on the board: what may be clicked, what the pointer is told, and what a click does. */
/** @import {Mode} from "../tools/play.js" */
/** @import {Pointer, XY} from "../types.js" */
/** @import {Game} from "./game.js" */

import { outlineOf } from "../balance/picture.js";
import { regionTitle } from "../balance/view.js";
import { washes } from "../board/light.js";
import { pinned } from "../board/marks.js";
import { regionsAt } from "../board/pointing.js";
import { boxInView, pixels } from "../board/viewport.js";
import { ask } from "../questions.js";
import { state } from "../state.js";
import { svg } from "../ui/dom.js";
import { sayInPassing } from "../ui/messages.js";
import { askedNow, inspected, lookAt, pick, play, table, takeOffer } from "./game.js";
import { drawDeed, drawGoals, drawPiece, drawRoll, latestDeeds, pieceAt } from "./pieces.js";
import { gamePanel } from "./sidebar.js";
import { gameStrip } from "./strip.js";

const LINE = 16;
const LETTER = 6.5;
/** @type {Record<string, string>} */
const HINTS = {
  spawn: "Click a blue region to enter there",
  move: "Click a blue region to move there, or another of your pieces to move it first. [Enter] stays",
  act: "Click a piece with a yellow ring, or choose at the right. [Enter] passes",
  choose: "Choose at the right. [Enter] passes",
  pierce: "Click a blue region on the way that it should take",
  place: "Click a blue region. [Enter] leaves the piece where it is",
};

function current() {
  return /** @type {Game} */ (table.game);
}

function hint() {
  const game = current();
  const asked = askedNow(game);
  if (asked) return `${asked.words} ${HINTS[asked.aimed.length ? asked.kind : "choose"]}`;
  const next = game.turn === game.turns && !game.result ? "[Enter] plays the next turn. " : "";
  return `${next}[←] [→] look through the turns. A piece’s ring is its health`;
}

/** @param {string[]} ids */
function allBut(ids) {
  return Object.keys(state.scene.regions).filter((id) => !ids.includes(id));
}

function draw() {
  const game = current();
  const [asked, looked] = [askedNow(game), inspected(game)];
  const aimed = asked?.aimed ?? [];
  const lit = looked === null ? aimed.flatMap(({ regions }) => regions) : game.pieces[looked].moves;
  const waiting = game.prompt?.asks.map(({ piece }) => piece) ?? [];
  const pieces = game.pieces.map((_, n) => {
    if (aimed.some(({ target }) => target === n)) return drawPiece(game, n, "aimed-at");
    const kind = n === looked || n === asked?.piece ? "acting" : waiting.includes(n) ? "ready" : "";
    return drawPiece(game, n, kind);
  });
  // Fire within one region would only be a tangle, so it shows when its line is pointed at.
  const arrows = latestDeeds(game)
    .filter(
      ({ who, target }) => game.pieces[who ?? -1]?.region !== game.pieces[target ?? -1]?.region,
    )
    .map((deed) => drawDeed(game, deed));
  return {
    wash: [
      ...(looked === null ? washes(lit, "reached") : washes(allBut(lit), "shade")),
      ...washes(game.goals, "fought-over"),
      outlineOf(lit, looked === null ? "in-reach" : "in-reach looked-at"),
    ],
    layers: { stages: { "--won": game.stagesWon } },
    counters: [
      svg("g", { class: asked ? "deeds past" : "deeds" }, ...arrows),
      ...drawGoals(game),
      svg("g", { class: "pieces" }, ...pieces),
      ...aimed.map((offer) => drawRoll(game, offer)),
    ],
    float: gameStrip(game),
  };
}

/** What a click at a point would do: take an offer, or else pick a piece. @param {Game} game @param {XY} at */
function meaningOf(game, at) {
  const [asked, piece, regions] = [askedNow(game), pieceAt(game, at), regionsAt(at)];
  const aimed = inspected(game) === null ? (asked?.aimed ?? []) : [];
  const shot = piece === null ? undefined : asked?.aimed.find(({ target }) => target === piece);
  const isWaiting = asked?.kind === "move" && game.prompt?.asks.some((a) => a.piece === piece);
  if (shot || isWaiting) return { piece, offer: shot };
  // A piece may spill out of a small region, and one region may lie over another.
  const ids = piece === null ? regions.map(({ id }) => id) : [game.pieces[piece].region];
  for (const region of ids) {
    const offers = aimed.filter(({ regions }) => regions.includes(region));
    if (offers.length === 1) return { piece: null, region, offer: offers[0] };
  }
  return { piece, region: ids[0] };
}

/** @param {Pointer} pointer */
function click({ at }) {
  const game = current();
  const { piece, offer } = meaningOf(game, at);
  if (offer) return takeOffer(offer);
  return (piece !== null || inspected(game) !== null) && pick(piece);
}

/** @param {Pointer} pointer */
function cursor({ at }) {
  const game = current();
  const [asked, { piece, region, offer }] = [askedNow(game), meaningOf(game, at)];
  if (piece !== null) {
    const { name, health, fullHealth, statuses } = game.pieces[piece];
    const weapon =
      asked && game.pieces[asked.piece].abilities.findIndex((a) => a.slot === "weapon");
    const barred = asked?.barred[asked.armed ?? weapon ?? 0]?.[piece];
    const title = `${name}, ${health} of ${fullHealth} health`;
    const why = offer?.why ?? (barred ? [barred] : []);
    return [tip(at, title, [...why, ...statuses.map((s) => `${s.name}: ${s.words}.`)])];
  }
  if (!region) return [];
  const mover = inspected(game) ?? (asked?.kind === "move" ? asked.piece : null);
  if (mover === null || game.turn < game.turns) return offer ? washes([region], "hover") : [];
  const { fresh, answer } = ask("game_place", { piece: mover, region }, { about: game.at });
  const lines = fresh ? (answer?.lines ?? []) : [];
  return [...(offer ? washes([region], "hover") : []), tip(at, regionTitle(region), lines)];
}

/** A few lines beside the pointer, on whichever side has room. @param {XY} at @param {string} title @param {string[]} lines */
function tip(at, title, lines) {
  const width = 20 + LETTER * Math.max(1.1 * title.length, ...lines.map((line) => line.length));
  const height = 12 + LINE * (lines.length + 1);
  const [, , right, bottom] = boxInView();
  const x = Math.min(14, (right - at[0]) / pixels(1) - width - 6);
  const y = at[1] + pixels(height + 30) > bottom ? -height - 22 : 22;
  const texts = [title, ...lines].map((line, n) =>
    svg("text", { x: x + 10, y: y + 14 + n * LINE, class: n ? null : "title" }, line),
  );
  return pinned(at, 1e6, "tip", svg("rect", { x, y, width, height, rx: 7 }), ...texts);
}

/** @param {string} key */
function press(key) {
  const game = current();
  const asked = askedNow(game);
  const turns = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
  if (turns) return lookAt(game.turn + turns);
  if (key === "Backspace") return game.canTakeBack ? play("take back") : true;
  if (key === "Redo") {
    sayInPassing(["A game has no redo. Make the move again."]);
    return true;
  }
  if (key === "Escape" && table.picked !== null) {
    pick(null);
    return true;
  }
  if (key !== "Enter") return false;
  if (asked) return takeOffer(asked.offers.find(({ passes }) => passes)) || true;
  return game.turn === game.turns && !game.result ? play("finish turn") : true;
}

/** @type {Mode} */
export const gameMode = { hint, options: () => gamePanel(current()), draw, cursor, click, press };
