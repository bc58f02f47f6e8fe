"""Judging a map's balance from its layout."""

from typing import Any

from mapkit.api.maps import MapSource, working_on
from mapkit.api.reports import report_path, write_report
from mapkit.balance.analysis import Analysis, analyze_board
from mapkit.balance.plain_data import plain_data
from mapkit.files.workspace import Where
from mapkit.progress import Progress, silent


def analyze_map(
    map_file: MapSource, *, output: Where | None = None, progress: Progress = silent
) -> dict[str, Any]:
    """The sight curve, distances, chokepoints and sightlines, as `analyze --format json` gives.

    With an `output`, a PDF report is written there too.
    """
    return dict(plain_data(run_analysis(map_file, output=output, progress=progress)))


def run_analysis(
    map_file: MapSource, *, output: Where | None = None, progress: Progress = silent
) -> Analysis:
    """As `analyze_map`, with a typed result."""
    target = report_path(output)
    with working_on(map_file) as document:
        found = analyze_board(document.board, document.title, progress)
        if target:
            from mapkit.balance.analysis_report import analysis_report

            write_report(target, analysis_report(document.board, found))
        return found
