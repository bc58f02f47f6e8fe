"""Painted elevations as ground: each region is a block as high as its elevation."""

import numpy as np
import shapely

from mapkit.derive.cracks import crack_of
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
    sight_walls_of,
)
from mapkit.game.underpasses import underpasses_of
from mapkit.geometry.passages import through_its_mouths
from mapkit.geometry.raster import Mask, edges_of
from mapkit.geometry.shapes import Area, Floats, repair_shape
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
        has_decks = any(region.over for region in self.board.regions.values())
        has_decks |= any(link.under for link in self.board.links)
        return Surface(Decks(self.board).clear) if has_decks else None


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


class Decks:
    """A region `over` another, or over an underpass, stops the lines that pass through its floor.

    A wall that an underpass goes beneath still stands from the deck up.
    """

    def __init__(self, board: Map) -> None:
        underpasses = underpasses_of(board)
        bridges = {id_ for found in underpasses for id_ in found.decks}
        decks = [region for region in board.regions.values() if region.over or region.id in bridges]
        self._lintels = [
            (start, end, min(board.regions[id_].elevation for id_ in found.decks), top)
            for found in underpasses
            if found.decks
            for shape, top in sight_walls_of(board)
            if not (cut := shape & through_its_mouths(found.area)).is_empty
            for start, end in zip(*edges_of([cut])[:2], strict=True)
        ]
        self._floors: dict[int, Area] = {}
        for height in {deck.elevation for deck in decks}:
            shapes = [repair_shape(deck.shape) for deck in decks if deck.elevation == height]
            self._floors[height] = join_over_gaps(shapes, board.tolerance)
            shapely.prepare(self._floors[height])

    def clear(self, start: Floats, end: Floats) -> Mask:
        """Whether each line passes every deck. Ends are (xyz, line)."""
        clear = np.ones(start.shape[1], bool)
        for height, floor in self._floors.items():
            lines = np.flatnonzero((start[2] - height) * (end[2] - height) < 0)
            one, other = start[:, lines], end[:, lines]
            x, y, _ = one + (other - one) * (height - one[2]) / (other[2] - one[2])
            clear[lines[shapely.intersects_xy(floor, x, y)]] = False
        for post, other_post, low, high in self._lintels:
            # Where each line and the lintel cross, as shares of their lengths.
            (x, y), (dx, dy), (wx, wy) = (
                post[:, None] - start[:2],
                (end - start)[:2],
                other_post - post,
            )
            with np.errstate(all="ignore"):
                on_line, on_wall = np.array([x * wy - y * wx, x * dy - y * dx]) / (
                    dx * wy - dy * wx
                )
                z = start[2] + on_line * (end[2] - start[2])
            crosses = (np.abs(on_line - 0.5) <= 0.5) & (np.abs(on_wall - 0.5) <= 0.5)
            clear &= ~(crosses & (z > low) & (z < high))
        return clear
