"""Every label in its place: inside its region if it fits, and else outside with a leader line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, MultiPoint, Point, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Area, polygons, repair_shape, wider_than
from mapkit.progress import Progress
from mapkit.render.backdrop import surround
from mapkit.render.blocks import Block, column
from mapkit.render.board.arranging import Arrangement, Placed, arrange_label, best_spot, box_of
from mapkit.render.board.borders import Linework
from mapkit.render.board.callouts import Callouts, Label, plate
from mapkit.render.board.captions import Caption, captions, hex_tag
from mapkit.render.board.lines import TICK, Kind
from mapkit.render.board.plan import Plan
from mapkit.render.board.room import Seams
from mapkit.render.board.stage_road import StageRoad
from mapkit.render.board.stairs import Stair, place_inside, stairs_of
from mapkit.render.scene import Box, grown

_CALLOUT = 0.8
"""The size of a label outside its region."""
_ROOMY = 1.22
"""The size of labels on a board whose regions are large."""
_INLAND = 4.0
"""A way that is further than this from the board's edge has no blank paper beside it."""
_LEAST_FREE = 24.0
"""A label keeps off cover if that leaves it a circle this wide. Otherwise it would be pushed out
of its region."""
_HEX_PIN = 0.25
"""A hex has no zones to keep in view, so its marks need only stay off the dot at its centre."""


@dataclass(frozen=True)
class Labelling:
    """`spots` has each pin spot that is marked, and `unplaced` the regions that found no room."""

    labels: list[Label]
    spots: dict[str, XY]
    unplaced: list[str]


def place_labels(
    plan: Plan,
    linework: Linework,
    road: StageRoad,
    within: Box,
    *,
    taken: Sequence[Box] = (),
    pin: float,
    leaders: bool,
    seams: Seams,
    progress: Progress,
) -> Labelling:
    """Label a board. Without `leaders`, a label that is too large is cut to its name, or goes."""
    stairs = list(stairs_of(plan, linework.lettered)) if leaders else []
    said = captions(plan, linework.lettered, road.lined, {(s.edge, s.region) for s in stairs})
    size, outside = _size(plan) if leaders else 1.0, list[Stair]()
    coast = surround(plan.ground).boundary if stairs else LineString()
    labels: list[Label] = []
    pins: dict[str, XY] = {}
    spots: dict[str, XY] = {}
    left_over: dict[str, Block] = {}
    for number, (id_, area) in enumerate(_areas(plan)):
        progress("Placing labels", number, len(said))
        for stair in (stair for stair in stairs if stair.region == id_):
            found_room = place_inside(stair, area, pin, seams.lines)
            # A mark some way off in its own region is clearer than a line across other regions.
            if not found_room and coast.distance(Point(stair.at)) > _INLAND:
                found_room = place_inside(stair, area, pin, seams.lines, anywhere=True)
            if found_room:
                box, mark = found_room
                labels.append(Label(id_, box, mark.at(*box[:2])))
                area = repair_shape(area - shapely.box(*grown(box, 0.8)))
            else:
                outside.append(stair)
        caption = said[id_]
        tries = ([caption.enlarged(size)] if size > 1 else []) + [caption]
        tries += [] if leaders else [Caption(caption.names, [Block()], Block())]
        pins[id_], found = _inside(plan, linework, road, id_, area, tries, pin, seams)
        parts = [*(found.parts if found else ()), *([hex_tag(id_, area)] if plan.board.hex else ())]
        parts += _echoes(area, caption, [pins[id_], *(at for _, at in parts)], seams)
        labels += [Label(id_, box_of(block, at), block.at(*at)) for block, at in parts]
        if found and found.marked:
            spots[id_] = found.pin
        if leaders and (not found or caption.ways.width):
            left_over[id_] = plate(caption.ways if found else _whole(caption))
    callouts = Callouts(plan, linework.lines, labels, pins, pin, within, seams)
    callouts.keep_off(taken)
    unplaced = [
        s.region
        for s in outside
        if not callouts.place(s.region, plate(s.mark.scaled(0.9)), s.at, s.at)
    ]
    unplaced += [
        i
        for i, block in left_over.items()
        if not callouts.place(i, block, _find_chosen_spot(plan, i))
    ]
    return Labelling(callouts.labels, spots, unplaced)


def _size(plan: Plan) -> float:
    usual = np.median([shape.area for shape in plan.shapes.values()] or [0])
    return _ROOMY if usual > 50**2 else 1.0


