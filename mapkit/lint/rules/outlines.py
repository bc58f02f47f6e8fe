"""Rules about one shape at a time."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from mapkit.errors import counted
from mapkit.geometry.shapes import area_of, polygons, repair_shape, wider_than
from mapkit.geometry.widths import sliver_width
from mapkit.lint.blame import MANY
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.lint.reshaping import reshape_fix, shape_of, without_crumbs
from mapkit.model import Map, Region, limits, pair

# GEOS's reasons, by their first word.
_FLAWS = {
    "Self-intersection": "crosses itself",
    "Ring": "touches itself",
    "Hole": "has a hole outside it",
    "Holes": "has a hole inside a hole",
    "Interior": "is cut in two by its holes",
    "Nested": "has one part inside another",
    "Too": "has too few different points",
}


@rule("invalid-shape", Severity.ERROR, hexes=False, each_panel=True)
def invalid_shape(seen: Context) -> Iterator[Finding]:
    """An outline crosses itself, or encloses nothing.

    A bow-tie has no clear inside, so its borders and its elevation cannot be trusted. The usual
    cause is two points in the wrong order. The finding gives the point where it goes wrong. Walls
    and pits are checked too.

    **Fix:** keeps all that the outline encloses. It is safe if only a tiny loop is lost.
    """
    board = seen.written
    for region in board.regions.values():
        if not region.shape.is_valid:
            around = seen.near(region.shape.convex_hull, board.tolerance)
            yield replace(
                _flaw(seen.named(region.id), region.shape, ("regions", region.id, "shape")),
                regions=(region.id,),
                unsettles=tuple(pair(region.id, other) for other in around if other != region.id),
                fix=_repair(seen, region),
            )
    for table, parts in (("walls", board.walls), ("pits", board.pits)):
        for id_, part in parts.items():
            if not part.shape.is_valid:
                yield _flaw(f'the {table[:-1]} "{id_}"', part.shape, (table, id_, "shape"))


def _flaw(name: str, shape: BaseGeometry, key: tuple[str, ...]) -> Finding:
    reason = shapely.is_valid_reason(shape)
    x, y = map(float, re.split(r"[\[\] ]", reason)[-3:-1])
    flaw = _FLAWS.get(re.split(r"[\[ ]", reason)[0], "is not a valid shape")
    message = f"the outline of {name} {flaw} at ({x:.6g}, {y:.6g})"
    return Finding(message, "check the order of the points there", key, mark=Point(x, y))


def _repair(seen: Context, region: Region) -> Fix | None:
    width, whole = sliver_width(seen.board.tolerance), repair_shape(region.shape)
    kept = without_crumbs(whole, width)
    sure = len(polygons(kept)) == len(polygons(region.shape))
    sure = sure and math.isclose(kept.area, region.shape.area, rel_tol=0.01)
    return reshape_fix(seen, "keep what the outline encloses", region.id, lambda _: kept, sure=sure)


@rule("sliver", Severity.WARNING, hexes=False, follows=("invalid-shape",), each_panel=True)
def sliver(seen: Context) -> Iterator[Finding]:
    """A region is too thin to be a place.

    It is nowhere wider than 4 px, or than `tolerance` if that is more. It prints as a line, yet
    it costs a move to cross and a step of range. Slivers are left over from cutting and tracing:
    merge it into a neighbour, or delete it.

    There is no fix, since no fix removes a region.
    """
    for id_, room in seen.narrow(sliver_width(seen.board.tolerance)).items():
        yield Finding(
            f"{seen.named(id_)} is a sliver, at most {room:.2g} px wide",
            "merge it into a neighbour, or delete it",
            ("regions", id_, "shape"),
            (id_,),
        )


@rule("pit-in-region", Severity.WARNING, hexes=False, follows=("invalid-shape",), each_panel=True)
def pit_in_region(seen: Context) -> Iterator[Finding]:
    """Most of a pit lies inside regions.

    Nobody stands in a pit, but a region's ground is all floor: players would walk straight across
    it. Take the pit out of the region, or delete it. A bridge across part of a pit is not reported.

    **Fix** (unsafe): takes the pit's ground out of the regions.
    """
    board = seen.board
    for pit in board.pits.values():
        parts = {id_: board.regions[id_].shape & pit.shape for id_ in seen.near(pit.shape, 0)}
        inside = {id_: part for id_, part in parts.items() if wider_than(part, board.tolerance)}
        covered = shapely.union_all(list(inside.values()))
        if covered.area > pit.shape.area / 2 and seen.written.pits[pit.id].shape.is_valid:
            yield Finding(
                f'the pit "{pit.id}" lies inside {seen.named(*inside)}, where players may stand',
                "take its ground out of the region, or delete the pit",
                ("pits", pit.id, "shape"),
                tuple(inside),
                mark=covered,
                fix=Fix("take it out of the region", partial(_clear_pit, id_=pit.id)),
            )


def _clear_pit(board: Map, id_: str) -> Map:
    from mapkit.edits.shapes import clear_area

    return clear_area(board, repair_shape(board.pits[id_].shape))


@rule("outside-picture", Severity.ERROR, hexes=False, each_panel=True)
def outside_picture(seen: Context) -> Iterator[Finding]:
    """A region reaches past the edge of the picture by more than `tolerance`.

    What lies outside `size` is not printed; with no picture, the board still starts at (0, 0). If
    many regions reach outside, the picture was probably replaced by a smaller one, and there is one
    finding for them all.

    **Fix:** trims the region to the picture. It is safe if no border is lost.
    """
    board = seen.board
    width, height = seen.size or (limits.COORDINATE, limits.COORDINATE)
    frame = shapely.box(0, 0, width, height)
    past = {}
    for region in seen.regions:
        left, top, right, bottom = region.shape.bounds
        reach = max(-left, -top, right - width, bottom - height)
        if reach > max(board.tolerance, 0.01) and not seen.excused("outside-picture", region.id):
            past[region.id] = reach
    if len(past) >= MANY and (board.size or board.picture):
        yield Finding(
            f"{counted(len(past), 'region')} reach outside the picture: {seen.named(*past)}",
            "check that the picture and its size are those that the regions were drawn on",
            ("size" if board.size else "picture",),
            tuple(past),
        )
        return
    for id_, reach in past.items():
        shape, trimmed = board.regions[id_].shape, partial(_trim_to_frame, id_=id_, frame=frame)
        inside, valid = shape.intersects(frame), seen.written.regions[id_].shape.is_valid
        yield Finding(
            f"{seen.named(id_)} "
            + (f"reaches {reach:,.0f} px outside" if inside else "lies wholly outside")
            + " the picture",
            "that part would not be printed; move it or trim it",
            ("regions", id_, "shape"),
            (id_,),
            mark=shape - frame,
            fix=reshape_fix(seen, "trim it to the picture", id_, trimmed, sure=valid),
        )


def _trim_to_frame(board: Map, id_: str, frame: BaseGeometry) -> BaseGeometry:
    return area_of(polygons(shape_of(board, id_) & frame))
