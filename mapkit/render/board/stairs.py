"""The marks of links, each at the place where the way is, with where it leads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import shapely
from shapely import LineString, Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.game.graph import Edge, may_cross
from mapkit.geometry.shapes import XY, Area, repair_shape, wider_than
from mapkit.model import Crossing, Map, Region, pair
from mapkit.model.panels import panel_title, stored_place
from mapkit.render import fonts, palette
from mapkit.render.blocks import Block, capitals, column, row, words
from mapkit.render.board import marks
from mapkit.render.board.plan import Plan
from mapkit.render.board.room import Room
from mapkit.render.names import printed_name
from mapkit.render.palette import PAPER
from mapkit.render.panels.layout import shift_of
from mapkit.render.scene import Box, Shape, grown, shared_by

_NEAR = 9.0
"""How many millimetres from its place a mark in a region may be."""
_FAR = 30.0
_CLEARANCE = 2.2


@dataclass(frozen=True)
class Stair:
    """One end of a link. `at` is in its region, in millimetres."""

    edge: Edge
    region: str
    at: XY
    mark: Block
    sign: Block
    """The mark without the words for where it leads, which its letter still tells."""


def is_stair(board: Map, edge: Edge) -> bool:
    storeys = {board.storey(board.regions[id_].panel) for id_ in edge.between}
    return len(storeys) == 2 and None not in storeys


def way_mark(board: Map, letters: str, edge: Edge, region: str) -> Block:
    """A link's letter, and what it is to whoever leaves `region` by it."""
    other = edge.between[edge.between[0] == region]
    rise, word = board.rise(region, other), edge.crossing.value
    if edge.crossing is Crossing.CLIMB and may_cross(edge.crossing, 0, rise, climber=False):
        word = "drop"
    if is_stair(board, edge):
        word = ("up" if rise > 0 else "down") if edge.crossing is Crossing.OPEN else word
        return stair_mark(letters, edge.crossing, word, up=rise > 0)
    return marks.link_mark(letters, edge.crossing, word)


def stair_mark(letters: str, crossing: Crossing, word: str, *, up: bool) -> Block:
    tip, base = (0.2, 2.6) if up else (2.6, 0.2)
    arrow = Block(2.8, 2.8, [Shape(Polygon([(1.4, tip), (2.8, base), (0, base)]), PAPER)])
    sign = marks.banner(row([arrow, capitals(word, 2.4, PAPER)], 0.7), palette.CROSSINGS[crossing])
    return row([marks.link_mark(letters, crossing, ""), sign], 0.0, 1.0)


def stairs_of(plan: Plan, letters: Mapping[Edge, str]) -> Iterator[Stair]:
    """The ends of the links. A hex has room for only a letter, unless the link has an `at`."""
    board = plan.board
    links = {pair(*link.between): link for link in reversed(board.links)}
    for edge, letter in letters.items():
        ends, link = [board.regions[id_] for id_ in edge.between], links.get(edge.between)
        if not edge.link or (board.hex and not (link and link.at)):
            continue
        for here, there in (ends, ends[::-1]):
            area = plan.seen[here.id]
            if area.is_empty or here.id in plan.insets:
                continue
            at = stored_place(board, link, here.id) if link else None
            aim = plan.on_paper(_aim(board, here.id, there.id, at))
            x, y = shapely.shortest_line(area.buffer(-1.5) or area, aim).coords[0]
            sign = way_mark(board, letter, edge, here.id)
            mark = column([sign, *_destination(board, here, there)], -0.4, 0.5)
            yield Stair(edge, here.id, (x, y), mark, sign)


def _destination(board: Map, here: Region, there: Region) -> Iterator[Block]:
    """Where a link leads and, if that is on another panel, which."""
    lines = [f"to {printed_name(there)}"]
    if here.panel != there.panel:
        lines.append(panel_title(board, there.panel))
    for text in lines:
        yield words(fonts.shorten_text(text, 26, 2.5, "bold"), 2.5, "bold", halo=0.5)


def place_inside(
    stair: Stair, area: Area, pin: float, seams: Sequence[LineString], *, anywhere: bool = False
) -> tuple[Box, Block] | None:
    """A place in its region that leaves room for the pin, and the mark at the size that fits.

    It must be near the way itself, unless it may be `anywhere`.
    """
    reach = _FAR if anywhere else _NEAR
    window = shared_by(grown((*stair.at, *stair.at), stair.mark.width + 2 * reach), area.bounds)
    if area.is_empty or window[0] >= window[2] or window[1] >= window[3]:
        return None
    room = Room(window).paint(area, free=True).without([area, *seams], _CLEARANCE)
    for mark in (
        stair.mark,
        stair.mark.scaled(0.8),
        *([stair.sign.scaled(0.8)] if anywhere else []),
    ):
        x, y = mark.width / 2, mark.height / 2
        for left, top in room.nearest(
            room.places([(-x, -y, x, y)]), stair.at, 4 if anywhere else 1
        ):
            box = left - x, top - y, left + x, top + y
            rest = repair_shape(area - shapely.box(*box))
            if shapely.box(*box).distance(Point(stair.at)) <= reach and wider_than(rest, pin * 1.5):
                return box, mark
    return None


def _aim(board: Map, own: str, other: str, at: XY | None) -> BaseGeometry:
    """What a mark should be near, in the laid-out pixels."""
    here, there = board.regions[own], board.regions[other]
    (x, y), (far_x, far_y) = shift_of(board, here.panel), shift_of(board, there.panel)
    shape, far = repair_shape(here.shape), there.shape
    in_line = board.in_line(own, other)
    place = at and Point(at[0] + x, at[1] + y)
    if place and (in_line or shape.dwithin(place, board.tolerance)):
        return place
    if not in_line:
        return far
    far = repair_shape(affinity.translate(far, x - far_x, y - far_y))
    both = shape & far
    return both.representative_point() if both.area else far or there.shape
