/** Renumbering to fewer zones, with a warning first where that loses sight for good. */

import { call } from "../server.js";
import { state } from "../state.js";
import { act, titleOf } from "../store.js";
import { aside, button, counted, heading, row } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { complain, dismiss } from "../ui/messages.js";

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
  const go = () => act("derive_zones", how);
  // Sight that comes from the level can be derived again. Here the zones are its only record.
  if (state.scene.settings.sightFrom !== "zones") return go();
  dismiss();
  const changes = await call("ask/fewer_zones", { body: how }).catch(complain);
  if (!changes) return null;
  return changes.gained.length + changes.lost.length ? askFirst(changes, go) : go();
}

/** @param {{gained: string[][], lost: string[][]}} changes @param {() => unknown} go */
function askFirst({ gained, lost }, go) {
  /** @param {string[][]} pairs @param {string} verb */
  const lines = (pairs, verb) =>
    pairs.map((ids) =>
      html("li", {}, ids.map((id) => titleOf(state.scene.regions[id])).join(verb)),
    );
  const agree = () => {
    closeDialog();
    return go();
  };
  const content = [
    aside(
      "On this board the zones are the only record of who sees whom. Lifting the limit later will not bring these pairs back: only Undo will.",
    ),
    html(
      "ul",
      { class: "changes" },
      ...lines(gained, " would see "),
      ...lines(lost, " would no longer see "),
    ),
    button("Renumber", agree, { class: "button primary" }),
  ];
  openDialog(`Change the sight of ${counted(gained.length + lost.length, "pair")}?`, () => content);
}
