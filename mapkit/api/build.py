"""Checking and printing every map of a workspace."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mapkit.api.book import Book
from mapkit.api.lint import lint_maps
from mapkit.api.maps import MapSource, find_sources, nominal_path
from mapkit.api.render import Printed, render_map
from mapkit.errors import MapkitError, shown
from mapkit.files.document import Document
from mapkit.files.workspace import Where, output_path
from mapkit.lint.report import Report
from mapkit.model import Map
from mapkit.progress import Progress, silent


@dataclass(frozen=True)
class Built:
    """One map's outcome. Without `printed`, its `report` has errors, or else `error` says why."""

    path: Path
    report: Report
    printed: Printed | None = None
    error: MapkitError | None = None


def build_maps(
    places: MapSource | Iterable[MapSource] = (),
    *,
    paper: str | None = None,
    strict: bool = False,
    progress: Progress = silent,
    book: Where | None = None,
) -> list[Built]:
    """Lint maps, and print each that has no errors into `output/`. One failure stops no other.

    By default these are the current workspace's maps. With `strict`, a warning stops a map too.
    With `book`, they all go into that one PDF instead, and each `printed` has its path.
    """
    binder = Book(book, paper) if book is not None else None
    sources = find_sources(places)
    taken: dict[str, Path] = {}
    built = []
    for number, source in enumerate(sources, 1):
        path = nominal_path(source)

        def report(
            job: str, done: int, total: int, at: str = f"{path.stem} ({number}/{len(sources)})"
        ) -> None:
            progress(f"{at}: {job}", done, total)

        report("Checking", 0, 1)
        pdf = str(output_path(path, ".pdf")).casefold()
        rival = None if binder else taken.get(pdf)
        taken.setdefault(pdf, path)
        job = binder.add if binder else partial(render_map, paper=paper)
        built.append(_build(source, rival, partial(job, progress=report), strict, report))
    if binder and binder.maps:
        count = binder.write(progress)
        return [
            replace(one, printed=one.printed and replace(one.printed, pages=count)) for one in built
        ]
    return built


def _build(
    source: Path | Map | Document,
    rival: Path | None,
    job: Callable[[MapSource], Printed],
    strict: bool,
    progress: Progress,
) -> Built:
    path = nominal_path(source)
    report = lint_maps([source], progress=progress)
    if report.errors:
        return Built(path, report, error=report.errors[0])
    if report.failed(strict):
        return Built(path, report)
    if rival:
        cause = f"its PDF would replace that of {shown(rival)}"
        return Built(path, report, error=MapkitError(cause, "rename one of them", file=path))
    try:
        return Built(path, report, job(source))
    except MapkitError as error:
        return Built(path, report, error=error)
