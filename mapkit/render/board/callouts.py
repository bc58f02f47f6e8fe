"""Labels that stand outside their regions, on a plate with a leader line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Point

from mapkit.geometry.shapes import XY, Area, Floats
from mapkit.render.blocks import Block
from mapkit.render.board.arranging import box_of
from mapkit.render.board.lines import Line
from mapkit.render.board.plan import Plan
from mapkit.render.board.room import Room, Seams
from mapkit.render.palette import INK, PAPER
from mapkit.render.scene import Box, Group, Shape, grown, rounded_box, shared_by

_PADDING = 0.9
_OFF_THE_BOARD, _BETWEEN_BORDERS, _OVER_BORDERS, _ANYWHERE = range(4)
_TRIES = (
    *((16.0, _OFF_THE_BOARD), (14.0, _BETWEEN_BORDERS), (36.0, _OFF_THE_BOARD)),
    *((34.0, _BETWEEN_BORDERS), (70.0, _OFF_THE_BOARD), (60.0, _BETWEEN_BORDERS)),
    *((24.0, _OVER_BORDERS), (70.0, _OVER_BORDERS), (160.0, _ANYWHERE)),
)
"""How far away and where a plate may stand, the best first. Only the last lets leaders cross."""


@dataclass(frozen=True)
class Label:
    """One block of a region's label. With a `leader` it stands outside the region."""

    region: str
    box: Box
    item: Group
    leader: LineString | None = None


def plate(content: Block) -> Block:
    """A label on a white plate, which tells it from that of the region where it stands."""
    width, height = content.width + 2 * _PADDING + 0.8, content.height + 2 * _PADDING
    plate = Shape(rounded_box((0.15, 0.15, width - 0.15, height - 0.15), 1.2), PAPER, INK, 0.25)
    return Block(width, height, [plate, content.at(_PADDING + 0.4, _PADDING)])


