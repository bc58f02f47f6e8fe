/** Where pieces stand inside a region. Each keeps its place while others come and go. */
/** @import {Region, XY} from "../types.js" */

import { spotOf } from "../board/marks.js";
import { covers, distance } from "../board/pointing.js";
import { state } from "../state.js";

/** @typedef {{at: XY, size: number}} Place */
/** @typedef {{seats: Place[], taken: Map<number, Place>, turn: number}} Seating The best seats come first. */

/** A piece's radius, as shares of the board's longer side. A crowd takes the first that fits. */
const SIZES = [64, 74, 86, 100, 116, 135].map((parts) => 1 / parts);
/** Ways to lay the rows of seats over a region's middle, in seats across and down. */
const SHIFTS = [
  [0, 0],
  [0.5, 0],
  [0.5, 1 / 3],
];
/** Points of a piece, in radii, that should lie inside its region. */
const RIM = Array.from({ length: 8 }, (_, n) =>
  [Math.cos, Math.sin].map((wave) => wave((n * Math.PI) / 4)),
);

/**
 * Pieces shrink when a crowd needs it, and grow again only between turns.
 * @param {Region} region @param {number[]} crowd @param {number} turn @param {Seating} [before]
 * @returns {Seating}
 */
export function seatCrowd(region, crowd, turn, before) {
  const stayers = [...(before?.taken ?? [])].filter(([piece]) => crowd.includes(piece));
  const isRoomy = before && stayers.length > 0 && before.seats.length >= crowd.length;
  const best = isRoomy && before.turn === turn ? before.seats : findSeats(region, crowd.length);
  const seats = isRoomy && best[0].size <= before.seats[0].size ? before.seats : best;
  const free = new Set(seats);
  const taken = new Map();
  const sit = (/** @type {number} */ piece, /** @type {Place} */ seat) => {
    taken.set(piece, seat);
    free.delete(seat);
  };
  // When the seats have changed, the shortest shuffles are made first.
  const shuffles = stayers
    .flatMap(([piece, { at }]) =>
      seats.map((seat) => ({ piece, seat, far: distance(at, seat.at) })),
    )
    .sort((a, b) => a.far - b.far);
  for (const { piece, seat } of shuffles) if (!taken.has(piece) && free.has(seat)) sit(piece, seat);
  for (const piece of crowd) if (!taken.has(piece)) sit(piece, [...free][0]);
  return { seats, taken, turn };
}

/** The largest seats of which enough lie wholly inside, or else those that stray least. @param {Region} region @param {number} count */
function findSeats(region, count) {
  const { panels, size: own, hex } = state.scene;
  // All the panels are shown at once, so each is smaller.
  const side = Math.max(...own, ...panels.flatMap(({ size }) => size)) * (panels.length ? 1.8 : 1);
  const reach = Math.ceil(Math.sqrt(count)) + 3;
  /** @type {ReturnType<typeof layRows>} */
  let seats = [];
  for (const share of SIZES) {
    const size = hex ? Math.min(1.4 * side * share, 34 * share * region.room) : side * share;
    for (const shift of SHIFTS) {
      seats = layRows(region, size, shift, reach);
      const inside = seats.filter(({ outside }) => !outside);
      if (inside.length >= count) return inside;
    }
  }
  return seats.slice(0, count);
}

/** Those inside come first, and then those near the middle and clear of the name. @param {Region} region @param {number} size @param {number[]} shift @param {number} reach */
function layRows(region, size, [across, down], reach) {
  const [x, y] = spotOf(region);
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, n) => n - reach);
  const seats = offsets.flatMap((row) =>
    offsets.map((column) => {
      /** @type {XY} */
      const at = [x + 2.3 * size * (column + across + (row % 2) / 2), y + 2 * size * (row + down)];
      const isOnName = !row && !state.scene.hex && Math.abs(column) < 2;
      const outside = RIM.filter(
        ([u, v]) => !covers(region, [at[0] + u * size, at[1] + v * size]),
      ).length;
      const rank = (isOnName ? 1.6 : 0) - Math.sign(row) / 9 + distance(at, [x, y]) / (2 * size);
      return { at, size, outside, rank };
    }),
  );
  return seats.sort((a, b) => a.outside - b.outside || a.rank - b.rank);
}
