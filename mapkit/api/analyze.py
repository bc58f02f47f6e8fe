"""Judging a map's balance from its layout."""

from typing import Any

from mapkit.api.maps import working_on
from mapkit.balance.analysis import analysis
from mapkit.files.workspace import Where
from mapkit.progress import Progress, silent


def analyze_map(map_file: Where, *, progress: Progress = silent) -> dict[str, Any]:
    """The sight curve, distances, chokepoints and sightlines, as `analyze --format json` gives."""
    with working_on(map_file) as document:
        return {"name": document.title, **analysis(document.board, progress)}
