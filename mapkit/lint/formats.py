"""A report in the forms that other programs read. Users' text stays text in each."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mapkit.errors import MapkitError, shown
from mapkit.lint.finding import Finding
from mapkit.lint.registry import all_rules
from mapkit.lint.report import Checked, Report, fails

_UNREADABLE = "unreadable"
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_NOT_ONE_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Text with its line breaks and control characters spelt out, as in `\\n`."""
    return _NOT_ONE_LINE.sub(lambda match: ascii(match[0])[1:-1], text)


def json_data(report: Report) -> list[dict[str, Any]]:
    return [
        {
            "rule": finding.rule,
            "severity": finding.severity.value,
            "message": finding.message,
            "hint": finding.terminal_hint,
            "file": shown(checked.path),
            "line": finding.line,
            "regions": list(finding.regions),
            "fixable": finding.fix is not None,
            "fix": finding.fix and {"title": finding.fix.title, "safe": finding.fix.safe},
        }
        for checked in report.files
        for finding in checked.findings
    ]


def github(report: Report) -> Iterator[str]:
    """Workflow commands, one a line, that annotate the lines of a pull request."""
    for checked in report.files:
        for f in checked.findings:
            yield _annotation(f.severity, checked.path, f.line, f.rule, f.message, f.terminal_hint)
        if error := checked.error:
            yield _annotation(
                "error", checked.path, error.line, _UNREADABLE, error.cause, error.terminal_hint
            )


def _annotation(
    severity: str, path: Path, line: int | None, name: str, message: str, hint: str | None
) -> str:
    def escaped(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    fields = {"file": shown(path), "line": str(line or 1), "title": f"mapkit ({name})"}
    values = (
        f"{k}={escaped(v).replace(':', '%3A').replace(',', '%2C')}" for k, v in fields.items()
    )
    # GitHub shows ten of each severity beside the lines. The rest are bare text in the log.
    message = f"{fields['file']}:{fields['line']}: {message}"
    text = "\n".join(filter(None, (message, hint))).translate({0x2028: "\n", 0x2029: "\n"})
    return f"::{severity} {','.join(values)}::{one_line(escaped(text))}"


def sarif(report: Report, version: str) -> dict[str, Any]:
    """A SARIF 2.1.0 log. A file that could not be read is a notification, not a result."""
    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.manual},
            "help": {"text": rule.manual, "markdown": rule.manual},
            "defaultConfiguration": {"level": rule.severity.value},
        }
        for rule in all_rules().values()
    ]
    results = [
        {
            "ruleId": f.rule,
            "ruleIndex": list(all_rules()).index(f.rule),
            **_sarif_result(f.severity.value, checked.path, f.line, f.message, f.terminal_hint),
            "properties": {"regions": list(f.regions)},
        }
        for checked in report.files
        for f in checked.findings
    ]
    notifications = [
        _sarif_result("error", checked.path, error.line, error.cause, error.terminal_hint)
        for checked in report.files
        if (error := checked.error)
    ]
    run = {
        "tool": {"driver": {"name": "mapkit", "version": version, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "results": results,
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _sarif_result(
    severity: str, path: Path, line: int | None, message: str, hint: str | None
) -> dict[str, Any]:
    # Even plain SARIF text has [links](…) and {0} placeholders (sections 3.11.5 and 3.11.6).
    text = f"{message}; {hint}" if hint else message
    if "](" in text:
        text = re.sub(r"[\[\]]", r"\\\g<0>", text)
    uri = path.as_uri() if Path(shown(path)).is_absolute() else quote(shown(path), errors="replace")
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": line or 1}}
    return {
        "level": severity,
        "message": {"text": text.replace("{", "{{").replace("}", "}}")},
        "locations": [{"physicalLocation": place}],
    }


def junit(report: Report, strict: bool = False) -> str:
    """A suite for each map and a case for each finding. Only what fails the run is a failure."""
    root = Element("testsuites", name="mapkit")
    for checked in report.files:
        suite = SubElement(root, "testsuite", name=one_line(shown(checked.path)))
        for finding in checked.findings:
            _junit_finding(suite, checked, finding, strict)
        if checked.error:
            _junit_error(suite, checked, checked.error)
        if not len(suite):
            _junit_case(suite, checked, "lint", 1)
        _number_repeats(suite)
    for group in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(count, str(len(group.findall(f".//{tag}"))))
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode")


def _number_repeats(suite: Element) -> None:
    """GitLab shows only the first of the cases that have one name."""
    met: Counter[str] = Counter()
    for case in suite:
        met[name := case.attrib["name"]] += 1
        if met[name] > 1:
            case.set("name", f"{name} #{met[name]}")


def _junit_case(suite: Element, checked: Checked, name: str, line: int) -> Element:
    file = one_line(shown(checked.path))
    return SubElement(suite, "testcase", name=name, classname=file, file=file, line=str(line))


def _junit_finding(suite: Element, checked: Checked, finding: Finding, strict: bool) -> None:
    name = one_line(" ".join((finding.rule, *finding.regions[:2], f"(line {finding.line})")))
    case, message = _junit_case(suite, checked, name, finding.line), one_line(finding.message)
    if fails(finding, strict):
        body = SubElement(case, "failure", type=finding.rule, message=message)
    else:
        body = SubElement(case, "system-out")
    place, hint = f"{case.get('file')}:{finding.line}", one_line(finding.terminal_hint)
    body.text = f"{place}: {finding.severity}[{finding.rule}]: {message}\n{hint}"


def _junit_error(suite: Element, checked: Checked, error: MapkitError) -> None:
    case = _junit_case(suite, checked, _UNREADABLE, error.line or 1)
    body = SubElement(case, "error", type=_UNREADABLE, message=one_line(error.cause))
    body.text = one_line(error.terminal_hint)
