"""Rules about how two shapes meet."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.neighbours import Neighbourhood
from mapkit.geometry.shapes import roomiest, wider_than
from mapkit.geometry.widths import gap_width, sliver_width
from mapkit.hints import advise
from mapkit.lint.blame import MANY, group_by_region
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.lint.reshaping import (
    grown_to,
    reshape_fix,
    shape_of,
    strip_between,
    without_crumbs,
)
from mapkit.model import Map, Pair, pair

_SLIP, _WHOLLY = 0.25, 0.99
"""An overlap of less than the first share of a region is a slip; of more than the second, all."""


@rule("overlap", Severity.ERROR, hexes=False, each_panel=True)
def overlap(seen: Context) -> Iterator[Finding]:
    """Two regions cover the same ground, wider than `tolerance`.

    A pin there would be in both. If it is meant, as with a roof over a garage or a bridge over a
    road, give the upper one `over = ["the_lower"]`.

    **Fix:** cuts the smaller region out of the larger, so one that lies wholly inside gets a hole
    of its own. It never removes a region. It is unsafe if a border would be lost, or if the two
    share so much ground that they may be two floors.

    Thirty or more regions on one spot are one finding, and no other rule is checked until they
    are parted.
    """
    if seen.pile and "overlap" not in seen.board.lint.ignore:
        yield _report_pile(seen)
        return
    # A mistyped `over` explains an overlap, but a mistyped border or link does not.
    board, doubts = seen.board, seen.doubts("invalid-shape", "unknown-region")
    doubts = {two: finding for two, finding in doubts.items() if finding.key[0] == "regions"}
    pairs = [
        two
        for two in _find_overlaps(board)
        if not (board.stacked(*two) or two in doubts or seen.excused("overlap", *two))
    ]
    for id_, others in group_by_region(pairs, seen.order):
        if len(others) == 1 and _share(board, others[0], id_) > _WHOLLY > _share(
            board, id_, others[0]
        ):
            id_, others = others[0], [id_]
        shared = shape_of(board, id_) & shape_of(board, *others)
        (x, y), radius = roomiest(shared)
        if len(others) == 1 and _share(board, id_, others[0]) > _WHOLLY:
            message = f"{seen.named(id_)} lies wholly inside {seen.named(*others)}"
        else:
            message = f"{seen.named(id_)} overlaps {seen.named(*others)} by up to "
            message += f"{2 * radius:,.0f} px, at ({x:.0f}, {y:.0f})"
        yield Finding(
            message,
            "move the outline; if one is meant to be above the other, " + advise("put-over"),
            ("regions", id_, "shape"),
            (id_, *others),
            mark=shared,
            fix=_cut(seen, id_, others),
            unsettles=tuple(pair(id_, other) for other in others),
        )


def _report_pile(seen: Context) -> Finding:
    return Finding(
        f"{len(seen.pile):,} regions overlap on one spot: {seen.named(*seen.pile)}",
        "part them, or import only one layer of the drawing; until then, no other rule is checked",
        ("regions", seen.pile[-1], "shape"),
        tuple(reversed(seen.pile)),
    )


def _find_overlaps(board: Map) -> list[Pair]:
    ids, width = list(board.regions), max(board.tolerance, 0.05)
    shapes = np.array([region.shape for region in board.regions.values()], object)
    first, second = shapely.STRtree(shapes).query(shapes)
    first, second = first[first < second], second[first < second]
    # Prepared, a sea with a thousand islands is indexed once rather than for each of them.
    larger = shapely.get_num_coordinates(shapes[first]) >= shapely.get_num_coordinates(
        shapes[second]
    )
    first, second = np.where(larger, first, second), np.where(larger, second, first)
    shapely.prepare(shapes)
    entering = shapely.intersects(shapes[first], shapes[second])
    entering[entering] = ~shapely.touches(shapes[first[entering]], shapes[second[entering]])
    shapely.destroy_prepared(shapes)
    first, second = first[entering], second[entering]
    shared = shapely.intersection(shapes[first], shapes[second])
    roomy = np.flatnonzero(shapely.area(shared) > np.pi * width**2 / 4)
    return [pair(ids[first[i]], ids[second[i]]) for i in roomy if wider_than(shared[i], width)]


def _share(board: Map, id_: str, other: str) -> float:
    shape = board.regions[id_].shape
    return (shape & board.regions[other].shape).area / shape.area


def _cut(seen: Context, id_: str, others: list[str]) -> Fix | None:
    """A region that has spread over several gives way to them. Of two, the larger gives way."""
    if len(others) == 1:
        smaller, id_ = sorted((id_, *others), key=lambda r: seen.board.regions[r].shape.area)
        others = [smaller]
    # Regions that share much ground are likelier to be two floors than one slip of the mouse.
    shares = [_share(seen.board, other, id_) for other in others]
    sure = all(share < _SLIP or (share > _WHOLLY and len(others) == 1) for share in shares)
    title = f"cut {seen.named(*others)} out of {seen.named(id_)}"
    return reshape_fix(seen, title, id_, partial(_less, id_=id_, others=others), sure=sure)


def _less(board: Map, id_: str, others: list[str]) -> BaseGeometry:
    return without_crumbs(
        shape_of(board, id_) - shape_of(board, *others), sliver_width(board.tolerance)
    )


@rule("gap", Severity.WARNING, hexes=False, each_panel=True)
def gap(seen: Context) -> Iterator[Finding]:
    """Two regions look as if they touch, and don't.

    They run side by side, more than `tolerance` but at most 8 px apart. Players will take that
    for a border, yet nobody can move across it and range does not count across it. Close the gap,
    or raise `tolerance`. A gap is taken as meant if the two are linked, or if it holds a wall or a
    pit. A board with more gaps than borders has one finding, on its `tolerance`.

    **Fix** (unsafe): widens one region up to the other, which makes them neighbours.
    """
    board, doubts = seen.board, seen.doubts("invalid-shape")
    width = gap_width(board.tolerance)
    linked = {link.between for link in board.links}
    shapes = {region.id: region.shape for region in seen.regions}
    pairs = [
        two
        for two, length in Neighbourhood(shapes, width).lengths.items()
        if length > 3 * width and two not in seen.neighbours and not board.stacked(*two)
        if not (two in linked or two in doubts or _is_filled(seen, two, width))
        if not seen.excused("gap", *two)
    ]
    groups = list(group_by_region(pairs, seen.order))
    if len(groups) >= MANY and len(pairs) > len(seen.neighbours):
        yield _tolerance_too_low(seen, pairs)
        return
    for id_, others in groups:
        apart = max(_apart(board, pair(id_, other)) for other in others)
        yield replace(_gap(seen, id_, others, width, apart), because=seen.strayed(id_, apart))


def _gap(seen: Context, id_: str, others: list[str], width: float, apart: float) -> Finding:
    board, shape = seen.board, seen.board.regions[id_].shape
    strip = strip_between(shape, shape_of(board, *others), width)
    x, y = (strip if strip.area else shape).representative_point().coords[0]
    apart = apart if apart > board.tolerance else 2 * roomiest(strip if strip.area else shape)[1]
    near = [r for r in seen.near(strip, 0) if r != id_ and not board.stacked(id_, r)]
    grown = partial(grown_to, id_=id_, others=others, near=near, width=width)
    widen = reshape_fix(seen, f"widen {seen.named(id_)} to close it", id_, grown, sure=False)
    return Finding(
        f"{seen.named(id_)} looks as if it touches {seen.named(*others)}, but there is a gap "
        f"of {min(apart, width):.2g} px near ({x:.0f}, {y:.0f})",
        f"close it to within the tolerance of {board.tolerance:g} px, or draw a wall in it",
        ("regions", id_, "shape"),
        (id_, *others),
        mark=strip if strip.area else None,
        fix=widen if strip.area else None,
        unsettles=tuple(pair(id_, other) for other in others),
    )


def _tolerance_too_low(seen: Context, pairs: list[Pair]) -> Finding:
    """More gaps than borders: the outlines were drawn with a line's width between them."""
    enough = math.ceil(max(_apart(seen.board, two) for two in pairs)) + 1
    return Finding(
        f"{len(pairs):,} pairs of regions look as if they touch, but are further apart than the "
        f"tolerance of {seen.board.tolerance:g} px",
        advise("set-tolerance", pixels=enough),
        ("tolerance",),
        tuple(sorted({id_ for two in pairs for id_ in two}, key=seen.order.__getitem__)),
        fix=Fix(
            advise("set-tolerance", pixels=enough), lambda board: replace(board, tolerance=enough)
        ),
        unsettles=tuple(pairs),
    )


def _apart(board: Map, two: Pair) -> float:
    """The width of a gap. Two that meet at a corner are still further apart than the tolerance."""
    distance = board.regions[two[0]].shape.distance(board.regions[two[1]].shape)
    return max(distance, board.tolerance)


def _is_filled(seen: Context, two: Pair, width: float) -> bool:
    """Whether walls or pits run along most of a gap."""
    board = seen.board
    parts = [wall.shape for wall in board.walls.values()] + [p.shape for p in board.pits.values()]
    if not parts:
        return False
    strip = strip_between(shape_of(board, two[0]), shape_of(board, two[1]), width)
    inside = np.array(parts, object)[shapely.intersects(parts, strip)]
    return (strip & shapely.union_all(shapely.buffer(inside, width))).area > strip.area / 2
