"""Fitting a region's name, marks and pin spot inside it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Area, polygons, roomiest
from mapkit.render.blocks import Block, column
from mapkit.render.board.captions import Caption
from mapkit.render.board.room import CELL, Room
from mapkit.render.scene import Box, grown, shared_by

_CLEARANCE = 1.3
"""From a border's middle to a label: half of the widest line, and its casing."""
_AIR = 3.5
"""The same, where there is room, so that a name plainly belongs to one side."""
_CRAMPED, _ON_A_SEAM = 4.0, 24.0
"""How many millimetres off its spot a label may rather be."""
_ROOMY = 0.8
_REACH = 70.0
"""How far from the best spot a label is tried."""
_STRAY = 12.0
"""How far from the pin a part may stand and still be read as the same label."""
_SIZES = ((1.0, 0.0), (0.86, 9.0), (0.72, 22.0))
"""Each size of label, with how many millimetres off its spot a larger one may rather be."""

Placed = tuple[Block, XY]
"""A block, and its top left corner."""


@dataclass(frozen=True)
class Arrangement:
    """`pin` is where the pin stands. Where its name had to go there, the spot is not `marked`."""

    pin: XY
    parts: Sequence[Placed]
    marked: bool = True


def box_of(block: Block, at: XY) -> Box:
    return at[0], at[1], at[0] + block.width, at[1] + block.height


def best_spot(area: Area) -> XY:
    """Where a pin stands best: of the places with nearly the most room, the nearest the middle."""
    pole, radius = roomiest(area)
    area = min(polygons(area), key=shapely.Point(pole).distance)
    middle = area.centroid
    if area.contains(middle) and middle.distance(area.boundary) > _ROOMY * radius:
        return middle.x, middle.y
    core = area.buffer(-_ROOMY * radius, quad_segs=3)
    x, y = pole if core.is_empty else shapely.shortest_line(core, middle).coords[0]
    return x, y


def arrange_label(
    area: Area,
    spot: XY,
    caption: Caption,
    pin: float,
    avoid: Sequence[BaseGeometry] = (),
    seams: Sequence[BaseGeometry] = (),
) -> Arrangement | None:
    """The best way to set a caption near a spot, clear of some lines, and if it can, of seams."""
    window = shared_by(grown((*spot, *spot), _REACH + pin), area.bounds)
    ground = Room(window).paint(area, free=True)
    room = ground.without([area, *avoid], _CLEARANCE + CELL / 2)
    uncut = room.without(seams, _CLEARANCE)
    rooms = [(0.0, uncut.without([area], _AIR)), (_CRAMPED, uncut)]
    rooms += [(_ON_A_SEAM, room)] if seams else []
    for layouts, marked in ((_round_the_pin, True), (_name_on_the_pin, False)):
        if found := _cheapest(layouts(caption, pin / 2), rooms, ground, spot, pin / 2):
            return Arrangement(*found, marked)
    return _scatter_marks(room, spot, caption, pin / 2)


_Layout = tuple[float, list[Placed]]
"""A cost in millimetres, and parts measured from the pin."""


def _cheapest(
    layouts: Iterator[_Layout],
    rooms: list[tuple[float, Room]],
    ground: Room,
    spot: XY,
    radius: float,
) -> tuple[XY, list[Placed]] | None:
    """The best layout and its place. Each room has a cost, and lies within the next."""
    # Three boxes with their corners on the pin's rim stand in for it.
    reach = max(radius - CELL, 0.01)
    corners = ((0.94, 0.34), (0.7, 0.7), (0.34, 0.94))
    standing = ground.places([(-x * reach, -y * reach, x * reach, y * reach) for x, y in corners])
    if not standing.any():
        return None
    best, least, bounds = None, math.inf, ground.bounds_of(standing)
    for cost, parts in layouts:
        if cost >= least:
            continue
        near = shared_by(bounds, grown((*spot, *spot), least - cost))
        parts = [part for part in parts if part[0].width]
        boxes = [box_of(*part) for part in parts] or [(0, 0, 0, 0)]
        for extra, room in reversed(rooms):
            if cost + extra >= least:
                continue
            if not (nearest := room.nearest(standing & room.places(boxes, near), spot)):
                break
            ((x, y),) = nearest
            if (total := cost + extra + math.dist((x, y), spot)) < least:
                least = total
                best = (x, y), [(block, (x + dx, y + dy)) for block, (dx, dy) in parts]
        if least < 3:
            break
    return best


def _forms(caption: Caption) -> Iterator[tuple[float, Block, Block]]:
    for size, cost in _SIZES:
        for lines, name in enumerate(caption.names):
            for rows, marks in enumerate(caption.marks):
                yield cost + 3 * lines + 4 * rows, name.scaled(size), marks.scaled(size)


def _round_the_pin(caption: Caption, radius: float) -> Iterator[_Layout]:
    for cost, name, marks in _forms(caption):
        yield cost, [_above(name, radius), _below(marks, radius)]
        both = column([name, marks], 0.2, 0.5)
        yield cost + 6, [_right(both, radius)]
        yield cost + 7, [_left(both, radius)]
        yield cost + 7, [_below(both, radius)]
        yield cost + 8, [_above(both, radius)]
        yield cost + 10, [_left(name, radius), _right(marks, radius)]
        yield cost + 20, [_above(name.turned(), radius), _below(marks, radius)]


def _name_on_the_pin(caption: Caption, radius: float) -> Iterator[_Layout]:
    """In a tight place the pin may hide the name, which play never needs, but never the marks."""
    for cost, name, marks in _forms(caption):
        for extra, text in ((0, name), (20, name.turned())):
            across, down = text.width / 2, text.height / 2
            yield cost + extra, [(text, (-across, radius - text.height)), _below(marks, radius)]
            yield cost + extra + 4, [(text, (radius - text.width, -down)), _right(marks, radius)]
            yield cost + extra + 5, [(text, (-radius, -down)), _left(marks, radius)]


def _scatter_marks(room: Room, spot: XY, caption: Caption, radius: float) -> Arrangement | None:
    """In a crooked place, the marks wherever they fit beside the pin, then the name likewise."""
    size = _SIZES[-1][0]
    under_pin = grown((*spot, *spot), radius)
    options = [(caption.marks, [under_pin]), (caption.names, [])]
    parts: list[Placed] = []
    for forms, avoided in options:
        for block in (form.scaled(size) for form in forms if form.width):
            box = (-block.width / 2, -block.height / 2, block.width / 2, block.height / 2)
            places = room.places([box]) & room.away_from(avoided, box)
            found = room.nearest(places, spot)
            if found and math.dist(found[0], spot) < radius + _STRAY:
                parts.append((block, (found[0][0] + box[0], found[0][1] + box[1])))
                room.take_boxes([box_of(*parts[-1])])
                break
        else:
            if forms[0].width:
                return None
    pin = shapely.Point(spot).buffer(radius)
    return Arrangement(
        spot, parts, not any(pin.intersects(shapely.box(*box_of(*p))) for p in parts)
    )


def _above(block: Block, radius: float) -> Placed:
    return block, (-block.width / 2, -radius - block.height)


def _below(block: Block, radius: float) -> Placed:
    return block, (-block.width / 2, radius)


def _left(block: Block, radius: float) -> Placed:
    return block, (-radius - block.width, -block.height / 2)


def _right(block: Block, radius: float) -> Placed:
    return block, (radius, -block.height / 2)
