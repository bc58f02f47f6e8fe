"""Findings as people read them: the message, the line of the file, and what to do."""

from collections.abc import Iterator

from mapkit.cli.show import Styled, complain, result_styled
from mapkit.errors import MapkitError, counted, listed, shown
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.formats import one_line
from mapkit.lint.report import Checked, Report

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}
_SOURCE_WIDTH = 90


def show_text(report: Report, *, err: bool = False) -> None:
    """Every finding, and on standard error the files that could not be checked."""
    for checked in report.files:
        source = (checked.text or "").split("\n")
        for finding in checked.findings:
            for parts in (*_lines(checked, finding, source), ()):
                result_styled(*parts, err=err)
    show_errors(report)


def show_errors(report: Report) -> None:
    for error in report.errors:
        file, hint = error.file and one_line(shown(error.file)), one_line(error.terminal_hint)
        complain(MapkitError(one_line(error.cause), hint, file=file, line=error.line))


def summary(report: Report) -> str:
    """`2 errors and 1 warning in 3 maps.`, and what `--fix` could do about them."""
    findings = report.findings
    maps = sum(checked.text is not None for checked in report.maps)
    rosters = sum(checked.text is not None for checked in report.rosters)
    read = listed(counted(n, kind) for n, kind in ((maps, "map"), (rosters, "roster")) if n)
    counts = ((sum(f.severity is severity for f in findings), severity) for severity in Severity)
    found = listed(counted(count, severity) for count, severity in counts if count)
    sentences = [f"{found or 'No findings'} in {read}."]
    if unread := sum(checked.text is None for checked in report.files):
        sentences = sentences if unread < len(report.files) else []
        sentences.append(f"{counted(unread, 'file')} could not be checked.")
    fixes = [finding.fix for finding in findings if finding.fix]
    if safe := sum(fix.safe for fix in fixes):
        sentences.append(f"--fix mends {safe:,}.")
    if unsafe := len(fixes) - safe:
        sentences.append(f"--fix --unsafe-fixes mends {unsafe:,}{' more' if safe else ''}.")
    return " ".join(sentences)


def _lines(checked: Checked, finding: Finding, source: list[str]) -> Iterator[tuple[Styled, ...]]:
    yield (
        Styled(f"{one_line(shown(checked.path))}:{finding.line}:", bold=True),
        Styled(f"{finding.severity}[{finding.rule}]:", _COLOURS[finding.severity], bold=True),
        Styled(one_line(finding.message)),
    )
    text = one_line(source[finding.line - 1].strip().expandtabs(2))
    text = text if len(text) <= _SOURCE_WIDTH else text[: _SOURCE_WIDTH - 1] + "…"
    gutter = f"{finding.line:>5} |"
    yield Styled(gutter, "blue"), Styled(text)
    margin = " " * (len(gutter) - 1)
    if finding.hint:
        yield Styled(f"{margin}= help:", "cyan"), Styled(one_line(finding.terminal_hint))
    if fix := finding.fix:
        kind = "= fix:" if fix.safe else "= unsafe fix:"
        yield Styled(margin + kind, "green"), Styled(one_line(fix.title))
