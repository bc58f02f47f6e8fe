/** Live lint. The quick rules run after each edit, and those that read the evidence in a pause. */
/** @import {Box, XY} from "../types.js" */

import { show } from "../board/layers.js";
import { cased, dots } from "../board/marks.js";
import { fit } from "../board/viewport.js";
import { call, Lost, Refusal } from "../server.js";
import { act, on, select, state } from "../store.js";
import { aside, button, counted, heading, sentence, withCode } from "../ui/controls.js";
import { byId, html, panel } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} hint
 * @property {string[]} regions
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
  const { rule, severity, message, hint, regions, fix } = finding;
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
      button(sentence(fix), () => act("fix", { rule, id: finding.id }), { class: "button fix" }),
  );
}

/** @param {Finding} finding */
function goTo({ regions, mark, bounds }) {
  select(regions);
  show(
    "finding",
    cased(mark, "fault"),
    dots(mark.filter((line) => line.length === 1).flat(), "fault"),
  );
  if (bounds) fit(bounds, { margin: 180, closest: 2.5 });
}
