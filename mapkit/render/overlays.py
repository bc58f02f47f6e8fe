"""What other layers may draw on a board, as plain data. Coordinates are picture pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY
from mapkit.model import Map


@dataclass(frozen=True)
class Wash:
    """An area tinted with a colour such as `#d62728`."""

    shape: BaseGeometry
    colour: str
    opacity: float = 0.5


@dataclass(frozen=True)
class Trace:
    """Lines, or an area's outline. `weight` 1 is as heavy as a border."""

    shape: BaseGeometry
    colour: str
    weight: float = 1.0
    opacity: float = 1.0
    dashed: bool = False


@dataclass(frozen=True)
class Flag:
    """A short text on a coloured disc or pill."""

    at: XY
    text: str
    colour: str


Overlay = Wash | Trace | Flag


@dataclass(frozen=True)
class View:
    """A board with overlays, a title above it, and a key of (colour, text) rows beneath.

    `survey` adds its walls, pits and opaque borders, and pixel coordinates along its edges.
    A board with panels is given as `side_by_side` lays it out, and its overlays likewise.
    """

    board: Map
    title: str = ""
    overlays: Sequence[Overlay] = ()
    key: Sequence[tuple[str, str]] = ()
    labels: bool = True
    survey: bool = False
