/** The designer's own paragraphs for the rules page. */

import { state } from "../state.js";
import { act } from "../store.js";
import { aside, button } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { focusField } from "../ui/fields.js";

export function editHouseRules() {
  const shown = state.scene.houseRules;
  const rules = shown.map((rule) => [...rule]);
  if (!rules.length) rules.push(["", ""]);

  /** @param {string[]} rule @param {number} index */
  function fields(rule, index) {
    /** @param {number} part @param {string} label @param {string} placeholder */
    const bound = (part, label, placeholder) => ({
      value: rule[part],
      "aria-label": label,
      "data-name": `${label} ${index}`,
      placeholder,
      oninput: (/** @type {any} */ { target }) => rule.splice(part, 1, target.value),
    });
    const heading = { type: "text", maxlength: 500, autofocus: index === 0 };
    return [
      html("input", { ...heading, ...bound(0, "Heading", "Heading") }),
      html("textarea", { rows: 4, ...bound(1, "Rule", "The rule") }),
    ];
  }

  /** @returns {[string, object] | null} */
  function unsent() {
    const isSame = JSON.stringify(rules.filter((rule) => rule.join(""))) === JSON.stringify(shown);
    return isSame ? null : ["house_rules", { rules, shown }];
  }

  /** However the dialog is left, what was typed is saved, as in any other field. */
  async function save() {
    const edit = unsent();
    if (!edit || (await act(...edit))) closeDialog();
  }

  const add = () => focusField(`Heading ${rules.push(["", ""]) - 1}`);
  openDialog(
    "House rules",
    () => [
      aside(
        "These print on the rules page. Empty one to take it out. The bots do not play by them.",
      ),
      html("div", { class: "house-rules" }, ...rules.flatMap(fields)),
      html(
        "div",
        { class: "house-rules-foot" },
        button("Add another", add),
        button("Discard changes", closeDialog),
        button("Save the rules", save, { class: "button primary" }),
      ),
    ],
    { close: save, unsent },
  );
}
