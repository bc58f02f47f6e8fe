"""Judging a map's balance from its layout."""

from pathlib import Path
from typing import Any

from mapkit.api.maps import working_on
from mapkit.balance.analysis import analysis
from mapkit.balance.reports import analysis_report
from mapkit.errors import MapkitError
from mapkit.files.disk import write_bytes
from mapkit.files.workspace import Where
from mapkit.progress import Progress, silent
from mapkit.render.report_parts import Report


def analyze_map(
    map_file: Where, *, output: Where | None = None, progress: Progress = silent
) -> dict[str, Any]:
    """The sight curve, distances, chokepoints and sightlines, as `analyze --format json` gives.

    With an `output`, a PDF report is written there too.
    """
    target = report_path(output)
    with working_on(map_file) as document:
        found = {"name": document.title, **analysis(document.board, progress)}
        if target:
            write_report(target, analysis_report(document.board, found))
        return found


def report_path(output: Where | None) -> Path | None:
    """Checked before the work is done, and so that no map is written over by a slip."""
    if output is not None and Path(output).suffix.lower() != ".pdf":
        raise MapkitError("a report is a PDF", "end its name in .pdf", file=Path(output))
    return None if output is None else Path(output)


def write_report(target: Path, report: Report) -> None:
    from mapkit.render.report import report_pdf

    write_bytes(target, report_pdf(report))
