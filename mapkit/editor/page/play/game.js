/** The map's game, as the server last showed it, and what the player has picked in it so far. */

import { spotOf } from "../board/marks.js";
import { fitAgain, reveal } from "../board/viewport.js";
import { answerTo, ask } from "../questions.js";
import { drawNow } from "../render.js";
import { call, Refusal } from "../server.js";
import { own, state } from "../state.js";
import { select } from "../store.js";

/** @typedef {{name: string, slot: string, words: string, wait: number, charge: number, fullCharge: number}} Ability */
/** @typedef {{name: string, words: string, turns: number, harmful: boolean}} Status */
/** @typedef {{name: string, team: string, region: string, health: number, fullHealth: number, backOn: number | null, moving: string, moves: string[], abilities: Ability[], statuses: Status[]}} Piece */
/** @typedef {{words: string, kind: string, who: number | null, target: number | null, start: string | null, why: string}} Deed */
/** @typedef {{piece: number, label: string, passes: boolean, regions: string[], ability?: number, target?: number, struck?: number[], roll?: string, why?: string[]}} Offer */
/** @typedef {{piece: number, words: string, barred: Record<number, string>[]}} Ask */
/** @typedef {{kind: string, team: string, asks: Ask[], offers: Offer[]}} Prompt */
/**
 * `balance/play/view.py` says what these mean.
 * @typedef {object} Game
 * @property {string} at
 * @property {string[]} teams
 * @property {number[]} people
 * @property {string} style
 * @property {number} seed
 * @property {string} roster
 * @property {number} turn
 * @property {number} turns
 * @property {string} owner
 * @property {[string, string][]} score
 * @property {string} aim
 * @property {number} stagesWon
 * @property {string[]} goals
 * @property {Piece[]} pieces
 * @property {{turn: number, deeds: Deed[], seen: number}[]} log
 * @property {Prompt | null} prompt
 * @property {string | null} result
 * @property {boolean} canTakeBack
 * @property {number | null} dropped
 */

export const table = own("game", {
  /** @type {Game | null} */
  game: null,
  /** Why the saved game cannot go on. */
  trouble: "",
  tab: "Game",
  /** The piece that the player has clicked, which may be one that cannot act. @type {number | null} */
  picked: null,
  /** The ability that a click on a piece uses, if the player has chosen one. @type {number | null} */
  armed: null,
});

/** @param {{game: Game | null, trouble?: string}} answer */
function show({ game, trouble = "" }) {
  Object.assign(table, { game, trouble, picked: null, armed: null });
  // A game hides the inspector, so keys must not act on what was selected before it.
  if (game && table.tab === "Game") select([]);
  // The scoreboard takes its room from the board.
  drawNow();
  fitAgain();
}

function howToAsk() {
  return { about: [state.scene.version, state.rosters], hear: show };
}

/** Keep the game up with the map. */
export function askGame() {
  ask("game", {}, howToAsk());
}

/** @param {"game" | "game_start" | "game_end"} question @param {object} [body] @param {string} [tab] Where to show the answer. */
export async function send(question, body = {}, tab = table.tab) {
  await answerTo("game", {}, howToAsk());
  const answer = await call(`ask/${question}`, { body });
  table.tab = tab;
  show(answer);
}

/** @param {string} step One of those in `editor/live_games.py`. @param {number} [number] */
export async function play(step, number = 0) {
  const at = table.game?.at;
  await answerTo("game", {}, howToAsk());
  try {
    show(await call("ask/game_step", { body: { at, step, number } }));
  } catch (error) {
    if (error instanceof Refusal) await send("game");
    throw error;
  }
  revealNext();
}

/** The next to go may be on another panel, or out of a close view. */
function revealNext() {
  const { prompt, pieces = [] } = table.game ?? {};
  const region = prompt && state.scene.regions[pieces[prompt.asks[0].piece].region];
  if (region) reveal(spotOf(region));
}

/** @param {Offer | undefined} offer */
export function takeOffer(offer) {
  const number = offer ? (table.game?.prompt?.offers.indexOf(offer) ?? -1) : -1;
  return number >= 0 && play("take", number);
}

/** Show the end of an earlier turn. The game stays as it is. @param {number} turn */
export function lookAt(turn) {
  return send("game", { turn: Math.max(1, Math.min(turn, table.game?.turns ?? 1)) });
}

/**
 * The question before the player: for the piece that is picked, if that is one who may go next.
 * A click on the board takes one of `aimed`.
 * @param {Game} game
 */
export function askedNow({ prompt, pieces }) {
  if (!prompt) return null;
  const asked = prompt.asks.find(({ piece }) => piece === table.picked) ?? prompt.asks[0];
  const offers = prompt.offers.filter(({ piece }) => piece === asked.piece);
  const { abilities } = pieces[asked.piece];
  const shots = offers.filter(({ why }) => why?.length);
  const weapon = shots.find(({ ability }) => abilities[ability ?? -1].slot === "weapon");
  const armed = table.armed ?? (weapon ?? shots[0])?.ability ?? null;
  const aimed = prompt.kind === "act" ? shots.filter(({ ability }) => ability === armed) : offers;
  return { ...asked, kind: prompt.kind, offers, armed, aimed };
}

/** A piece that is picked only to be looked at. @param {Game} game */
export function inspected(game) {
  return table.picked !== null && table.picked !== askedNow(game)?.piece ? table.picked : null;
}

/** @param {number | null} piece */
export function pick(piece) {
  Object.assign(table, { picked: piece, armed: null });
}
