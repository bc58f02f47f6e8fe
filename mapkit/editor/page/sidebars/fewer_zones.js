/** Renumbering to fewer zones, with a warning first where that loses sight for good. */

import { call } from "../server.js";
import { act, settled, state, titleOf } from "../store.js";
import { aside, button, counted, dialog, field, heading, row } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { complain, dismiss } from "../ui/toasts.js";

export function zoneBudget() {
  /** @param {string} label @param {string} key */
  const limit = (label, key) => {
    const set = (/** @type {string} */ text) => renumber({ [key]: text.trim() || 0 });
    return row(label, field(label, state.scene.settings[key], set, { placeholder: "no limit" }));
  };
  return [
    heading("Fewer zones"),
    button("Renumber to the fewest", () => renumber({ repack: true }), { icon: "derive" }),
    limit("In all", "max_zones"),
    limit("A region", "max_per_region"),
    aside("To keep within a limit, deriving may give up some pairs. It lists them."),
  ];
}

/** @param {object} how @returns {Promise<unknown>} Null if it was refused. */
async function renumber(how) {
  // Sight that comes from the level can be derived again. Here the zones are its only record.
  if (state.scene.settings.sightFrom === "zones") {
    await settled();
    dismiss();
    const changes = await call("ask/fewer_zones", { body: how }).catch(complain);
    if (!changes) return null;
    if (changes.gained.length + changes.lost.length && !(await agrees(changes))) return false;
  }
  return act("derive_zones", how);
}

/** @param {{gained: string[][], lost: string[][]}} changes @returns {Promise<boolean>} */
function agrees({ gained, lost }) {
  /** @param {string[][]} pairs @param {string} verb */
  const lines = (pairs, verb) =>
    pairs.map((ids) =>
      html("li", {}, ids.map((id) => titleOf(state.scene.regions[id])).join(verb)),
    );
  return new Promise((resolve) => {
    const box = dialog(
      `Change the sight of ${counted(gained.length + lost.length, "pair")}?`,
      aside(
        "On this board the zones are the only record of who sees whom. Lifting the limit later will not bring these pairs back: only Undo will.",
      ),
      html(
        "ul",
        { class: "changes" },
        ...lines(gained, " would see "),
        ...lines(lost, " would no longer see "),
      ),
      button("Renumber", () => box.close("yes"), { class: "button primary" }),
    );
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}
