/** Live lint. The quick rules run after each edit, and those that read the evidence in a pause. */
/** @import {Box, Selection, XY} from "../types.js" */

import { cased, dots } from "../board/marks.js";
import { takePanel } from "../board/other_panels.js";
import { fit } from "../board/viewport.js";
import { answerTo, ask } from "../questions.js";
import { cached, memo } from "../render.js";
import { own, state } from "../state.js";
import { act, select } from "../store.js";
import { aside, button, counted, heading, sentence, withCode } from "../ui/controls.js";
import { classes, html, patch } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../ui/messages.js";

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {boolean} slow Its rule reads the evidence.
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
const QUICK = { route: "findings", pause: 200, lasts: true };
const SLOW = { route: "findings?slow=", pause: 900, lasts: true };

const checks = own("checks", {
  /** The latest, from whichever rules answered last. @type {Finding[]} */
  findings: [],
  /** The version that all the rules have run on. */
  whole: "",
  /** The finding that made a selection. @type {{finding: Finding, selection: Selection} | null} */
  visited: null,
});

/**
 * The slow rules' rows keep their places until those answer, so no fix slides under the pointer.
 * @param {{findings: Finding[]}} answer
 */
function hearQuick({ findings }) {
  const { version, regions } = state.scene;
  if (checks.whole === version) return;
  const rows = [...findings];
  for (const [place, old] of checks.findings.entries())
    if (old.slow && old.regions.every((id) => id in regions)) rows.splice(place, 0, old);
  checks.findings = rows;
}

/** @param {{findings: Finding[]}} answer */
function hearSlow({ findings }) {
  Object.assign(checks, { findings, whole: state.scene.version });
}

export function errorsFound() {
  return checks.findings.filter(({ severity }) => severity === "error");
}

/** What is wrong with the map as it is now, in words. */
export async function allErrors() {
  await answerTo("slow findings", {}, { ...SLOW, about: state.scene.version, hear: hearSlow });
  return errorsFound().map(({ message }) => message);
}

export function drawChecks() {
  const about = state.scene.version;
  const slow = ask("slow findings", {}, { ...SLOW, about, hear: hearSlow });
  const quick = ask("findings", {}, { ...QUICK, about, hear: hearQuick, wanted: !slow.fresh });
  const { trouble } = slow.fresh ? slow : quick;
  if (slow.fresh && trouble && checks.findings.some((finding) => finding.slow))
    checks.findings = checks.findings.filter((finding) => !finding.slow);
  const content = memo("checks", [checks.findings, trouble, slow.fresh], () =>
    listFindings(checks.findings, trouble, slow.fresh),
  );
  patch("checks", content, { "aria-busy": !slow.fresh });
}

/** @param {Finding[]} findings @param {string} trouble @param {boolean} done */
function listFindings(findings, trouble, done) {
  const errors = findings.filter(({ severity }) => severity === "error");
  const warnings = findings.filter(({ severity }) => severity !== "error");
  const tally = (/** @type {Finding[]} */ some, /** @type {string} */ kind) =>
    some.length > 0 && html("span", { class: `tally ${kind}` }, counted(some.length, kind));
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

const item = cached((/** @type {Finding} */ finding) => {
  const { rule, severity, message, hint, fix } = finding;
  const words = [
    html("span", {}, sentence(message)),
    html("small", {}, ...withCode(sentence(hint))),
  ];
  return html(
    "li",
    { class: classes(severity, finding.slow && "slow"), key: finding.id, "data-rule": rule },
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
});

/** The finding leaves the list at once, so that it cannot be fixed twice. @param {Finding} finding */
async function applyFix(finding) {
  if (!(await act("fix", { rule: finding.rule, id: finding.id }))) return;
  checks.findings = checks.findings.filter(({ id }) => id !== finding.id);
  if (visitedFinding()?.id === finding.id) select([]);
}

function visitedFinding() {
  return checks.visited?.selection === state.selection ? checks.visited.finding : null;
}

/**
 * Delete, just after a click on a finding, means the thing at fault and not the regions round it.
 * @returns {unknown} False if the key is the selection's after all.
 */
export function deleteFinding() {
  const finding = visitedFinding();
  if (finding?.fix?.startsWith("remove")) {
    select([]);
    return applyFix(finding);
  }
  if (!finding || state.selection.ids.length < 2) return false;
  return say(["Nothing was deleted. To delete a region, click it on the board first."]);
}

/** @param {Finding} finding */
function goTo(finding) {
  const { regions, mark, bounds } = finding;
  if (regions.length) takePanel(finding.panel);
  select(regions);
  checks.visited = { finding, selection: state.selection };
  const points = mark.filter((line) => line.length === 1).flat();
  state.highlight = [cased(mark, "fault"), dots(points, "fault")];
  if (bounds) fit(bounds, { margin: 180, closest: 2.5 });
}
