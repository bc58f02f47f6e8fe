"""`mapkit lint`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mapkit import __version__
from mapkit.cli.options import FILE, format_option
from mapkit.cli.show import (
    CANNOT_RUN,
    FINDINGS,
    note,
    result,
    result_for_ci,
    result_json,
    result_xml,
)
from mapkit.cli.waiting import progress
from mapkit.errors import shown

if TYPE_CHECKING:
    from mapkit.lint.report import Report


def _rules(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


_RULES: dict[str, Any] = {"metavar": "RULE,...", "multiple": True, "callback": _rules}


@click.command("lint")
@click.argument("places", metavar="[PATH]...", nargs=-1, type=click.Path())
@format_option("text", "json", "github", "sarif", "junit")
@click.option("--select", help="Check only these rules.", **_RULES)
@click.option("--ignore", help="Do not check these rules.", **_RULES)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Make the fixes that change nothing in play.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff: the other fixes too.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option("--picture", type=FILE, metavar="FILE.png", help="Mark the findings on the board.")
def command(
    places: tuple[str, ...], form: str, strict: bool, picture: Path | None, **options: Any
) -> None:
    """Check maps and rosters for faults.

    Each PATH is a map, a roster or a folder; the default is the workspace. The status is 1 if there
    are errors, and 2 if a file could not be checked. `mapkit rule` explains the rules.
    """
    from mapkit.api.lint import lint_maps
    from mapkit.cli.findings import summary

    if options["unsafe_fixes"] and not (options["fix"] or options["diff"]):
        raise click.UsageError("--unsafe-fixes goes with --fix, or with --diff to preview it")
    report = lint_maps(places, picture=picture, progress=progress, **options)
    _show(report, form, strict, options["diff"])
    _show_fixes(report, form, options["diff"])
    if form == "text":
        note(summary(report))
    if picture and any(checked.document for checked in report.maps):
        note(f"Wrote {shown(picture)}.")
    if report.failed(strict):
        raise click.exceptions.Exit(CANNOT_RUN if report.errors else FINDINGS)


def _show(report: "Report", form: str, strict: bool, preview: bool) -> None:
    from mapkit.cli.findings import show_errors, show_text
    from mapkit.lint import formats

    if form == "text":
        show_text(report, err=preview)
        return
    if form == "github":
        for line in formats.github(report):
            result_for_ci(line)
    elif form == "junit":
        result_xml(formats.junit(report, strict))
    elif form == "sarif":
        result_json(formats.sarif(report, __version__))
    else:
        result_json(formats.json_data(report))
    show_errors(report)


def _show_fixes(report: "Report", form: str, preview: bool) -> None:
    from mapkit.lint.formats import one_line

    for checked in report.maps:
        if checked.diff:
            (result if form == "text" else note)(checked.diff)
        for finding in checked.fixed:
            done = f"{'Would fix' if preview else 'Fixed'} {finding.rule} in {shown(checked.path)}"
            note(one_line(f"{done}: {finding.fix.title if finding.fix else ''}."))
