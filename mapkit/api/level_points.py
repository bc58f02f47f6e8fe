"""Finding the regions at points of the game: in a map's 3D level, or in its matches."""

import numpy as np
from numpy.typing import ArrayLike

from mapkit.api.maps import MapSource, working_on
from mapkit.errors import MapkitError
from mapkit.geometry.shapes import Floats
from mapkit.hints import advise
from mapkit.level3d.region_floors import Holdings
from mapkit.level3d.solid import plan_matrix
from mapkit.level3d.survey import survey_level
from mapkit.matches.arenas import find_nearest_arena
from mapkit.matches.placing import NOWHERE, Placed, matches_by_panel, place_matches


def regions_at(map_file: MapSource, points: ArrayLike) -> list[str | None]:
    """The id of the region at each point, or None.

    Points are x, y, z as the 3D level's own file has them, or with no level as the matches do.
    A point belongs to the nearest floor below it, or up to a step above it.
    """
    with working_on(map_file) as document:
        board = document.board
        if board.level:
            holdings, places = Holdings(board, survey_level(board.level)), _read_points(points)
            return holdings.find_regions(places @ plan_matrix(board.level)) if len(places) else []
        if matches := place_matches(board):
            return _find_in_matches(matches, _read_points(points))
        if matches_by_panel(board):
            raise MapkitError("this map's match is not lined up", advise("line-up-match"))
        cause = "this map has no 3D level or match to find points in"
        raise MapkitError(cause, advise("import-level"))


def _read_points(points: ArrayLike) -> Floats:
    try:
        places = np.array(points if isinstance(points, np.ndarray) else [*points], float)  # type: ignore[misc]
    except (TypeError, ValueError):
        places = np.empty((1, 0))
    if len(places) and (places.shape[1:] != (3,) or not np.isfinite(places).all()):
        raise MapkitError("a point must be three numbers", "give a list of points, each x, y, z")
    return places.reshape(-1, 3)


def _find_in_matches(matches: list[Placed], places: Floats) -> list[str | None]:
    arenas = find_nearest_arena(places, [placed.play.at for placed in matches])
    found = np.full(len(places), None)
    for arena, placed in enumerate(matches):
        regions = placed.find_regions(places[arenas == arena]).tolist()
        found[arenas == arena] = [None if r == NOWHERE else placed.ids[r] for r in regions]
    return list(found)
