"""Sharing the plate out among sheets of paper."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString

from mapkit.errors import MapkitError
from mapkit.geometry.hexgrid import hex_name
from mapkit.model import limits
from mapkit.model.papers import paper_size
from mapkit.render.scene import Box

UNPRINTED = 6.5
"""The rim of a page that a home printer may not reach. Nothing is drawn there."""
MARGIN = UNPRINTED + 4.0
"""From the paper's edge to the board: the rest holds the cut marks and the neighbours' names."""
OVERLAP = 8.0
"""The strip on the right and at the bottom that the next sheet is glued onto."""
FOOT = 17.0

_SMALLEST_PAPER = 135.0
_LARGEST_PAPER = 5000.0
_TOO_MANY = "print it narrower with --width, on larger paper, or with --paper poster"


@dataclass(frozen=True)
class Sheet:
    """`tile` is the part of the plate between its cut marks."""

    column: int
    row: int
    tile: Box

    @property
    def name(self) -> str:
        return hex_name(self.column, self.row)


@dataclass(frozen=True)
class Layout:
    """`page` is the paper's width and height, the way round that the sheets lie."""

    page: tuple[float, float]
    sheets: list[Sheet]

    def beside(self, sheet: Sheet, right: int, down: int) -> Sheet | None:
        place = sheet.column + right, sheet.row + down
        return next((other for other in self.sheets if (other.column, other.row) == place), None)

    @property
    def seams(self) -> tuple[LineString, ...]:
        """Where one sheet is glued onto another."""
        found = []
        for sheet in self.sheets:
            left, top, right, bottom = sheet.tile
            if self.beside(sheet, -1, 0):
                found.append(LineString([(left, top), (left, bottom)]))
            if self.beside(sheet, 0, -1):
                found.append(LineString([(left, top), (right, top)]))
        return tuple(found)


def check_paper(paper: str) -> None:
    short, long = paper_size(paper)
    if short < _SMALLEST_PAPER or long > _LARGEST_PAPER:
        hint = f"a sheet's sides must be {_SMALLEST_PAPER:g} to {_LARGEST_PAPER:g} mm"
        raise MapkitError(f"sheets cannot be printed on {paper} paper", hint)


def check_count(ground: shapely.Geometry, paper: str) -> None:
    """Refuse a board that is far past the limit, before any time is spent on drawing it."""
    left, top, right, bottom = np.nan_to_num(shapely.bounds(ground))
    short, long = paper_size(paper)
    least = max(shapely.area(ground) / (short * long), max(right - left, bottom - top) / long)
    if least > limits.SHEETS:
        cause = f"at least {int(least):,} sheets is past the limit of {limits.SHEETS}"
        raise MapkitError(cause, _TOO_MANY)


def layout(extent: Box, inked: shapely.Geometry, paper: str) -> Layout:
    """The fewest sheets that hold the ink, upright or on their side. Empty ones are left out."""
    short, long = paper_size(paper)
    shapely.prepare(inked)
    ways = [Layout(page, _sheets(extent, inked, page)) for page in ((short, long), (long, short))]
    return min(ways, key=lambda way: len(way.sheets))


def check_total(chosen: Layout) -> None:
    limits.within(len(chosen.sheets), limits.SHEETS, "sheets", _TOO_MANY)


def _sheets(extent: Box, inked: shapely.Geometry, page: tuple[float, float]) -> list[Sheet]:
    across = _cuts(extent[0], extent[2], page[0] - 2 * MARGIN - OVERLAP)
    down = _cuts(extent[1], extent[3], page[1] - 2 * MARGIN - OVERLAP - FOOT)
    sheets = [
        Sheet(column, row, (across[column], down[row], across[column + 1], down[row + 1]))
        for row in range(len(down) - 1)
        for column in range(len(across) - 1)
    ]
    tiles = shapely.box(
        *(np.array([sheet.tile for sheet in sheets]) + np.array([1, 1, -1, -1]) * 1e-3).T
    )
    return [
        sheet for sheet, used in zip(sheets, shapely.intersects(inked, tiles), strict=True) if used
    ]


def _cuts(start: float, end: float, most: float) -> list[float]:
    """Whole millimetres apart. The last sheet needs no glue strip, so it may use that too."""
    step = math.floor(most)
    count = max(math.ceil((end - start - OVERLAP) / step - 1e-9), 1)
    return [*(start + number * step for number in range(count)), end]
