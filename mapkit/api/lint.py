"""Checking maps, and mending what can be mended."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import unified_diff
from functools import partial
from os import PathLike
from pathlib import Path

from mapkit.api.maps import (
    MapSource,
    Words,
    find_sources,
    list_places,
    nominal_path,
    word_list,
    working_on,
)
from mapkit.errors import MapkitError, shown
from mapkit.files.document import Document
from mapkit.files.roster.document import RosterDocument, is_roster_file, rosters_meant_by
from mapkit.files.workspace import MAPS, Where, check_output, current_workspace
from mapkit.lint.check import check, check_roster, chosen_rules
from mapkit.lint.finding import Finding as Finding
from mapkit.lint.fixing import apply_fixes
from mapkit.lint.registry import rule_named
from mapkit.lint.report import Checked, Report
from mapkit.model import Map
from mapkit.progress import Progress, silent


def lint_maps(
    places: MapSource | Iterable[MapSource] = (),
    *,
    select: Words = (),
    ignore: Words = (),
    fix: bool = False,
    unsafe_fixes: bool = False,
    diff: bool = False,
    picture: Where | None = None,
    progress: Progress = silent,
) -> Report:
    """Check maps, rosters and folders of them; by default, the current workspace's.

    `fix` makes the safe fixes, and `unsafe_fixes` the others too. With `diff` they are only
    previewed. A file that cannot be read is in the report, and does not stop the others.
    """
    select, ignore = word_list(select), word_list(ignore)
    chosen_rules(select, ignore)
    if picture is not None and Path(picture).suffix.lower() != ".png":
        raise MapkitError("the picture of findings is a PNG", "end its name in .png", file=picture)
    checker = partial(check, select=select, ignore=ignore, progress=progress)
    job: Callable[[Document], Checked] = partial(_check, checker=checker)
    if fix or unsafe_fixes or diff:
        job = partial(_fix, checker=checker, unsafe=unsafe_fixes, preview=diff)
    maps, rosters = _sort_out(places)
    report = Report(
        tuple(_attempt(job, source) for source in maps),
        tuple(_check_roster(path, select, ignore) for path in rosters),
    )
    if picture is not None:
        _draw(report, Path(picture))
    return report


def list_findings(document: Document, *, slow: bool) -> list[Finding]:
    """One map's findings. Without `slow`, nothing is compared with the evidence."""
    return check(document, slow=slow)


def reads_evidence(rule: str) -> bool:
    return rule_named(rule).slow


def fix_finding(document: Document, rule: str, is_meant: Callable[[Finding], bool]) -> Map:
    """The board with one finding of a rule mended, unsaved."""
    for finding in check(document, select=[rule]):
        if finding.fix and is_meant(finding):
            return finding.fix.edit(document.board)
    raise MapkitError("this finding is no longer there", "the list is being brought up to date")


_Checker = Callable[[Document], list[Finding]]


def _sort_out(
    places: MapSource | Iterable[MapSource],
) -> tuple[list[Path | Map | Document], list[Path]]:
    """The maps and the rosters that some places mean. A workspace has its `rosters/` too."""
    given = list_places(places) or [current_workspace()]
    rosters: list[Path] = []
    others = []
    for place in given:
        found = rosters_meant_by(place) if isinstance(place, str | PathLike) else []
        rosters += found
        if not found or (isinstance(place, str | PathLike) and Path(place, MAPS).is_dir()):
            others.append(place)
    sources = find_sources(others) if others else []
    strays = [source for source in sources if isinstance(source, Path) and is_roster_file(source)]
    return [s for s in sources if s not in strays], list(dict.fromkeys(rosters + strays))


def _check_roster(path: Path, select: list[str], ignore: list[str]) -> Checked:
    try:
        document = RosterDocument.open(path)
    except MapkitError as error:
        return Checked(path, error=error)
    return Checked(
        path, tuple(check_roster(document, select=select, ignore=ignore)), roster=document
    )


def _attempt(job: Callable[[Document], Checked], source: Path | Map | Document) -> Checked:
    try:
        with working_on(source) as document:
            return job(document)
    except MapkitError as error:
        return Checked(nominal_path(source), error=error)


def _check(document: Document, checker: _Checker) -> Checked:
    return Checked(document.path, tuple(checker(document)), document=document)


def _fix(document: Document, checker: _Checker, unsafe: bool, preview: bool) -> Checked:
    try:
        new, mended, left = apply_fixes(document, checker, unsafe=unsafe)
        if not preview:
            return Checked(new.path, tuple(left), fixed=tuple(mended), document=new.save())
    except MapkitError as error:
        # The file is as it was, so its findings still stand.
        error.file = error.file or document.path
        return replace(_check(document, checker), error=error)
    name = shown(document.path)
    before, after = (d.text.replace("\r\n", "\n").rstrip("\n").split("\n") for d in (document, new))
    diff = "\n".join(unified_diff(before, after, f"a/{name}", f"b/{name}", lineterm=""))
    return replace(_check(document, checker), fixed=tuple(mended), diff=diff)


def _draw(report: Report, file: Path) -> None:
    from mapkit.api.views import save_views
    from mapkit.lint.findings_picture import findings_view

    drawn = [(c.document, c.findings) for c in report.maps if c.document]
    drawn = [(document, findings) for document, findings in drawn if findings] or drawn[:1]
    check_output(file, *(c.document.board for c in report.maps if c.document))
    if drawn:
        save_views(file, [findings_view(*both) for both in drawn])
