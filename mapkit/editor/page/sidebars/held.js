/** The pairs that a lock or an expectation holds, each with its cause and a way to release it. */

import { cased, dots, spotOf } from "../board/marks.js";
import { ask } from "../questions.js";
import { state } from "../state.js";
import { act, selectedRegions, titleOf } from "../store.js";
import { aside, button, counted, highlighting, sentence } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/**
 * @typedef {object} HeldPair
 * @property {[string, string]} between
 * @property {boolean} sees
 * @property {number | null} exposure
 * @property {boolean} against_level
 * @property {boolean | null} expected
 * @property {string[]} locks
 */

const MOST_SHOWN = 200;

export function heldList() {
  const { answer, trouble } = ask("held");
  /** @type {HeldPair[]} */
  const pairs = answer?.pairs ?? [];
  const known = pairs.filter(({ between }) => between.every((id) => id in state.scene.regions));
  const [watcher] = selectedRegions();
  const isMine = (/** @type {HeldPair} */ { between }) => Number(between.includes(watcher?.id));
  known.sort((a, b) => Number(b.sees) - Number(a.sees) || isMine(b) - isMine(a));
  const unmet = known.filter((held) => held.expected === !held.sees && !held.against_level);
  const against = known.filter((held) => held.against_level);
  const others = known.filter((held) => !held.against_level && !unmet.includes(held));
  const rest = `${counted(others.length, `${against.length || unmet.length ? "other " : ""}expectation`)}`;
  return [
    trouble && aside(sentence(trouble)),
    unmet.length > 0 && html("h3", {}, "Expected, and not met"),
    list(unmet, "unmet"),
    against.length > 0 &&
      html("h3", {}, `${counted(against.length, "pair")} held against the level`),
    ...byCause(against),
    others.length > 0 &&
      html(
        "details",
        {},
        html("summary", { "data-name": "Expectations" }, rest),
        list(others, "met"),
      ),
  ];
}

/** One lock holds many pairs, and they are released together. @param {HeldPair[]} against */
function byCause(against) {
  const { regions } = state.scene;
  const groups = [...new Set(against.map(({ locks }) => String(locks)))].map((key) =>
    against.filter(({ locks }) => String(locks) === key),
  );
  return groups.map((group) => {
    const locked = group[0].locks.filter((id) => id in regions).map((id) => titleOf(regions[id]));
    const cause = locked.length ? `the locked zones of ${locked.join(" and ")}` : "an expectation";
    const byLockAlone = group.find(({ expected }) => expected === null);
    const unlock =
      byLockAlone &&
      button("Unlock", () => release(byLockAlone.between), { "data-name": `Unlock ${locked}` });
    const top = html("header", {}, html("b", {}, `Held by ${cause}`), unlock);
    return html("div", { class: "cause" }, top, list(group, "against"));
  });
}

/** @param {HeldPair[]} some @param {string} kind */
function list(some, kind) {
  const more = some.length > MOST_SHOWN && aside(`and ${some.length - MOST_SHOWN} more`);
  return (
    some.length > 0 &&
    html("ul", { class: `held ${kind}` }, ...some.slice(0, MOST_SHOWN).map(item), more)
  );
}

/** @param {HeldPair} held */
function item({ between, sees, exposure, against_level, expected }) {
  const { regions } = state.scene;
  const [one, other] = between.map((id) => titleOf(regions[id]));
  const isUnmet = expected === !sees && !against_level;
  const verb = isUnmet ? (sees ? "should not see" : "should see") : sees ? "sees" : "does not see";
  const level = exposure === null ? "" : `${Math.round(100 * exposure)}% in sight on the level`;
  const ends = between.map((id) => spotOf(regions[id]));
  const word = against_level ? "Release" : "Remove";
  return html(
    "li",
    {
      "data-pair": between.join(" "),
      key: String(between),
      ...highlighting(() => [cased([ends], "fault"), dots(ends, "fault")]),
    },
    html("div", {}, html("span", {}, `${one} ${verb} ${other}`), html("small", {}, level)),
    expected !== null &&
      button(word, () => release(between), { "data-name": `${word} ${between}` }),
  );
}

/** @param {[string, string]} between */
function release(between) {
  return act("release", { between });
}
