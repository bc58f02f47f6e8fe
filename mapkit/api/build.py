"""Checking and printing every map of a workspace."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mapkit.api.lint import lint_maps
from mapkit.api.render import Printed, render_map
from mapkit.errors import MapkitError, shown
from mapkit.files.workspace import Where, find_maps, output_path
from mapkit.lint.report import Report
from mapkit.progress import Progress, silent


@dataclass(frozen=True)
class Built:
    """One map's outcome. Without `printed`, its `report` has errors, or else `error` says why."""

    path: Path
    report: Report
    printed: Printed | None = None
    error: MapkitError | None = None


def build_maps(
    places: Where | Iterable[Where] = (),
    *,
    paper: str | None = None,
    strict: bool = False,
    progress: Progress = silent,
) -> list[Built]:
    """Lint maps, and print each that has no errors into `output/`. One failure stops no other.

    By default these are the current workspace's maps. With `strict`, a warning stops a map too.
    """
    paths = find_maps([places] if isinstance(places, Path | str) else places)
    taken: dict[str, Path] = {}
    built = []
    for number, path in enumerate(paths, 1):

        def report(
            job: str, done: int, total: int, at: str = f"{path.stem} ({number}/{len(paths)})"
        ) -> None:
            progress(f"{at}: {job}", done, total)

        report("Checking", 0, 1)
        first = taken.setdefault(str(output_path(path, ".pdf")).casefold(), path)
        built.append(_build(path, first, paper, strict, report))
    return built


def _build(path: Path, first: Path, paper: str | None, strict: bool, progress: Progress) -> Built:
    report = lint_maps([path], progress=progress)
    if report.errors:
        return Built(path, report, error=report.errors[0])
    if report.failed(strict):
        return Built(path, report)
    if first != path:
        cause = f"its PDF would replace that of {shown(first)}"
        return Built(path, report, error=MapkitError(cause, "rename one of them", file=path))
    try:
        return Built(path, report, render_map(path, paper=paper, progress=progress))
    except MapkitError as error:
        return Built(path, report, error=error)
