/** Answers about sight, range and moves, in words. */
/** @import {Fighter} from "./match.js" */

import { make } from "./elements.js";
import { asked, chosenFighter, game, match } from "./match.js";

const ON_A_ROLL = 2;

/** @param {number} change */
export const signed = (change) => (change > 0 ? `+${change}` : change < 0 ? `−${-change}` : "±0");
/** @param {number} change */
const checkChange = (change) =>
  `hit-check ${signed(change)}${change > 0 ? " (harder)" : change < 0 ? " (easier)" : ""}`;
/** @param {number} count */
const steps = (count) => `${count} step${count === 1 ? "" : "s"}`;

/** How one region answers the question. @param {number} to */
export function answer(to) {
  const [from, stage] = [asked.region, game.stages[match.stage]];
  if (asked.mode !== "sight") {
    const count = stage[asked.mode][from][to];
    const reaches = count >= 0 && count <= (chosenFighter()?.movement ?? count);
    return {
      look: reaches ? "in" : "out",
      order: count,
      badge: [`→${count}`],
      said: steps(count),
    };
  }
  const [sight, range, change] = [game.sight, stage.range, game.modifier].map(
    (one) => one[from][to],
  );
  const far = range < 0 ? "out of any range" : `range ${range}`;
  return {
    look: ["out", "in", "roll"][sight],
    order: range < 0 ? Infinity : range,
    badge: [`↔${range < 0 ? "∞" : range}`, change !== 0 && make("b", {}, signed(change))],
    said: `${far}, ${checkChange(change)}${sight === ON_A_ROLL ? ", on an even d6" : ""}`,
  };
}

/** Why the chosen region does not see another. @param {number} to */
export function whyHidden(to) {
  const lost = [asked.region, to].map((index) => game.regions[index]).find((one) => one.visionLoss);
  if (lost) return `${lost.name} has Vision Loss, so nobody sees into it or out of it`;
  return game.hasZones ? "they share no sightline zone" : "a Spire is in the way";
}

/** Whether the chosen piece can hit another, and with what. @param {Fighter} fighter @param {number} other */
export function shot(fighter, other) {
  const [from, to] = [asked.region, match.at[other]];
  const [sight, range, change] = [game.sight, game.stages[match.stage].range, game.modifier].map(
    (one) => one[from][to],
  );
  if (!sight) return { look: "no", verdict: "No", why: [`Not in sight: ${whyHidden(to)}`] };
  const within = fighter.attacks.filter((attack) => range >= 0 && range <= attack.range);
  const far = range < 0 ? "out of any range" : `at range ${range}`;
  if (!within.length) return { look: "no", verdict: "No", why: [`In sight, but too far: ${far}`] };
  const rolls = within.map(({ name, needs }) => {
    const least = needs[change];
    return `${name}: ${least === null ? "no roll is high enough" : least ? `roll ${least}+` : "no roll needed"}`;
  });
  const why = [`In sight ${far}, ${checkChange(change)}`, ...rolls];
  if (within.every(({ needs }) => needs[change] === null))
    return { look: "no", verdict: "No", why };
  return sight === ON_A_ROLL
    ? { look: "maybe", verdict: "On an even d6", why }
    : { look: "yes", verdict: "Can hit", why };
}