class Callouts:
    """Places labels outside their regions one by one, each clear of all that is placed."""

    def __init__(
        self,
        plan: Plan,
        lines: list[Line],
        labels: list[Label],
        pins: dict[str, XY],
        pin: float,
        within: Box,
        seams: Seams,
    ) -> None:
        self.labels = list(labels)
        self._plan, self._pins, self._within = plan, pins, within
        self._lines = shapely.STRtree([line.geometry for line in lines])
        self._seams, self._folds = shapely.MultiLineString(list(seams.lines)), seams.folds
        self._cores: dict[str, Area] = {}
        self._ids = np.array(list(plan.seen), object)
        self._areas = shapely.STRtree(list(plan.seen.values()))
        self._boxes = np.array([label.box for label in labels]).reshape(-1, 4)
        self._spots = np.array([grown((*at, *at), pin / 2) for at in pins.values()]).reshape(-1, 4)
        self._leaders = np.array(plan.inset_leaders, object)

    def keep_off(self, boxes: Sequence[Box]) -> None:
        self._boxes = np.vstack([self._boxes, *boxes])

    def place(self, id_: str, block: Block, wanted: XY | None, target: XY | None = None) -> bool:
        """Place a plate near its region, or near where the designer `wanted` it, if it can be.

        Its leader goes to `target`, or else to the region's pin spot.
        """
        aim = wanted or self._pins[id_]
        box = (-block.width / 2, -block.height / 2, block.width / 2, block.height / 2)
        half = max(block.width, block.height) / 2
        tries = list(_TRIES)
        if target:  # It marks a place, so being near counts for more than being off the board.
            tries[:0] = [(8.0, _OFF_THE_BOARD), (20.0, _BETWEEN_BORDERS)]
        if id_ in self._plan.insets:
            tries.insert(0, (self._plan.insets[id_].length / 4, _OFF_THE_BOARD))
        # A leader across a seam breaks if the sheets are glued a hair apart, and one across another
        # region looks like its border. So both come late.
        tidy = [way for way in tries if way[1] < _OVER_BORDERS]
        rounds = ([(tidy, True, True)] if self._seams else []) + [
            (tidy, False, True),
            (tries, False, False),
        ]
        places: dict[tuple[float, int], list[XY]] = {}
        for ways, on_one_sheet, keeps_off in rounds:
            for reach, freedom in ways:
                if (reach, freedom) not in places:
                    room = self._room(grown((*aim, *aim), reach + 2 * half), freedom)
                    places[reach, freedom] = room.nearest(room.places([grown(box, 0.6)]), aim, 60)
                for x, y in places[reach, freedom]:
                    corner = x + box[0], y + box[1]
                    leader = self._leader(id_, box_of(block, corner), target, keeps_off)
                    if not leader or leader.length >= reach + half:
                        continue
                    if on_one_sheet and leader.intersects(self._seams):
                        continue
                    if freedom == _ANYWHERE or self._is_clear(leader):
                        self._add(Label(id_, box_of(block, corner), block.at(*corner), leader))
                        return True
        return False

    def _room(self, near: Box, freedom: int) -> Room:
        window = shared_by(near, self._within)
        if window[0] >= window[2] or window[1] >= window[3]:
            return Room(near)
        room, frame = Room(window, free=True), shapely.box(*grown(near, 5))
        if freedom == _OFF_THE_BOARD:
            room.paint(shapely.clip_by_rect(self._plan.ground, *frame.bounds), free=False)
        if freedom < _ANYWHERE or self._folds:
            room.take_lines(self._seams & frame, 1.5)
        if freedom < _OVER_BORDERS:
            for lines in self._lines.geometries[self._lines.query(frame)]:
                room.take_lines(lines, 1.5)
        for inset in self._plan.insets.values():
            room.take_boxes([grown(inset.bounds, 2.0)])
        for leader in self._leaders[shapely.intersects(self._leaders, frame)]:
            room.take_lines(leader, 1.0)
        taken = (*_find_touching_boxes(self._boxes, near), *_find_touching_boxes(self._spots, near))
        return room.take_boxes(grown(box, 1.5 if freedom < _OVER_BORDERS else 0) for box in taken)

    def _leader(self, id_: str, box: Box, at: XY | None, keeps_off: bool) -> LineString | None:
        """From a plate to the region's pin spot, or to the rim of its inset.

        One that `keeps_off` other regions may end at the near side of its own instead.
        """
        start = shapely.box(*box)
        if id_ in self._plan.insets:
            return shapely.shortest_line(start, self._plan.insets[id_])
        leader = shapely.shortest_line(start, Point(at or self._pins[id_]))
        if not keeps_off or not self._crosses_others(id_, leader):
            return leader
        if id_ not in self._cores:
            self._cores[id_] = self._plan.seen[id_].buffer(-2.5, quad_segs=1)
        if self._cores[id_].is_empty:
            return None
        leader = shapely.shortest_line(start, self._cores[id_])
        return None if self._crosses_others(id_, leader) else leader

    def _crosses_others(self, id_: str, leader: LineString) -> bool:
        """It may leave the region in which its plate stands."""
        crossed = self._areas.query(leader, "intersects")
        under = self._areas.query(Point(leader.coords[0]), "intersects")
        return any(self._ids[index] != id_ for index in crossed if index not in under)

    def _is_clear(self, leader: LineString) -> bool:
        boxes = _find_touching_boxes(self._boxes, leader.bounds)
        crosses = any(leader.intersects(shapely.box(*box)) for box in boxes)
        return not crosses and not shapely.intersects(self._leaders, leader).any()

    def _add(self, label: Label) -> None:
        self.labels.append(label)
        self._boxes = np.vstack([self._boxes, label.box])
        self._leaders = np.append(self._leaders, np.array([label.leader], object))


def _find_touching_boxes(boxes: Floats, box: Box) -> list[Box]:
    touch = (boxes[:, :2] <= box[2:]).all(axis=1) & (boxes[:, 2:] >= box[:2]).all(axis=1)
    return [tuple(found) for found in boxes[touch].tolist()]
