/** The designer's own paragraphs for the rules page. */

import { act, state } from "../store.js";
import { aside, button, dialog } from "../ui/controls.js";
import { html } from "../ui/dom.js";

export function editHouseRules() {
  const list = html("div", { class: "house-rules" });
  /** @type {[HTMLInputElement, HTMLTextAreaElement][]} */
  const fields = [];

  function add(name = "", text = "") {
    const named = { "aria-label": "Heading", placeholder: "Heading", maxlength: 500 };
    const heading = html("input", { type: "text", value: name, ...named });
    const body = html(
      "textarea",
      {
        rows: 4,
        "aria-label": "Rule",
        placeholder: "The rule",
        // Here Enter begins a new line, and does not save.
        onkeydown: (/** @type {KeyboardEvent} */ event) =>
          event.key === "Enter" && event.stopPropagation(),
      },
      text,
    );
    fields.push([heading, body]);
    list.append(heading, body);
    return heading;
  }

  async function save() {
    const rules = fields.map(([heading, body]) => [heading.value, body.value]);
    if (await act("house_rules", { rules })) box.close();
  }

  for (const [name, text] of state.scene.houseRules) add(name, text);
  if (!fields.length) add();
  const box = dialog(
    "House rules",
    aside("These print on the rules page. Empty one to take it out. The bots do not play by them."),
    list,
    html(
      "div",
      { class: "house-rules-foot" },
      button("Add another", () => add().focus()),
      button("Save the rules", save, { class: "button primary" }),
    ),
  );
  fields[0][0].focus();
}
