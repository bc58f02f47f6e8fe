"""The backdrop of a board that has no picture, painted from its shapes."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import shapely

from mapkit.geometry.shapes import Area, repair_shape
from mapkit.model import Map
from mapkit.render.backdrop import FRINGE, Backdrop, as_backdrop, mask_of, surround
from mapkit.render.board.plan import Plan
from mapkit.render.scene import Box


@dataclass(frozen=True)
class _Subject:
    """A board that is equal to another if their paint is: zones and names make no difference."""

    board: Map = field(compare=False)
    paint: Hashable


def _subject_of(board: Map) -> _Subject:
    floors = tuple((r.shape, r.elevation, r.floor, r.over) for r in board.regions.values())
    things = *board.walls.values(), *board.pits.values(), *board.borders
    return _Subject(board, (floors, things, board.look, board.tolerance, board.sight.outside))


def painted_area(plan: Plan) -> Area:
    """The ground with its pits, and all that those enclose."""
    return surround(repair_shape(shapely.union_all([plan.ground, *plan.pits])))


def painted_backdrop(plan: Plan, page: Box, kept: Area | None, dots: float | None) -> Backdrop:
    """The paint ends at the edge of what is `kept`, or with None fills the page."""
    return _backdrop(_subject_of(plan.board), page, plan.scale, kept, dots)


def paint_jpeg(board: Map, page: Box, scale: float, dots: float) -> bytes:
    """The whole of a page, for a board of one panel."""
    return _backdrop(_subject_of(board), page, scale, None, dots).picture.jpeg


def with_rim(area: Area) -> Area:
    """A faded painting keeps enough of the land round the board to show what that is."""
    return repair_shape(area.buffer(FRINGE * 0.9, quad_segs=6))


@lru_cache(maxsize=2)
def _backdrop(
    subject: _Subject, page: Box, scale: float, kept: Area | None, dots: float | None
) -> Backdrop:
    from mapkit.paint.board import DOTS, paint_board  # It loads OpenCV.

    pixels = paint_board(subject.board, page, scale, dots or DOTS)
    if kept is not None:
        frame, size = (0.0, 0.0, page[2] - page[0], page[3] - page[1]), pixels.shape[1::-1]
        inside = mask_of(shapely.transform(kept, lambda xy: xy - page[:2]), size, frame)
        for channel in np.moveaxis(pixels, 2, 0):
            channel |= ~np.asarray(inside)
    return as_backdrop(pixels, page, 0)
