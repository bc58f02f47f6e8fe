/** The form for what a roster says of the whole game: who is fielded, and the open rules. */

import { teamTitle } from "../balance/view.js";
import { state } from "../state.js";
import { button, menu, sentence } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { flag, group, labelled, number, text, word } from "./keys.js";
import { change, namesAt, roster, valueAt } from "./roster.js";

const RULES = ["rules"];
const ORDERS = [
  "ultimate, basic, weapon",
  "ultimate, weapon, basic",
  "basic, ultimate, weapon",
  "basic, weapon, ultimate",
  "weapon, ultimate, basic",
  "weapon, basic, ultimate",
];
/** @type {[string, string][]} */
const HOLDING = [
  ["", "With no enemy there"],
  ["majority", "With more there"],
];

export function rulesForm() {
  return [
    group(
      "Teams",
      null,
      text([], "", ["name", "Title of the roster", ""]),
      ...teamsWith(Object.keys(valueAt(["teams"]) ?? {})).map(([key, title]) => lineup(key, title)),
    ),
    group(
      "Winning",
      null,
      count("hold_to_win", "Turns held to win (0: never)"),
      count("eliminations_to_win", "Eliminations to win (0: never)"),
      count("turn_limit", "Most turns in a game"),
      word(RULES, "", "holding", "A team holds a region", HOLDING),
      defender(),
    ),
    group(
      "Moving and attacking",
      null,
      count("die", "Sides of the die"),
      order(),
      flags(
        choice("sure_rolls", "A 1 always misses, and the top face hits"),
        choice("alternate_ties", "Teams alternate at equal priority"),
        choice("enemies_block", "A move ends at an enemy"),
        choice("spent_if_unseen", "A failed roll for sight spends the ability"),
      ),
    ),
    group(
      "Charging and falling",
      null,
      count("charge_per_turn", "Charge for a turn"),
      count("charge_per_hit", "Charge for a weapon’s hit"),
      count("respawn_turns", "Turns out after a fall"),
      flags(
        choice("respawns", "The fallen come back"),
        choice("keep_charge", "They keep their charge"),
        choice("fallen_act", "They still act as they fall"),
      ),
    ),
  ];
}

/**
 * The map's teams and any other that the roster names, each in the roster's spelling, with its title.
 * @param {string[]} named @returns {[string, string][]}
 */
function teamsWith(named) {
  const teams = state.scene.teams.map(([id]) => id);
  const others = named.filter((key) => !teams.some((id) => isAlike(id, key)));
  return [...teams, ...others].map((id) => [
    named.find((key) => isAlike(id, key)) ?? id,
    sentence(teamTitle(id)),
  ]);
}

function defender() {
  const way = [...RULES, "defender"];
  const set = (/** @type {string} */ id) => change("the defender", [way, id || null]);
  const teams = teamsWith(namesAt(way));
  const control = menu("Defender", [["", "Neither team"], ...teams], valueAt(way) ?? "", set);
  return labelled("Only defends, and wins on time", "wide", control);
}

/** One that is not listed fields everyone. @param {string} key @param {string} title */
function lineup(key, title) {
  const way = ["teams", key];
  const everyone = Object.keys(valueAt(["characters"]));
  const fielded = valueAt(way) ? namesAt(way) : everyone;
  const set = (/** @type {string[] | null} */ ids) => change(`the team ${title}`, [way, ids]);
  const nameOf = (/** @type {string} */ id) =>
    valueAt(["characters", everyone.find((one) => isAlike(one, id)) ?? id, "name"]) ?? id;
  const chips = fielded.map((id, place) =>
    button(`${nameOf(id)} ×`, () => set(fielded.filter((_, other) => other !== place)), {
      class: "chip",
      key: `${place} ${id}`,
      "aria-label": `${title}: take out ${nameOf(id)}`,
    }),
  );
  /** @type {[string, string][]} */
  const choices = [["", "Add…"]];
  for (const id of everyone) choices.push([id, nameOf(id)]);
  return labelled(
    `Who plays for ${title}${valueAt(way) ? "" : ": one of everyone"}`,
    "widest lineup",
    ...chips,
    menu(`${title}: add`, choices, "", (id) => set([...fielded, id])),
    Boolean(valueAt(way)) &&
      button("One of everyone", () => set(null), { "aria-label": `${title}: one of everyone` }),
  );
}

function order() {
  const way = [...RULES, "order"];
  const usual = roster()?.usualRules.order.join(", ");
  const chosen = namesAt(way).join(", ").toLowerCase() || usual;
  const set = (/** @type {string} */ slots) =>
    change("the order", [way, slots === usual ? null : slots.split(", ")]);
  const choices = ORDERS.map((slots) => /** @type {[string, string]} */ ([slots, slots]));
  return labelled("Order of abilities", "wide", menu("Order of abilities", choices, chosen, set));
}

/** @param {string} key @param {string} label */
function count(key, label) {
  return number(RULES, "", [key, label, String(roster()?.usualRules[key])], "wide");
}

/** @param {string} key @param {string} label */
function choice(key, label) {
  return flag(RULES, "", key, label, roster()?.usualRules[key]);
}

/** @param {import("../ui/dom.js").Child[]} boxes */
function flags(...boxes) {
  return html("div", { class: "flags widest" }, ...boxes);
}

/** @param {string} one @param {string} other */
function isAlike(one, other) {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}
