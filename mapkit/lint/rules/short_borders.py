"""The rule about borders that count in play, and that nobody can see."""

import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.game.graph import neighbourhood_of
from mapkit.geometry.neighbours import Neighbourhood
from mapkit.geometry.shapes import repair_shape
from mapkit.geometry.widths import gap_width, sliver_width
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.lint.reshaping import reshape_fix, shape_of, without_crumbs
from mapkit.model import Map, Pair
from mapkit.render.scale import print_width

_SEEN = 1.2
"""Millimetres. A shorter border is lost under the lines that meet at its ends."""
_OF_A_REGION = 1 / 20
"""A border this long, beside a usual region's width, is seen at any width that holds a pin."""
_LONGEST_WEDGE = 10
"""Tolerances. Outlines that part more slowly than this look like one line."""


@rule("short-border", Severity.WARNING, hexes=False, follows=("invalid-shape", "overlap", "sliver"))
def short_border(seen: Context) -> Iterator[Finding]:
    """Two regions are neighbours by a border that is too short to see.

    Players will take it for a corner, yet characters can cross it and range counts across it. It
    comes about where two outlines meet at a point and part slowly, so that they are within
    `tolerance` for a few pixels, or where a true border prints about a millimetre long.

    **Fix** (unsafe): parts the two. If a `[[borders]]` entry shows that the border is meant, it
    widens the border where there is room.
    """
    board = seen.board
    if not seen.neighbours or seen.size is None:
        return
    wedges = _find_wedges(seen)
    for two in sorted({*wedges, *_find_specks(seen, seen.size)}):
        line = neighbourhood_of(board).lines.get(two)
        if line is None or two in seen.doubts("overlap", "gap"):
            continue
        smaller, larger = sorted(two, key=lambda id_: board.regions[id_].shape.area)
        x, y = line.centroid.coords[0]
        yield Finding(
            f"{seen.named(larger, smaller)} are neighbours by a border of only "
            f"{seen.neighbours[two]:.0f} px at ({x:.0f}, {y:.0f}), which looks like a corner",
            "part them, or widen the border until players can see it",
            ("regions", larger, "shape"),
            (larger, smaller),
            mark=line,
            fix=_widen(seen, larger, smaller, line)
            if seen.border_key(*two)
            else _part(seen, larger, smaller, line, two in wedges),
        )


def _find_wedges(seen: Context) -> set[Pair]:
    """The borders along which the gap opens steadily from nothing to the tolerance."""
    regions, tolerance = seen.board.regions, seen.board.tolerance
    short = {two: n for two, n in seen.neighbours.items() if n <= _LONGEST_WEDGE * tolerance}
    first, second = (np.array([regions[two[i]].shape for two in short], object) for i in (0, 1))
    contact = shapely.length(shapely.intersection(first, second))
    wedges = set()
    for (two, length), other, touching in zip(short.items(), second, contact, strict=True):
        line = neighbourhood_of(seen.board).lines.get(two) if touching < length / 4 else None
        if line is not None:
            spots = shapely.line_interpolate_point(line, np.linspace(0, 1, 9), normalized=True)
            gaps = shapely.distance(spots, other) / tolerance
            if gaps.min() < 0.2 and gaps.max() > 0.9 and np.median(gaps) > 0.35:
                wedges.add(two)
    return wedges


def _find_specks(seen: Context, size: tuple[float, float]) -> list[Pair]:
    usual = math.sqrt(median(region.shape.area for region in seen.regions))
    short = {two: n for two, n in seen.neighbours.items() if n < _OF_A_REGION * usual}
    scale = print_width(replace(seen.board, size=size)) / size[0] if short else 1
    return [two for two, length in short.items() if length * scale < _SEEN]


def _part(seen: Context, id_: str, other: str, line: BaseGeometry, is_wedge: bool) -> Fix | None:
    tolerance = seen.board.tolerance
    # A wedge is opened so wide that it does not then look like a gap.
    apart = (gap_width(tolerance) if is_wedge else tolerance) + 0.5
    window = line.buffer(line.length * apart / tolerance if is_wedge else apart, quad_segs=2)

    def trimmed(board: Map) -> BaseGeometry:
        cut = shape_of(board, other).buffer(apart, quad_segs=4) & window
        return without_crumbs(shape_of(board, id_) - cut, sliver_width(tolerance))

    if _length_after(seen, trimmed(seen.board), other):
        return None
    return reshape_fix(seen, f"trim {seen.named(id_)} to part them", id_, trimmed, sure=False)


def _widen(seen: Context, id_: str, other: str, line: BaseGeometry) -> Fix | None:
    width = gap_width(seen.board.tolerance)
    near = [r for r in seen.near(line, _LONGEST_WEDGE * width) if r != id_]
    window = line.buffer(_LONGEST_WEDGE * width, quad_segs=2)

    def grown(board: Map) -> BaseGeometry:
        own, beside = shape_of(board, id_), shape_of(board, other)
        closed = ((own | beside) & window).buffer(width / 2, 2).buffer(-width / 2, 2)
        between = closed & own.buffer(width) & beside.buffer(width)
        filled = own | (between.buffer(0.05, 1) - shape_of(board, *near))
        return without_crumbs(filled, sliver_width(board.tolerance))

    if _length_after(seen, grown(seen.board), other) < 2 * line.length:
        return None
    return reshape_fix(seen, f"widen {seen.named(id_)} at the border", id_, grown, sure=False)


def _length_after(seen: Context, shape: BaseGeometry, other: str) -> float:
    shapes = {"new": repair_shape(shape), "other": seen.board.regions[other].shape}
    return sum(Neighbourhood(shapes, seen.board.tolerance).lengths.values())
