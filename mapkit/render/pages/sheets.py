"""Sharing the plate out among sheets of paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString

from mapkit.errors import MapkitError
from mapkit.geometry.hexgrid import hex_name
from mapkit.hints import advise
from mapkit.model import limits
from mapkit.model.papers import paper_size
from mapkit.render.pages.grid import OVERLAP, Grid, Tiles
from mapkit.render.scene import Box

UNPRINTED = 6.5
"""The rim of a page that a home printer may not reach. Nothing is drawn there."""
MARGIN = UNPRINTED + 4.0
"""From the paper's edge to the board: the rest holds the cut marks and the neighbours' names."""
FOOT = 17.0

_SMALLEST_PAPER = 135.0
_LARGEST_PAPER = 5000.0
_SCRAP = 0.06
"""Of a sheet's area."""
_MOST_SEARCHED = 30
_TOO_MANY = advise("print-smaller")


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


def tile_size(page: tuple[float, float]) -> tuple[float, float]:
    """How much of the plate one sheet holds."""
    margins = 2 * MARGIN + OVERLAP
    return page[0] - margins, page[1] - margins - FOOT


def layout(
    extent: Box, inked: shapely.Geometry, paper: str, uncut: Sequence[shapely.Geometry] = ()
) -> Layout:
    """The fewest sheets that hold the ink, upright or on their side. Empty ones are left out.

    A plain grid is easiest to glue, so a column or a row slides only to save a sheet. The cuts move
    aside to save one that holds only a scrap, and for the `uncut` shapes if that costs none.
    """
    short, long = paper_size(paper)
    grids = [
        (page, Grid(extent, inked, tile_size(page), axis))
        for page in ((short, long), (long, short))
        for axis in (0, 1)
    ]
    ways = [_layout_of(page, grid.tiles(slide=False)) for page, grid in grids[::2]]
    ways += [_layout_of(page, grid.tiles(slide=True)) for page, grid in grids]
    plainest = min(ways, key=lambda way: len(way.sheets))
    if len(plainest.sheets) <= _MOST_SEARCHED and _has_scrap(plainest, inked):
        moved = (
            _layout_of(page, grid.tiles(slide=True, shift=shift))
            for page, grid in grids
            for shift in grid.shifts_back()
        )
        plainest = min([plainest, *moved], key=lambda way: len(way.sheets))
    shifted = (
        _layout_of(page, grid.tiles(slide=slide, shift=shift))
        for page, grid in grids
        if page == plainest.page
        for shift in grid.shifts(uncut)
        for slide in (False, True)
    )
    best, fewest = plainest, plainest.count_cut(uncut)
    while fewest and (way := next(shifted, None)):
        if len(way.sheets) <= len(best.sheets) and way.count_cut(uncut) < fewest:
            best, fewest = way, way.count_cut(uncut)
    return best


def _has_scrap(way: Layout, inked: shapely.Geometry) -> bool:
    inks = (shapely.area(shapely.intersection(inked, shapely.box(*s.tile))) for s in way.sheets)
    return len(way.sheets) > 1 and bool(min(inks) < _SCRAP * way.page[0] * way.page[1])


def check_total(chosen: Layout) -> None:
    limits.within(len(chosen.sheets), limits.SHEETS, "sheets", _TOO_MANY)


def _layout_of(page: tuple[float, float], tiles: Tiles) -> Layout:
    in_rows = sorted(tiles, key=lambda place: place[::-1])
    return Layout(page, [Sheet(*place, tiles[place]) for place in in_rows])
