/** The forms for a character, an ability and a status. */
/** @import {Key} from "./keys.js" */
/** @import {Way, Table} from "./roster.js" */

import { button, iconButton, menu } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { flag, flagAt, group, labelled, MOVES, number, text, word } from "./keys.js";
import { change, freeId, namesAt, statusIds, statusTitle, valueAt } from "./roster.js";

/** @type {Key[]} */
const CHARACTER_NUMBERS = [
  ["health", "Health", ""],
  ["movement", "Move", "2"],
  ["range", "Range", "2"],
  ["priority", "Priority", "0"],
];
/** @type {Key[]} */
const ABILITY_NUMBERS = [
  ["check", "Check", "no roll"],
  ["damage", "Damage", "0"],
  ["healing", "Healing", "0"],
  ["range", "Range", "usual"],
  ["push", "Push", "0"],
  ["pull", "Pull", "0"],
  ["dash", "Dash", "0"],
];
/** @type {Key[]} */
const WAITS = [
  ["cooldown", "Cooldown", "1"],
  ["charge", "Charge", "0"],
  ["seconds", "Real seconds", ""],
];
/** @type {Key[]} */
const STATUS_NUMBERS = [
  ["duration", "Further turns", "2"],
  ["absorbs", "Absorbs", "0"],
  ["damage_per_turn", "Loses a turn", "0"],
  ["healing_per_turn", "Heals a turn", "0"],
  ["movement", "Move ±", "0"],
  ["range", "Range ±", "0"],
  ["damage", "Deals ±", "0"],
  ["damage_taken", "Takes ±", "0"],
];
/** @type {[string, string][]} */
const TARGETS = [
  ["", "As suits it"],
  ["enemy", "An enemy"],
  ["ally", "An ally"],
  ["self", "Its user"],
  ["both", "Both teams"],
];
/** @type {[string, string][]} */
const CROSSES = [
  ["open", "Black borders"],
  ["", "Black, or down blue"],
  ["climb", "Black or blue"],
  ["any", "Any border"],
];
/** @type {[string, string][]} */
const CLIMBING = [
  ["", "As before"],
  ["true", "Climbs"],
  ["false", "Cannot climb"],
];
const SWORD = { check: 3, damage: 4, range: 0 };

/** What a new ability can begin as: its keys, and those of a status that it gives. @type {Record<string, [Table, Table?]>} */
const STARTS = {
  Attack: [{ check: 3, damage: 3 }],
  "Piercing shot": [{ check: 3, damage: 2, pierce: true }],
  Heal: [{ healing: 3 }],
  Cleanse: [{ cleanse: true }],
  "Knock-back": [{ check: 3, push: 2 }],
  Dash: [{ dash: 2 }],
  Barrier: [{ target: "ally" }, { absorbs: 4 }],
  Poison: [{ target: "enemy", check: 3 }, { damage_per_turn: 1 }],
  Vanish: [{ target: "self" }, { duration: 1, targetable: false }],
  Blade: [{ target: "self" }, { duration: 3, weapon: SWORD }],
  "Own rule": [{ text: "Write its rule here." }],
};

/** @param {string} id */
export function characterForm(id) {
  const way = ["characters", id];
  const basics = /** @type {Table[]} */ (valueAt([...way, "basic"]) ?? []);
  const hasUltimate = Boolean(valueAt([...way, "ultimate"]));
  return [
    group(
      "Character",
      null,
      text(way, "", ["name", "Name", id], "wide"),
      text(way, "", ["role", "Role", ""]),
      ...CHARACTER_NUMBERS.map((key) => number(way, "", key)),
      flag(way, "", "climber", "Climbs"),
      text(way, "", ["portrait", "Portrait", "faces/name.png"]),
      text(way, "", ["text", "Words on the card", ""], "widest"),
    ),
    abilityForm([...way, "weapon"], "Weapon", WAITS, false),
    ...basics.map((_, place) => {
      const title = basics[1] ? `Basic ${place + 1}` : "Basic";
      return abilityForm([...way, "basic", place], title, WAITS, true);
    }),
    hasUltimate && abilityForm([...way, "ultimate"], "Ultimate", WAITS, true),
    html(
      "div",
      { class: "adders" },
      adder("Add a basic ability", [...way, "basic", basics.length], { cooldown: 3 }),
      !hasUltimate && adder("Add an ultimate", [...way, "ultimate"], { charge: 10 }),
    ),
  ];
}

