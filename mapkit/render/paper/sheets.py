"""Sharing the plate out among sheets of paper."""

from collections.abc import Sequence

import numpy as np
import shapely

from mapkit.errors import MapkitError
from mapkit.hints import advise
from mapkit.model import limits
from mapkit.model.papers import paper_size
from mapkit.render.paper.grid import OVERLAP, Grid, Tiles
from mapkit.render.paper.nesting import has_scrap, nest_scraps
from mapkit.render.paper.sheet_layout import FOOT, MARGIN, Layout, Sheet
from mapkit.render.scene import Box

_SMALLEST_PAPER = 135.0
_LARGEST_PAPER = 5000.0
_MOST_NESTED = 40
_MOST_SEARCHED = 30
_TOO_MANY = advise("print-smaller")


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

    A plain grid is easiest to glue, so a column or a row slides only to save a sheet. To save one
    that holds only a scrap, the cuts move aside, or else the scrap nests on another sheet. They
    also move for the `uncut` shapes, if that costs none.
    """
    grids = _grids(extent, inked, paper)
    ways = _plain_ways(grids)
    best = min(ways, key=lambda way: len(way.sheets))
    if len(best.sheets) <= _MOST_SEARCHED and has_scrap(best, inked):
        ways += [
            _layout_of(page, grid.tiles(slide=True, shift=shift))
            for page, grid in grids
            for shift in grid.shifts_back()
        ]
        best = min(ways, key=lambda way: len(way.sheets))
    if best.count_cut(uncut):
        ways = [best := _spare_shapes(best, grids, uncut)]
    if not has_scrap(best, inked):
        return best
    # One sheet is not worth several more pieces to cut and glue.
    few = (way for way in ways if len(way.sheets) <= len(best.sheets) + 1)
    tried = sorted(few, key=lambda way: len(way.sheets))[:_MOST_NESTED]
    for way in tried if len(best.sheets) <= _MOST_SEARCHED else [best]:
        nested = nest_scraps(way, inked)
        if nested.count_cut(uncut) > best.count_cut(uncut) or len(nested.pages) > len(best.pages):
            continue
        if not has_scrap(nested, inked):
            if len(nested.pages) < len(tried[0].sheets):
                return nested
        elif len(nested.pages) == len(best.pages):
            continue
        if len(nested.pages) < len(best.pages) or has_scrap(best, inked):
            best = nested
    return best


def count_plainly(inked: shapely.Geometry, paper: str) -> int:
    """How many sheets some ink takes, with no search for a scrap's place. It is much quicker."""
    ways = _plain_ways(_grids(shapely.bounds(inked).tolist(), inked, paper))
    return min(len(way.sheets) for way in ways)


def cut_alike(model: Layout, inked: shapely.Geometry) -> Layout | None:
    """Other ink cut as a layout is, if that holds it all on no more paper."""
    cuts = model.cuts or model.sheets
    tiles = [shapely.box(*sheet.tile) for sheet in cuts]
    if shapely.difference(inked, shapely.union_all(tiles)).area > 1e-3:
        return None
    areas = shapely.area(shapely.intersection(inked, tiles))
    alike = Layout(
        model.page, [sheet for sheet, area in zip(cuts, areas, strict=True) if area > 1e-3]
    )
    alike = nest_scraps(alike, inked) if has_scrap(alike, inked) or model.cuts else alike
    return alike if len(alike.pages) <= len(model.pages) else None


_Grids = list[tuple[tuple[float, float], Grid]]
"""Each way of cutting in strips, with the page that it is for."""


def _grids(extent: Box, inked: shapely.Geometry, paper: str) -> _Grids:
    short, long = paper_size(paper)
    return [
        (page, Grid(extent, inked, tile_size(page), axis))
        for page in ((short, long), (long, short))
        for axis in (0, 1)
    ]


def _plain_ways(grids: _Grids) -> list[Layout]:
    ways = [_layout_of(page, grid.tiles(slide=False)) for page, grid in grids[::2]]
    return ways + [_layout_of(page, grid.tiles(slide=True)) for page, grid in grids]


def _spare_shapes(plainest: Layout, grids: _Grids, uncut: Sequence[shapely.Geometry]) -> Layout:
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


def check_total(chosen: Layout) -> None:
    limits.within(len(chosen.pages), limits.SHEETS, "sheets", _TOO_MANY)


def _layout_of(page: tuple[float, float], tiles: Tiles) -> Layout:
    in_rows = sorted(tiles, key=lambda place: place[::-1])
    return Layout(page, [Sheet(*place, tiles[place]) for place in in_rows])
