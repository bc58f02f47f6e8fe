"""Every label in its place: inside its region if it fits, and else outside with a leader line."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Point

from mapkit.geometry.shapes import XY, Area, repaired
from mapkit.progress import Progress
from mapkit.render.blocks import Block, column
from mapkit.render.board.arranging import Arrangement, arranged, best_spot, box_of
from mapkit.render.board.captions import Caption, captions
from mapkit.render.board.lines import Kind, Line
from mapkit.render.board.borders import Linework
from mapkit.render.board.plan import Plan
from mapkit.render.board.room import Room
from mapkit.render.palette import INK, PAPER
from mapkit.render.scene import Box, Group, Shape, grown, rounded

_CALLOUT = 0.8
"""The size of a label outside its region."""
_ROOMY = 1.22
"""The size of labels on a board whose regions are large."""
_PADDING = 0.9


@dataclass(frozen=True)
class Label:
    """One block of a region's label. With a `leader` it stands outside the region."""

    region: str
    box: Box
    item: Group
    leader: LineString | None = None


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
        caption = said[id_]
        pins[id_], found = _inside(plan, linework, id_, area, caption.enlarged(size), pin)
        if not found and size > 1:
            pins[id_], found = _inside(plan, linework, id_, area, caption, pin)
        if found:
            labels += [Label(id_, box_of(b, at), b.at(*at)) for b, at in found.parts]
            spots |= {id_: found.pin} if found.marked else {}
        name = caption.names[0] if caption.names[0].width < 30 else caption.names[:2][-1]
        head = column([name, caption.marks[0]], 0.1, 0.5) if not found else Block()
        if (outside := column([head, caption.ways], 0.8, 0.5)).width:
            left_over.append((id_, _plate(outside.scaled(_CALLOUT if head.width else 1))))
    if not leaders:
        return Labelling(labels, spots, [])
    callouts = _Callouts(plan, linework.lines, labels, pins, pin, within)
    unplaced = [id_ for id_, block in left_over if not callouts.place(id_, block)]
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


def _wanted(plan: Plan, id_: str) -> XY | None:
    """The designer's own place for a label. One in a room moves with the room's inset."""
    label = plan.board.regions[id_].label
    if label is None:
        return None
    x, y = label[0] * plan.scale, label[1] * plan.scale
    if id_ in plan.insets and plan.shapes[id_].intersects(Point(x, y)):
        return x + plan.inset_shifts[id_][0], y + plan.inset_shifts[id_][1]
    return x, y


def _plate(content: Block) -> Block:
    """A label on a white plate, which tells it from that of the region where it stands."""
    width, height = content.width + 2 * _PADDING + 0.8, content.height + 2 * _PADDING
    plate = Shape(rounded((0.15, 0.15, width - 0.15, height - 0.15), 1.2), PAPER, INK, 0.25)
    return Block(width, height, [plate, content.at(_PADDING + 0.4, _PADDING)])


class _Callouts:
    """Places labels outside their regions one by one, each clear of all that is placed."""

    def __init__(
        self,
        plan: Plan,
        lines: list[Line],
        labels: list[Label],
        pins: dict[str, XY],
        pin: float,
        within: Box,
    ) -> None:
        self.labels = list(labels)
        self._plan, self._pins, self._within = plan, pins, within
        self._lines = shapely.STRtree([line.geometry for line in lines])
        self._boxes = np.array([label.box for label in labels]).reshape(-1, 4)
        self._spots = np.array([grown((*at, *at), pin / 2) for at in pins.values()]).reshape(-1, 4)
        self._leaders = np.array(plan.inset_leaders, object)

    def place(self, id_: str, block: Block) -> bool:
        """Try off the board, then in the free middle of a region, then over borders too."""
        wanted = _wanted(self._plan, id_)
        aim = wanted or self._pins[id_]
        box = (-block.width / 2, -block.height / 2, block.width / 2, block.height / 2)
        half = max(block.width, block.height) / 2
        tries = [(16, 0), (14, 1), (36, 0), (34, 1), (24, 2), (70, 2), (160, 3)]
        if id_ in self._plan.insets:
            tries.insert(0, (self._plan.insets[id_].length / 4, 0))
        for reach, freedom in tries:
            room = self._room(grown((*aim, *aim), reach + 2 * half), freedom)
            for x, y in room.nearest(room.places([grown(box, 0.6)]), aim, 60):
                corner = x + box[0], y + box[1]
                leader = self._leader(id_, box_of(block, corner))
                if leader.length < reach + half and (freedom == 3 or self._is_clear(leader)):
                    self._add(Label(id_, box_of(block, corner), block.at(*corner), leader))
                    return True
        return False

    def _room(self, near: Box, freedom: int) -> Room:
        window = (*map(max, near[:2], self._within[:2]), *map(min, near[2:], self._within[2:]))
        if window[0] >= window[2] or window[1] >= window[3]:
            return Room(near)
        room, frame = Room(window, free=True), shapely.box(*grown(near, 5))  # type: ignore[arg-type]
        if freedom == 0:
            room.paint(shapely.clip_by_rect(self._plan.ground, *frame.bounds), free=False)
        if freedom < 2:
            for lines in self._lines.geometries[self._lines.query(frame)]:
                room.take_lines(lines, 1.5)
        for inset in self._plan.insets.values():
            room.take_boxes([grown(inset.bounds, 2.0)])
        for leader in self._leaders[shapely.intersects(self._leaders, frame)]:
            room.take_lines(leader, 1.0)
        return room.take_boxes([*_touching(self._boxes, near), *_touching(self._spots, near)])

    def _leader(self, id_: str, box: Box) -> LineString:
        """From a plate to the region's pin spot, or to the rim of its inset."""
        target = self._plan.insets.get(id_) or Point(self._pins[id_])
        return shapely.shortest_line(shapely.box(*box), target)

    def _is_clear(self, leader: LineString) -> bool:
        boxes = _touching(self._boxes, leader.bounds)
        crosses = any(leader.intersects(shapely.box(*box)) for box in boxes)
        return not crosses and not shapely.intersects(self._leaders, leader).any()

    def _add(self, label: Label) -> None:
        self.labels.append(label)
        self._boxes = np.vstack([self._boxes, label.box])
        self._leaders = np.append(self._leaders, np.array([label.leader], object))


def _touching(boxes: np.ndarray, box: Box) -> list[Box]:
    touch = (boxes[:, :2] <= box[2:]).all(axis=1) & (boxes[:, 2:] >= box[:2]).all(axis=1)
    return [tuple(found) for found in boxes[touch].tolist()]
