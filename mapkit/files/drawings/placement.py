"""Laying a drawing on a board: its scale, and whose picture is used."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely

from mapkit.files.drawings.drawing import PAGE_SHARE, Drawing, Picture, Shape, usual_width
from mapkit.files.pictures import board_size
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import scaling, transform_shapes
from mapkit.model import Map

_SMALLEST_PAGE, _ROOMY_PAGE = 50, 1000
_SMALLEST_ROOM = 10


@dataclass(frozen=True, eq=False)
class Placement:
    """`matrix` leads from the drawing to a board of `size`, which takes `picture`, if any."""

    matrix: Floats
    size: XY | None
    picture: Picture | None = None

    def of(self, shape: Shape) -> Shape:
        if np.array_equal(self.matrix, np.eye(3)):
            return shape
        return replace(shape, geometry=transform_shapes(self.matrix, shape.geometry))

    def onto(self, board: Map) -> Map:
        """The board with this size, which is written only if no picture gives it."""
        if self.picture and self.size == self.picture.size:
            return replace(board, size=None)
        if board.picture or not self.size or (board.regions and not board.size):
            return board
        return replace(board, size=(round(self.size[0], 2), round(self.size[1], 2)))


def place_drawing(drawing: Drawing, board: Map, notes: list[str]) -> Placement:
    """Fit the drawing to the board's picture or size. A board with neither takes the drawing's."""
    own = board_size(board) if board.size or (board.picture and board.picture.is_file()) else None
    frames = _frames(drawing, board, own)
    blank = not (board.picture or board.heightmap or board.regions or board.walls or board.pits)
    if own and blank and frames and not any(_same_proportions(size, own) for _, size in frames):
        notes.append(
            f"the map was {_as_text(own)} with nothing on it, so it took the drawing's size"
        )
        own = None
    picture = None if board.picture else drawing.picture
    if picture and own and not _same_proportions(picture.size, own):
        notes.append(
            f"the picture was not taken: it is {_as_text(picture.size)}, "
            f"and the map {_as_text(own)}"
        )
        picture = None
    target = own or (picture.size if picture else _enlarge_page(drawing))
    if not target and not (board.picture or board.heightmap):
        return Placement(_into_view(drawing, board, notes), None)
    if not frames or not target:
        if drawing.exports and board.picture:
            notes.append(
                "the picture is not the size of this map's export, so check that it lines up"
            )
        return Placement(np.eye(3), target, picture)

    matrix, size = next(
        (frame for frame in frames if _same_proportions(frame[1], target)), frames[0]
    )
    across, down = target[0] / size[0], target[1] / size[1]
    if not _same_proportions(size, target):
        across = down = min(across, down)
        notes.append(
            f"the drawing is {_as_text(size)} and the map {_as_text(target)}, "
            "which is another shape: "
            "it was fitted at the top left, so check that it lines up"
        )
    elif abs(across - 1) > 1e-3:
        notes.append(f"scaled the drawing from {_as_text(size)} to the map's {_as_text(target)}")
    return Placement(scaling(across, down) @ matrix, target, picture)


def _enlarge_page(drawing: Drawing) -> XY | None:
    """A drawing in small units is enlarged, as borders of a few pixels would count as corners."""
    page = drawing.size
    if not page or max(page) >= _ROOMY_PAGE:
        return page
    areas = shapely.area([shape.geometry for shape in drawing.shapes])
    areas = areas[(areas > 0) & (areas < PAGE_SHARE * page[0] * page[1])]
    cramped = usual_width(areas) < _SMALLEST_ROOM
    times = math.ceil(_ROOMY_PAGE / max(page)) if cramped or max(page) < _SMALLEST_PAGE else 1
    return page[0] * times, page[1] * times


def _into_view(drawing: Drawing, board: Map, notes: list[str]) -> Floats:
    """With no page, a drawing may lie far to the left of (0, 0) or above it, where no board is.

    All its shapes count, so that regions and walls from one file are moved alike.
    """
    points = shapely.get_coordinates([shape.geometry for shape in drawing.shapes])
    matrix = np.eye(3)
    if (
        len(points)
        and (-10 * points.min(0) > np.maximum(np.ptp(points, 0), board_size(board))).any()
    ):
        right, down = matrix[:2, 2] = np.ceil(np.maximum(-points.min(axis=0), 0)) + 0.0
        notes.append(
            f"moved the drawing {right:,.0f} px right and {down:,.0f} down, onto the board"
        )
    return matrix


def _frames(drawing: Drawing, board: Map, own: XY | None) -> list[tuple[Floats, XY]]:
    """What the board's picture may stand for in the drawing, likeliest first."""
    page = [(np.eye(3), drawing.size)] if drawing.size else []
    exports = [(export.matrix, export.size) for export in drawing.exports]
    if board.picture and own and not (drawing.picture and drawing.picture.size == own):
        exact = [frame for frame in exports if np.allclose(frame[1], own, rtol=0, atol=1)]
        if exact:
            return exact
        page = [frame for frame in exports if _same_proportions(frame[1], own)] + page
    if not drawing.backdrop:
        return page
    backdrop = drawing.backdrop.matrix, drawing.backdrop.size
    traced_on = drawing.picture or (board.picture and not drawing.backdrop.hidden)
    return [backdrop, *page] if traced_on else [*page, backdrop]


def _same_proportions(one: XY, other: XY) -> bool:
    """Whether two sizes have the same proportions, but for a little rounding."""
    return abs(one[0] * other[1] / (one[1] * other[0]) - 1) < 0.02


def _as_text(size: XY) -> str:
    return f"{round(size[0], 1):g} × {round(size[1], 1):g}"
