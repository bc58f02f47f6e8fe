"""Painted elevations as ground: each region is a block as high as its elevation."""

from collections import defaultdict

import numpy as np
import shapely

from mapkit.derive.cracks import crack_of
from mapkit.derive.ground.decks import Decks
from mapkit.derive.ground.interface import Ground
from mapkit.derive.ground.standing import place_eyes
from mapkit.derive.ledge_crossings import crossings_from_ledges
from mapkit.derive.sight.scene import EYE, Eyes, Surface
from mapkit.derive.walls import (
    Screen,
    join_over_gaps,
    passages_of,
    pits_of,
    screens_of,
)
from mapkit.game.underpasses import underpasses_of
from mapkit.geometry.shapes import Area, repair_shape
from mapkit.model import Crossing, Map, Pair
from mapkit.progress import Progress


class PaintedGround(Ground):
    """Its space is the picture's pixels, with heights in elevations."""

    def __init__(self, board: Map) -> None:
        super().__init__(board)
        self.gives_crossings = board.ledges

    def crossings(self, progress: Progress) -> dict[Pair, Crossing]:
        return crossings_from_ledges(self.board) if self.gives_crossings else {}

    @property
    def eye(self) -> float:
        return EYE if self.board.sight.eye is None else self.board.sight.eye

    def eyes(self) -> Eyes:
        regions = self.board.regions
        floors = {id_: repair_shape(region.shape) for id_, region in regions.items()}
        heights = np.array([regions[id_].elevation for id_ in sorted(regions)], float)
        return place_eyes(self.board, floors, lambda _, owner: heights[owner], self.eye)

    def screens(self) -> list[Screen]:
        return screens_of(self.board, cliffs_of(self.board, self.eye))

    def surface(self) -> Surface | None:
        regions = self.board.regions
        ways = [found for found in underpasses_of(self.board) if found.decks]
        bridges = {id_ for found in ways for id_ in found.decks}
        floors = defaultdict[int, list[Area]](list)
        for deck in (region for region in regions.values() if region.over or region.id in bridges):
            floors[deck.elevation].append(repair_shape(deck.shape))
        if not floors:
            return None
        joined = ((z, join_over_gaps(shapes, self.board.tolerance)) for z, shapes in floors.items())
        passages = ((min(regions[id_].elevation for id_ in way.decks), way.area) for way in ways)
        return Surface(Decks(self.board, joined, passages).clear)


def cliffs_of(board: Map, eye: float) -> list[Screen]:
    """The sides of raised regions, and the edge of the ground in no region."""
    shapes = {id_: repair_shape(region.shape) for id_, region in board.regions.items()}
    pits, outlines = shapely.union_all([pits_of(board), passages_of(board)]), []
    lowest_eye = min((region.elevation for region in board.regions.values()), default=0) + eye
    for top in (top for top in (1, 2) if top > lowest_eye):
        solid = [shapes[r.id] for r in board.regions.values() if r.elevation == top and not r.over]
        raised = join_over_gaps(solid, board.tolerance)
        outlines.append((raised if pits.is_empty else raised.difference(pits), float(top)))
    if board.sight.outside == "wall":
        outlines.append((join_over_gaps([*shapes.values(), pits], crack_of(board)), np.inf))
    slack = board.tolerance / 4  # Outlines are no truer than this, and segments cost time.
    return [(area.simplify(slack).boundary, top) for area, top in outlines if not area.is_empty]
