"""Laying a drawing on a board: its scale, and whose picture is used."""

from dataclasses import dataclass, replace

import numpy as np

from mapkit.files.formats.drawing import Drawing, Picture, Shape
from mapkit.files.pictures import board_size
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import moved, scaling
from mapkit.model import Map


@dataclass(frozen=True, eq=False)
class Placing:
    """`matrix` leads from the drawing to a board of `size`, which takes `picture`, if any."""

    matrix: Floats
    size: XY | None
    picture: Picture | None = None

    def of(self, shape: Shape) -> Shape:
        if np.array_equal(self.matrix, np.eye(3)):
            return shape
        return replace(shape, geometry=moved(self.matrix, shape.geometry))

    def onto(self, board: Map) -> Map:
        """The board with this size, which is written only if no picture gives it."""
        if self.picture and self.size == self.picture.size:
            return replace(board, size=None)
        if board.picture or not self.size or (board.regions and not board.size):
            return board
        return replace(board, size=(round(self.size[0], 2), round(self.size[1], 2)))


def placing(drawing: Drawing, board: Map, notes: list[str]) -> Placing:
    """Fit the drawing to the board's picture or size. A board with neither takes the drawing's."""
    own = board_size(board) if board.size or (board.picture and board.picture.is_file()) else None
    frames = _frames(drawing)
    blank = not (board.picture or board.heightmap or board.regions or board.walls or board.pits)
    if own and blank and frames and not any(_alike(size, own) for _, size in frames):
        notes.append(f"the map was {_text(own)} with nothing on it, so it took the drawing's size")
        own = None
    picture = None if board.picture else drawing.picture
    if picture and own and not _alike(picture.size, own):
        notes.append(
            f"the picture was not taken: it is {_text(picture.size)}, and the map {_text(own)}"
        )
        picture = None
    target = own or (picture.size if picture else drawing.size)
    if not frames or not target:
        return Placing(np.eye(3), target, picture)

    matrix, size = next((frame for frame in frames if _alike(frame[1], target)), frames[0])
    across, down = target[0] / size[0], target[1] / size[1]
    if not _alike(size, target):
        across = down = min(across, down)
        notes.append(
            f"the drawing is {_text(size)} and the map {_text(target)}, which is another shape: "
            "it was fitted at the top left, so check that it lines up"
        )
    elif abs(across - 1) > 1e-3:
        notes.append(f"scaled the drawing from {_text(size)} to the map's {_text(target)}")
    return Placing(scaling(across, down) @ matrix, target, picture)


def _frames(drawing: Drawing) -> list[tuple[Floats, XY]]:
    """What the board's picture may stand for in the drawing, likeliest first."""
    page = [(np.eye(3), drawing.size)] if drawing.size else []
    backdrop = [(drawing.backdrop.matrix, drawing.backdrop.size)] if drawing.backdrop else []
    return [*backdrop, *page] if drawing.picture else [*page, *backdrop]


def _alike(one: XY, other: XY) -> bool:
    """Whether two sizes have the same proportions, but for a little rounding."""
    return abs(one[0] * other[1] / (one[1] * other[0]) - 1) < 0.02


def _text(size: XY) -> str:
    return f"{round(size[0], 1):g} × {round(size[1], 1):g}"
