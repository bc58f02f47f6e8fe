"""Finding the regions at points of a map's 3D level."""

import numpy as np
from numpy.typing import ArrayLike

from mapkit.api.maps import MapSource, working_on
from mapkit.errors import MapkitError
from mapkit.hints import advise
from mapkit.level3d.region_floors import Holdings
from mapkit.level3d.solid import plan_matrix
from mapkit.level3d.survey import survey_level


def regions_at(map_file: MapSource, points: ArrayLike) -> list[str | None]:
    """The id of the region at each point, or None. Points are x, y, z in the level's own file.

    A point belongs to the nearest floor below it, or up to a step above it.
    """
    with working_on(map_file) as document:
        level = document.board.level
        if level is None:
            raise MapkitError("this map has no 3D level to find points in", advise("import-level"))
        try:
            places = np.array(points if isinstance(points, np.ndarray) else [*points], float)  # type: ignore[misc]
        except (TypeError, ValueError):
            places = np.empty((1, 0))
        if not len(places):
            return []
        if places.shape[1:] != (3,) or not np.isfinite(places).all():
            raise MapkitError(
                "a point must be three numbers", "give a list of points, each x, y, z"
            )
        holdings = Holdings(document.board, survey_level(level))
        return holdings.find_regions(places @ plan_matrix(level))
