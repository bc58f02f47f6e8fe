"""What every reader makes of another tool's file."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import transform_shapes
from mapkit.hints import Hint
from mapkit.model import Hex

PAGE_SHARE = 0.97
"""A shape that covers this much of the page may be its background."""


class Skipped(Hint):
    """A note of something that was left out, which may be why nothing came in."""

    def __init__(self, note: str) -> None:
        self.parts = note.parts if isinstance(note, Hint) else (note,)


@dataclass(frozen=True)
class Shape:
    """An area, lines or points as the file has them, valid or not.

    `id` stands in for want of a `name`. `layers` are the layers and groups round
    the shape, outermost first, each with all its names. Shapes with the same `part_of` are pieces
    of one region. `keys` are the file's own properties. `strokes` is what it is as a wall, if that
    is not `geometry`. `page` counts from 0 in its drawing's `pages`, if it has several.
    """

    geometry: BaseGeometry
    name: str | None = None
    id: str | None = None
    aliases: tuple[str, ...] = ()
    layers: tuple[tuple[str, ...], ...] = ()
    hidden: bool = False
    part_of: Hashable = None
    keys: Mapping[str, Any] = field(default_factory=dict)
    strokes: BaseGeometry | None = None
    page: int = 0


def usual_width(areas: ArrayLike) -> float:
    """The width of the shape in which half of all the ground is reached, from the smallest up.

    Unlike a plain median, it is not that of the lettering or other decoration.
    """
    rising = np.sort(areas)
    ground = np.cumsum(rising)
    return math.sqrt(rising[np.searchsorted(ground, ground[-1] / 2)]) if len(rising) else math.inf


def move_shape(shape: Shape, matrix: Floats) -> Shape:
    strokes = shape.strokes and transform_shapes(matrix, shape.strokes)
    return replace(shape, geometry=transform_shapes(matrix, shape.geometry), strokes=strokes)


@dataclass(frozen=True)
class Picture:
    """A picture that came with a file, upright and ready to be stored."""

    name: str
    content: bytes = field(repr=False)
    size: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Backdrop:
    """Where a picture lies in a drawing: `matrix` leads into a frame from (0, 0) to `size`."""

    matrix: Floats
    size: XY
    hidden: bool = False


@dataclass(frozen=True)
class Page:
    """One of a drawing's several pages. Its shapes are measured from its own top left."""

    name: str | None
    size: XY
    picture: Picture | None
    backdrop: Backdrop | None


@dataclass
class Drawing:
    """A file's shapes, on a page from (0, 0) to `size` if it has one.

    Its picture fills the page, unless it has a `backdrop`. `flat` says that the format has no
    floors, so that any overlap is an island. `skipped` counts what has no outline, by its noun.
    `exports` are the frames that the file's own program may give a picture of it. `wraps`
    has the axes, 0 for x and 1 for y, along which one edge of the map leads to the other.
    """

    format: str
    shapes: list[Shape] = field(default_factory=list)
    size: XY | None = None
    picture: Picture | None = None
    backdrop: Backdrop | None = None
    flat: bool = False
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    exports: list[Backdrop] = field(default_factory=list)
    wraps: tuple[int, ...] = ()


@dataclass(frozen=True)
class HexDrawing:
    """A grid of hexes, and the names of those that each of its layers paints.

    Unless it `is_regular`, the program's own picture of it does not lie under mapkit's grid.
    """

    format: str
    grid: Hex
    painted: Mapping[str, frozenset[str]]
    picture: Picture | None
    notes: list[str]
    is_regular: bool = True
