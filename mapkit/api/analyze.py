"""Judging a map's balance from its layout."""

from typing import Any

from mapkit.api.maps import MapSource, working_on
from mapkit.api.reports import report_path, write_report
from mapkit.balance.analysis import analysis
from mapkit.balance.reports import analysis_report
from mapkit.files.workspace import Where
from mapkit.progress import Progress, silent


def analyze_map(
    map_file: MapSource, *, output: Where | None = None, progress: Progress = silent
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