/** @param {string} id */
export function statusForm(id) {
  const way = ["effects", id];
  const weapon = [...way, "weapon"];
  const climbing = String(flagAt([...way, "climbing"]) ?? "");
  const setClimbing = (/** @type {string} */ value) =>
    change("climbing", [[...way, "climbing"], value ? value === "true" : null]);
  return [
    group(
      statusTitle(id),
      null,
      ...STATUS_NUMBERS.map((key) => number(way, "", key)),
      labelled("Climbing", "wide", menu("Climbing", CLIMBING, climbing, setClimbing)),
      flag(way, "", "targetable", "Can be targeted", true),
      flag(way, "", "can_move", "Can move", true),
      flag(way, "", "can_act", "Can act", true),
    ),
    valueAt(weapon)
      ? abilityForm(weapon, "Swapped weapon", [], true)
      : html(
          "div",
          { class: "adders" },
          button("Swap the bearer’s weapon", () => change("the swapped weapon", [weapon, SWORD])),
        ),
  ];
}

/** @param {Way} way @param {string} title @param {Key[]} waits @param {boolean} isOptional */
function abilityForm(way, title, waits, isOptional) {
  const remove = () =>
    change(`deleting ${valueAt([...way, "name"]) ?? "the ability"}`, [way, null]);
  const moves = MOVES.some((key) => valueAt([...way, key]));
  return group(
    title,
    isOptional && iconButton("close", `Delete ${title}`, remove),
    text(way, title, ["name", "Name", ""], "wide"),
    word(way, title, "target", "Aimed at", TARGETS),
    ...[...ABILITY_NUMBERS, ...waits].map((key) => number(way, title, key)),
    moves && word(way, title, "crosses", "Moves them over", CROSSES),
    html(
      "div",
      { class: "flags" },
      flag(way, title, "area", "Whole region"),
      flag(way, title, "pierce", "Along a line"),
      flag(way, title, "cleanse", "Cleanses"),
    ),
    statuses(way, title, "effects", "The target gets"),
    statuses(way, title, "self_effects", "The user gets"),
    text(way, title, ["text", "Words on the card", ""], "widest"),
  );
}

/** @param {string} label @param {Way} way @param {Table} wait */
function adder(label, way, wait) {
  /** @param {string} name */
  function add(name) {
    const [ability, status] = STARTS[name];
    if (!status) return change(`adding ${name}`, [way, { name, ...ability, ...wait }]);
    const id = freeId(name, "effects");
    const keys = { name, ...ability, effects: [id], ...wait };
    return change(`adding ${name}`, [["effects", id], status], [way, keys]);
  }
  const starts = Object.keys(STARTS).map((name) => /** @type {[string, string]} */ ([name, name]));
  return menu(label, [["", `${label}…`], ...starts], "", (name) => name && add(name));
}

/** @param {Way} way @param {string} owner @param {string} key @param {string} label */
function statuses(way, owner, key, label) {
  const given = namesAt([...way, key]);
  const set = (/** @type {string[]} */ ids) =>
    change("the statuses", [[...way, key], ids.length ? ids : null]);
  const chips = given.map((id) =>
    button(`${statusTitle(id)} ×`, () => set(given.filter((other) => other !== id)), {
      class: "chip",
      "aria-label": `${owner} ${label}: take off ${statusTitle(id)}`,
    }),
  );
  const others = statusIds()
    .filter((id) => !given.includes(id))
    .map((id) => /** @type {[string, string]} */ ([id, statusTitle(id)]));
  const add = menu(`${owner} ${label}`, [["", "Add…"], ...others], "", (id) => set([...given, id]));
  return labelled(label, "half", ...chips, add);
}
