"""Judging a map's balance from its layout."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from mapkit.api.maps import MapSource, working_on
from mapkit.api.reports import report_path, write_report
from mapkit.balance.analysis import Analysis, analyze_board
from mapkit.balance.plain_data import plain_data
from mapkit.errors import MapkitError
from mapkit.files.workspace import Where
from mapkit.matches.agreement import Agreement, measure_agreement
from mapkit.matches.placing import Placed, place_matches
from mapkit.model import Map
from mapkit.progress import Progress, silent


def analyze_map(
    map_file: MapSource, *, output: Where | None = None, progress: Progress = silent
) -> dict[str, Any]:
    """The sight curve, distances, chokepoints and sightlines, as `analyze --format json` gives.

    With an `output`, a PDF report is written there too.
    """
    return dict(plain_data(run_analysis(map_file, output=output, progress=progress)))


def run_analysis(
    map_file: MapSource,
    *,
    output: Where | None = None,
    progress: Progress = silent,
    matches: bool = True,
) -> Analysis:
    """As `analyze_map`, with a typed result. Without `matches`, only the layout is judged."""
    target = report_path(output)
    with working_on(map_file) as document:
        found = analyze_board(document.board, document.title, progress)
        if matches and (placed := place_matches(document.board)):
            found = replace(found, matches=_compare_with_play(document.board, placed))
        if target:
            from mapkit.balance.analysis_report import analysis_report

            write_report(target, analysis_report(document.board, found))
        return found


def _compare_with_play(board: Map, placed: list[Placed]) -> Agreement:
    from mapkit.api.playtest import make_arena
    from mapkit.balance.real_play import with_bots

    found = measure_agreement(board, placed)
    # A board that cannot be played yet can still be held to its matches.
    with suppress(MapkitError):
        return with_bots(found, make_arena(board, None))
    return found
