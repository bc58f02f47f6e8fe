"""The parts into which a plate is cut, and the paper that each is printed on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import shapely
from shapely import LineString

from mapkit.geometry.hexgrid import hex_name
from mapkit.geometry.shapes import XY
from mapkit.render.paper.grid import OVERLAP
from mapkit.render.scene import Box

UNPRINTED = 6.5
"""The rim of a page that a home printer may not reach. Nothing is drawn there."""
MARGIN = UNPRINTED + 4.0
"""From the paper's edge to the board: the rest holds the cut marks and the neighbours' names."""
FOOT = 17.0


class Nest(NamedTuple):
    """A small part's place on the paper of another: its top left corner there."""

    host: str
    at: XY
    turned: bool


@dataclass(frozen=True)
class Sheet:
    """`tile` is the part of the plate between its cut marks."""

    column: int
    row: int
    tile: Box
    nest: Nest | None = None

    @property
    def name(self) -> str:
        return hex_name(self.column, self.row)


@dataclass(frozen=True)
class Layout:
    """`page` is the paper's width and height, the way round that the sheets lie.

    `cuts` has the sheets as they were before any was cropped to nest.
    """

    page: tuple[float, float]
    sheets: list[Sheet]
    cuts: Sequence[Sheet] = ()

    @cached_property
    def pages(self) -> list[Sheet]:
        """The sheets that have a piece of paper to themselves, or with guests."""
        return [sheet for sheet in self.sheets if not sheet.nest]

    def guests(self, host: Sheet) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.nest and sheet.nest.host == host.name]

    def printed(self, sheet: Sheet) -> Box:
        """A sheet's tile with its glue strips."""
        left, top, right, bottom = sheet.tile
        right += OVERLAP * bool(self.beside(sheet, 1, 0))
        return left, top, right, bottom + OVERLAP * bool(self.beside(sheet, 0, 1))

    def beside(self, sheet: Sheet, right: int, down: int) -> list[Sheet]:
        """The sheets along one side of a sheet: two, where a column or a row was slid."""
        axis, way = (0, right) if right else (1, down)
        near, far = (axis + 2, axis) if way > 0 else (axis, axis + 2)
        low, high = sheet.tile[1 - axis], sheet.tile[3 - axis]
        return [
            other
            for other in self.sheets
            if other.tile[far] == sheet.tile[near]
            and min(high, other.tile[3 - axis]) > max(low, other.tile[1 - axis])
        ]

    @cached_property
    def seams(self) -> tuple[LineString, ...]:
        """Where one sheet is glued onto another."""
        found = []
        for sheet in self.sheets:
            left, top, right, bottom = sheet.tile
            for other in self.beside(sheet, -1, 0):
                ends = max(top, other.tile[1]), min(bottom, other.tile[3])
                found.append(LineString([(left, y) for y in ends]))
            for other in self.beside(sheet, 0, -1):
                ends = max(left, other.tile[0]), min(right, other.tile[2])
                found.append(LineString([(x, top) for x in ends]))
        return tuple(found)

    def count_cut(self, shapes: Sequence[shapely.Geometry]) -> int:
        """How many of some shapes lie across a seam."""
        seams = shapely.MultiLineString(list(self.seams)) if shapes else None
        return sum(bool(shapely.intersects(shape, seams)) for shape in shapes)
