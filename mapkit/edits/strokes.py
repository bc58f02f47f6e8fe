"""What is left of knife strokes once they have cut all that they can."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from mapkit.edits.reshaping import regions_near
from mapkit.edits.shapes import drawn_line
from mapkit.geometry.shapes import XY, Floats
from mapkit.model import Map

_ON_OUTLINE = 0.05
"""A cut's vertices are rounded, so a stroke lies this near the border that it made."""


class Remainder(NamedTuple):
    path: list[XY]
    crosses: bool
    """It runs from outline to outline, as the first of two cuts through a ring does."""


def uncut_parts(board: Map, stroke: Sequence[XY], only: Collection[str] = ()) -> list[Remainder]:
    """The stretches of a stroke that lie inside a region, and so are not borders yet."""
    line, found = drawn_line(stroke), []
    for shape in (s for k, s in regions_near(board, line).items() if not only or k in only):
        inland = shapely.line_merge(line & shape.buffer(-_ON_OUTLINE))
        for part in (part for part in shapely.get_parts(inland) if part.length):
            points = shapely.get_coordinates(part)
            ends = shapely.dwithin(
                shape.boundary, shapely.points(points[[0, -1]]), board.tolerance + 2 * _ON_OUTLINE
            )
            path = [(x, y) for x, y in _lengthen(points).round(2).tolist()]
            found.append(Remainder(path, bool(ends.all())))
    return found


def _lengthen(points: Floats) -> Floats:
    """Back out to the outlines that the stretch was trimmed from."""
    outward = points[[0, -1]] - points[[1, -2]]
    longer = points.copy()
    longer[[0, -1]] += 4 * _ON_OUTLINE * outward / np.hypot(*outward.T)[:, None]
    return longer
