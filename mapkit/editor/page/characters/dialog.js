/** The roster's window: its characters, statuses and rules, the form of one, and its card. */
/** @import {Roster, Way} from "./roster.js" */

import { enqueue } from "../gestures.js";
import { address } from "../server.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, button, iconButton, menu } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { dropDraft, field, unsavedField } from "../ui/fields.js";
import { isCommand, latinKey } from "../ui/keyboard.js";
import { characterForm, statusForm } from "./forms.js";
import { change, freeId, redo, roster, statusTitle, stepToRedo, undo, valueAt } from "./roster.js";
import { rulesForm } from "./rules.js";

/** @typedef {"characters" | "effects"} Kind */

const NEW = {
  characters: (/** @type {string} */ name) => ({
    name,
    health: 8,
    weapon: { name: "Weapon", check: 4, damage: 2 },
  }),
  effects: () => ({ duration: 2 }),
};

const held = own("characters", { kind: /** @type {Kind | "rules"} */ ("characters"), id: "" });

export function editCharacters() {
  openDialog("Characters", () => {
    const found = roster();
    if (!found) return [html("div", { class: "characters" })];
    const body = found.trouble ? [aside(found.trouble)] : parts();
    return [html("div", { class: "characters", onkeydown: pressKey }, topBar(found), ...body)];
  });
}

/** While a field has typing in it, the keys are that field's. @param {KeyboardEvent} event */
function pressKey(event) {
  const key = latinKey(event);
  if (!isCommand(event) || !["z", "y"].includes(key) || unsavedField()) return;
  event.preventDefault();
  event.stopPropagation();
  enqueue(key === "y" || event.shiftKey ? redo : undo);
}

/** @param {Roster} found */
function topBar({ name, rosters, undo: step }) {
  const choices = [...new Set(["", ...rosters, name])].map(
    (one) => /** @type {[string, string]} */ ([one, one || "Built in"]),
  );
  const again = stepToRedo();
  const saved = name
    ? "Each change is saved in its file, for every map that plays it."
    : "Change anything, and this map gets a copy of its own.";
  return html(
    "header",
    {},
    html("span", {}, "This map plays"),
    menu("This map’s roster", choices, name, (chosen) => act("use_roster", { name: chosen })),
    aside(saved),
    iconButton("undo", "Undo in the roster", undo, {
      title: step && `Undo ${step}`,
      "aria-disabled": String(!step),
    }),
    iconButton("redo", "Redo in the roster", redo, {
      title: again && `Redo ${again.title}`,
      "aria-disabled": String(!again),
    }),
  );
}

function parts() {
  if (held.kind === "rules") {
    return [
      contents("rules", ""),
      html("div", { class: "form whole", key: "rules" }, ...rulesForm()),
    ];
  }
  const isThere = Object.hasOwn(valueAt([held.kind]) ?? {}, held.id);
  const kind = isThere ? held.kind : "characters";
  const id = isThere ? held.id : Object.keys(valueAt(["characters"]))[0];
  const form = kind === "characters" ? characterForm(id) : statusForm(id);
  return [
    contents(kind, id),
    html("div", { class: "form", key: `${kind} ${id}` }, ...form),
    html(
      "figure",
      {},
      card(kind === "characters" ? id : giverOf(id)),
      button(`Delete ${titleOf(kind, id)}`, () => remove(kind, id), { "data-name": "Delete" }),
    ),
  ];
}

/** @param {Kind | "rules"} kind @param {string} id */
function show(kind, id) {
  dropDraft();
  Object.assign(held, { kind, id });
}

/** @param {Kind | "rules"} kind @param {string} id */
function contents(kind, id) {
  return html(
    "nav",
    {},
    button("Teams and rules", () => show("rules", ""), {
      class: null,
      "aria-pressed": kind === "rules",
    }),
    ...list("characters", "Characters", "New character", kind, id),
    ...list("effects", "Statuses", "New status", kind, id),
  );
}

/** @param {Kind} kind @param {string} title @param {string} label @param {string} shownKind @param {string} shown */
function list(kind, title, label, shownKind, shown) {
  /** @param {string} name */
  async function add(name) {
    const id = freeId(name, kind);
    const answer = await change(`adding ${name}`, [[kind, id], NEW[kind](name)]);
    if (answer) show(kind, id);
    return answer;
  }
  const entries = Object.keys(valueAt([kind]) ?? {}).map((id) =>
    button([titleOf(kind, id)], () => show(kind, id), {
      class: null,
      "data-name": `${title} ${id}`,
      "aria-pressed": kind === shownKind && id === shown,
    }),
  );
  const adder = field(label, "", (name) => name.trim() && add(name.trim()), { placeholder: label });
  return [html("h3", { key: title }, title), ...entries, adder];
}

/** @param {string | undefined} id */
function card(id) {
  if (id === undefined) return aside("No ability gives this status yet, so it is on no card.");
  const src = address("card", { character: id, version: state.scene.version });
  return html("img", { src, alt: `The card of ${titleOf("characters", id)}` });
}

/** The first character with an ability that gives a status. @param {string} status */
function giverOf(status) {
  return Object.keys(valueAt(["characters"])).find((id) => {
    const { weapon, basic = [], ultimate } = valueAt(["characters", id]);
    const given = [weapon, ...basic, ultimate].flatMap((one) => [one?.effects, one?.self_effects]);
    return given.flat().includes(status);
  });
}

/** A character leaves its teams too. @param {Kind} kind @param {string} id */
function remove(kind, id) {
  const teams = Object.entries(kind === "characters" ? (valueAt(["teams"]) ?? {}) : {});
  /** @type {[Way, unknown][]} */
  const without = teams.map(([team, ids]) => {
    const left = [ids].flat().filter((one) => one.toLowerCase() !== id.toLowerCase());
    return [["teams", team], left.length ? left : null];
  });
  return change(`deleting ${titleOf(kind, id)}`, [[kind, id], null], ...without);
}

/** @param {Kind} kind @param {string} id */
function titleOf(kind, id) {
  return kind === "effects" ? statusTitle(id) : (valueAt([kind, id, "name"]) ?? id);
}
