"""Every label in its place: inside its region if it fits, and else outside with a leader line."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Point, Polygon

from mapkit.geometry.shapes import XY, Area, polygons, repaired
from mapkit.progress import Progress
from mapkit.render.blocks import Block, column
from mapkit.render.board.arranging import Arrangement, arranged, best_spot, box_of
from mapkit.render.board.borders import Linework
from mapkit.render.board.callouts import Callouts, Label, plate
from mapkit.render.board.captions import Caption, captions
from mapkit.render.board.lines import Kind
from mapkit.render.board.plan import Plan
from mapkit.render.scene import Box

_CALLOUT = 0.8
"""The size of a label outside its region."""
_ROOMY = 1.22
"""The size of labels on a board whose regions are large."""


@dataclass(frozen=True)
class Labelling:
    """`spots` has each pin spot that is marked, and `unplaced` the regions that found no room."""

    labels: list[Label]
    spots: dict[str, XY]
    unplaced: list[str]


def labelling(
    plan: Plan, linework: Linework, within: Box, *, pin: float, leaders: bool, progress: Progress
) -> Labelling:
    """Label a board. Without `leaders`, what fits no region is left out."""
    said = captions(plan, linework.lettered)
    usual = np.median([shape.area for shape in plan.shapes.values()] or [0])
    size = _ROOMY if leaders and usual > 50**2 else 1.0
    labels: list[Label] = []
    pins: dict[str, XY] = {}
    spots: dict[str, XY] = {}
    left_over: list[tuple[str, Block]] = []
    for number, (id_, area) in enumerate(_areas(plan)):
        progress("Placing labels", number, len(said))
        caption, first = said[id_], len(labels)
        pins[id_], found = _inside(plan, linework, id_, area, caption.enlarged(size), pin)
        if not found and size > 1:
            pins[id_], found = _inside(plan, linework, id_, area, caption, pin)
        if found:
            labels += [Label(id_, box_of(b, at), b.at(*at)) for b, at in found.parts]
            spots |= {id_: found.pin} if found.marked else {}
        if leaders:
            taken = [label.box for label in labels[first:]]
            labels += _echoes(id_, area, caption, [*taken, (*pins[id_], *pins[id_])])
        name = caption.names[0] if caption.names[0].width < 30 else caption.names[:2][-1]
        head = column([name, caption.marks[0]], 0.1, 0.5) if not found else Block()
        if (outside := column([head, caption.ways], 0.8, 0.5)).width:
            left_over.append((id_, plate(outside.scaled(_CALLOUT if head.width else 1))))
    if not leaders:
        return Labelling(labels, spots, [])
    callouts = Callouts(plan, linework.lines, labels, pins, pin, within)
    unplaced = [
        id_ for id_, block in left_over if not callouts.place(id_, block, _wanted(plan, id_))
    ]
    return Labelling(callouts.labels, spots, unplaced)


def _areas(plan: Plan) -> Iterator[tuple[str, Area]]:
    """Where each region's label may go. No two of these overlap by more than a border's width."""
    insets = list(plan.insets)
    for id_, seen in plan.seen.items():
        area = plan.insets.get(id_, seen)
        for other in insets[insets.index(id_) + 1 :] if id_ in plan.insets else insets:
            if area.intersects(plan.insets[other]):
                area = repaired(area - plan.insets[other].buffer(1.5))
        yield id_, area


def _inside(
    plan: Plan, linework: Linework, id_: str, area: Area, caption: Caption, pin: float
) -> tuple[XY, Arrangement | None]:
    """The region's pin spot, and its label if that fits."""
    if area.is_empty:
        whole = plan.shapes[id_]
        first = shapely.get_coordinates(plan.board.regions[id_].shape)[0] * plan.scale
        return (first[0], first[1]) if whole.is_empty else best_spot(whole), None
    spot, wanted = best_spot(area), _wanted(plan, id_)
    if wanted and not area.intersects(Point(wanted)):
        return spot, None
    if id_ in plan.insets:
        lines = linework.of_inset(id_)
    else:
        lines = [linework.borders[e] for e in plan.edges_of[id_] if e in linework.borders]
    drops = (line.geometry for line in lines if line.kind is Kind.DROP)
    ticks = [shapely.offset_curve(part, 1.0) for drop in drops for part in shapely.get_parts(drop)]
    leaders = [leader for leader in plan.inset_leaders if leader.intersects(area)]
    found = arranged(area, wanted or spot, caption, pin, [*ticks, *leaders])
    return found.pin if found else spot, found


def _echoes(id_: str, area: Area, caption: Caption, taken: list[Box]) -> Iterator[Label]:
    """The name again, small, in each detached part of a region that has the room."""
    if isinstance(area, Polygon):
        return
    name = Caption([caption.names[0].scaled(0.8)], [Block()], Block())
    for part in polygons(area):
        if part.area > 150 and not any(part.intersects(Point(box[:2])) for box in taken):
            found = arranged(part, best_spot(part), name, 0.0, [])
            for block, at in found.parts if found else ():
                yield Label(id_, box_of(block, at), block.at(*at))


def _wanted(plan: Plan, id_: str) -> XY | None:
    """The designer's own place for a label. One in a room moves with the room's inset."""
    label = plan.board.regions[id_].label
    if label is None:
        return None
    x, y = label[0] * plan.scale, label[1] * plan.scale
    if id_ in plan.insets and plan.shapes[id_].intersects(Point(x, y)):
        return x + plan.inset_shifts[id_][0], y + plan.inset_shifts[id_][1]
    return x, y
