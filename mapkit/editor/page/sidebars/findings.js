/** Live lint. The quick rules run after each edit, and those that read the evidence in a pause. */
/** @import {Box, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, dots } from "../board/marks.js";
import { takePanel } from "../board/other_panels.js";
import { fit } from "../board/viewport.js";
import { call, Lost, Refusal } from "../server.js";
import { act, on, select, state } from "../store.js";
import { aside, button, counted, heading, sentence, withCode } from "../ui/controls.js";
import { byId, html, panel } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toasts.js";

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} hint
 * @property {string[]} regions
 * @property {string | null} panel The one that its mark and bounds are on.
 * @property {XY[][]} mark
 * @property {Box | null} bounds
 * @property {string | null} fix
 * @property {string} id
 */

const MOST_SHOWN = 100;
const checks = byId("checks");
const redraw = panel(checks, content);
/** `version` is the scene's that these are of, and `whole` says that the slow rules ran too. */
let report = { findings: /** @type {Finding[]} */ ([]), version: "", whole: false, trouble: "" };
/** The finding that made the selection. @type {Finding | null} */
let visited = null;

on(["selection"], () => {
  visited = null;
});
on(["scene"], checker(false, 200));
on(["scene"], checker(true, 900));
// A long list stays as it is until there is a new one: laying it out would hold up the edit.
on(["scene"], () =>
  report.findings.length ? checks.setAttribute("aria-busy", String(!isDone())) : redraw(),
);
on(["scene", "selection"], () => show("finding"));

/** @param {boolean} whole @param {number} pause */
function checker(whole, pause) {
  let [timer, busy] = [0, false];
  async function check() {
    if (busy) return;
    const { version } = state.scene;
    busy = true;
    const request = { body: {}, params: whole ? { slow: "" } : undefined };
    const answer = await call("findings", request).catch((error) => error);
    busy = false;
    if (version !== state.scene.version || answer instanceof Lost) return soon();
    if (report.version === version && report.whole) return;
    const trouble =
      answer instanceof Refusal ? [answer.message, answer.hint].filter(Boolean).join("; ") : "";
    report = { findings: answer.findings ?? report.findings, version, whole, trouble };
    redraw();
  }
  function soon() {
    clearTimeout(timer);
    timer = setTimeout(check, state.lost ? 2000 : pause);
  }
  return soon;
}

function isDone() {
  return report.whole && report.version === state.scene.version;
}

function content() {
  const { findings, trouble } = report;
  const done = isDone();
  const errors = findings.filter(({ severity }) => severity === "error");
  const warnings = findings.filter(({ severity }) => severity !== "error");
  const tally = (/** @type {Finding[]} */ some, /** @type {string} */ kind) =>
    some.length > 0 && html("span", { class: `tally ${kind}` }, counted(some.length, kind));
  checks.setAttribute("aria-busy", String(!done));
  return [
    heading("Checks", html("div", {}, tally(errors, "error"), tally(warnings, "warning"))),
    trouble && aside(`Not everything was checked: ${trouble}.`),
    !findings.length &&
      !trouble &&
      html(
        "p",
        { class: done ? "clean" : "aside" },
        done && icon("check"),
        done ? "No findings" : "Checking…",
      ),
    html("ul", {}, ...[...errors, ...warnings].slice(0, MOST_SHOWN).map(item)),
    findings.length > MOST_SHOWN && aside(`and ${findings.length - MOST_SHOWN} more`),
  ];
}

/** @param {Finding} finding */
function item(finding) {
  const { rule, severity, message, hint, fix } = finding;
  const words = [
    html("span", {}, sentence(message)),
    html("small", {}, ...withCode(sentence(hint))),
  ];
  return html(
    "li",
    { class: severity, "data-rule": rule },
    html(
      "button",
      { type: "button", title: rule, "data-name": message, onclick: () => goTo(finding) },
      ...words,
    ),
    fix &&
      button(sentence(fix), () => applyFix(finding), {
        class: "button fix",
        "data-name": `Fix ${message}`,
      }),
  );
}

/** The finding leaves the list at once, so that it cannot be fixed twice. @param {Finding} finding */
async function applyFix(finding) {
  if (!(await act("fix", { rule: finding.rule, id: finding.id }))) return;
  report.findings = report.findings.filter((other) => other !== finding);
  if (visited === finding) select([]);
  redraw();
}

/**
 * Delete, just after a click on a finding, means the thing at fault and not the regions round it.
 * @returns {boolean} False if the key is the selection's after all.
 */
export function deleteFinding() {
  const finding = visited;
  if (finding?.fix?.startsWith("remove")) {
    select([]);
    applyFix(finding);
  } else if (finding && state.selection.ids.length > 1) {
    toast(["Nothing was deleted. To delete a region, click it on the board first."]);
  } else return false;
  return true;
}

/** @param {Finding} finding */
function goTo(finding) {
  const { regions, mark, bounds } = finding;
  if (regions.length) takePanel(finding.panel);
  select(regions);
  visited = finding;
  show(
    "finding",
    cased(mark, "fault"),
    dots(mark.filter((line) => line.length === 1).flat(), "fault"),
  );
  if (bounds) fit(bounds, { margin: 180, closest: 2.5 });
}
