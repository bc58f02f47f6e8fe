/** The game's tables, where the pieces stand, and what the player is asking. */

import { centreOnRegion, show } from "./board.js";
import { byId } from "./elements.js";

/** @typedef {number[][]} Table By the region that one is in, and then the other. */
/** @typedef {"walker" | "climber"} Mover */
/** @typedef {{name: string, range: number, needs: Record<string, number | null>}} Attack */
/** @typedef {{team: string, hollow: boolean, health: number, movement: number, moves: Mover, attacks: Attack[]}} Fighter */
/** @typedef {{name: string, mark: string, colour: string, ink: string, home: number, fighter?: Fighter}} Piece */
/**
 * @typedef {object} Game
 * @property {number[]} extent
 * @property {string} noun
 * @property {boolean} hasZones
 * @property {{id: string, name: string, outline: string, spot: number[], visionLoss: boolean}[]} regions
 * @property {number[]} order The regions by name.
 * @property {number[]} drawn The regions from the bottom up.
 * @property {number[]} dice
 * @property {Piece[]} pieces
 * @property {Table} sight
 * @property {Table} modifier
 * @property {{title: string, range: Table, walker: Table, climber: Table}[]} stages
 */

export const game = /** @type {Game} */ (JSON.parse(byId("game").textContent ?? ""));
/** Pages share one storage, and two maps or two editions may have the same ids. */
const SAVED = `mapkit ${JSON.stringify([document.title, game.regions.map(({ id }) => id), game.pieces])}`;

export const newMatch = () => ({
  stage: 0,
  at: game.pieces.map(({ home }) => home),
  health: game.pieces.map(({ fighter }) => fighter?.health ?? 1),
});

/** Some browsers give a file no storage. The match then lasts as long as the page. */
function savedMatch() {
  try {
    const saved = /** @type {ReturnType<typeof newMatch>} */ (JSON.parse(localStorage[SAVED]));
    return game.stages[saved.stage] ? saved : newMatch();
  } catch {
    return newMatch();
  }
}

export let match = savedMatch();
/** What is being asked about. A piece, a region or a target of −1 is none. */
export const asked = {
  region: -1,
  piece: -1,
  target: -1,
  mode: /** @type {"sight" | Mover} */ ("sight"),
};
export const chosenFighter = () => game.pieces[asked.piece]?.fighter;

/** @param {Partial<typeof asked>} change */
export function ask(change) {
  Object.assign(asked, change);
  const fighter = chosenFighter();
  if (fighter && asked.mode !== "sight") asked.mode = fighter.moves;
  show();
}

/** Ask about something that may be off the screen. @param {Partial<typeof asked>} change */
export function find(change) {
  ask(change);
  centreOnRegion();
}

/** @param {Partial<typeof match>} change */
export function play(change) {
  match = { ...match, ...change };
  try {
    localStorage[SAVED] = JSON.stringify(match);
  } catch {}
  ask(asked.piece < 0 ? {} : { region: match.at[asked.piece] });
}