def _whole(caption: Caption) -> Block:
    """All of a caption as one block, for a plate."""
    name = caption.names[0] if caption.names[0].width < 30 else caption.names[:2][-1]
    head = column([name, caption.marks[0]], 0.1, 0.5).scaled(_CALLOUT)
    return column([head, caption.ways], 0.8, 0.5)


def _areas(plan: Plan) -> Iterator[tuple[str, Area]]:
    """Where each region's label may go. No two of these overlap by more than a border's width."""
    insets = list(plan.insets)
    for id_, seen in plan.seen.items():
        area = plan.insets.get(id_, seen)
        for other in insets[insets.index(id_) + 1 :] if id_ in plan.insets else insets:
            if area.intersects(plan.insets[other]):
                area = repair_shape(area - plan.insets[other].buffer(1.5))
        free = repair_shape(area - plan.cover) if area.intersects(plan.cover) else area
        yield id_, free if free is area or wider_than(free, _LEAST_FREE) else area


def _inside(
    plan: Plan,
    linework: Linework,
    road: StageRoad,
    id_: str,
    area: Area,
    tries: list[Caption],
    pin: float,
    seams: Seams,
) -> tuple[XY, Arrangement | None]:
    """The region's pin spot, and the first of some captions that fits."""
    if area.is_empty:
        whole = plan.shapes[id_]
        first = shapely.get_coordinates(plan.board.regions[id_].shape)[0] * plan.scale
        return (first[0], first[1]) if whole.is_empty else best_spot(whole), None
    if plan.board.hex and not any(form.width for form in (*tries[0].names, *tries[0].marks)):
        centre = area.centroid.x, area.centroid.y
        return centre, Arrangement(centre, ())
    spot, wanted = best_spot(area), _find_chosen_spot(plan, id_)
    if wanted and not area.intersects(Point(wanted)):
        return spot, None
    avoid, pin = _in_the_way(plan, linework, id_, area), pin * (_HEX_PIN if plan.board.hex else 1)
    avoid += [sign for sign in road.obstacles if sign.intersects(area)]
    avoid += [way.exterior for way in plan.underpasses.values() if way.intersects(area)]
    # A hex's marks have one place, and a designer's own label stays where it was put.
    near = [seam for seam in seams.lines if seam.intersects(area)]
    avoid += near if seams.folds else []
    near = [] if wanted or plan.board.hex or seams.folds else near
    fits = (arrange_label(area, wanted or spot, caption, pin, avoid, near) for caption in tries)
    found = next(filter(None, fits), None)
    return found.pin if found else spot, found


def _in_the_way(plan: Plan, linework: Linework, id_: str, area: Area) -> list[BaseGeometry]:
    """The lines in a region that its label must keep off: ticks, leaders and a hex's own name."""
    if id_ in plan.insets:
        lines = linework.of_inset(id_)
    else:
        lines = [linework.borders[e] for e in plan.edges_of[id_] if e in linework.borders]
    drops = shapely.get_parts([line.geometry for line in lines if line.kind is Kind.DROP])
    found: list[BaseGeometry] = [shapely.offset_curve(drop, TICK - 1) for drop in drops]
    found += [leader for leader in plan.inset_leaders if leader.intersects(area)]
    if plan.board.hex:
        left, top, right, bottom = box_of(*hex_tag(id_, area))
        found.append(shapely.box(left + 1, top + 1, right - 1, bottom - 1))
    return found


def _echoes(area: Area, caption: Caption, taken: list[XY], seams: Seams) -> list[Placed]:
    """The name again, small, in each detached part of a region that has the room."""
    if isinstance(area, Polygon):
        return []
    name = Caption([caption.names[0].scaled(0.8)], [Block()], Block())
    bare = (p for p in polygons(area) if p.area > 150 and not p.intersects(MultiPoint(taken)))
    fits = (arrange_label(part, best_spot(part), name, 0.0, seams.lines) for part in bare)
    return [placed for found in fits if found for placed in found.parts]


def _find_chosen_spot(plan: Plan, id_: str) -> XY | None:
    """The designer's own place for a label. One in a room moves with the room's inset."""
    label = plan.board.regions[id_].label
    if label is None:
        return None
    x, y = label[0] * plan.scale, label[1] * plan.scale
    if id_ in plan.insets and plan.shapes[id_].intersects(Point(x, y)):
        return x + plan.inset_shifts[id_][0], y + plan.inset_shifts[id_][1]
    return x, y
