"""What a board's ground and walls say of it. Each answer is worked out when first asked for."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mapkit.derive.ground.kinds import ground_of
from mapkit.derive.sight.exposure import all_exposures, exposure_from, seeing_spots
from mapkit.derive.sight.scene import Scene
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats
from mapkit.hints import advise
from mapkit.model import Crossing, Map, Pair, limits, pair
from mapkit.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines of sight: `ends` is (line, from and to, xy), each in its own picture's pixels."""

    ends: Floats
    clear: Mask
    seeing: tuple[float, float] = (0.0, 0.0)
    """The share of each end's region that sees the other."""


class Evidence:
    """Where the evidence is silent, a region or border is left out and an exposure is unknown."""

    def __init__(self, board: Map, progress: Progress = silent) -> None:
        self.board, self.ground = board, ground_of(board)
        self._progress = progress

    @cached_property
    def elevations(self) -> dict[str, int]:
        return self.ground.elevations()

    @cached_property
    def crossings(self) -> dict[Pair, Crossing]:
        return self.ground.crossings(self._progress)

    @cached_property
    def apart(self) -> list[Pair]:
        """The neighbours that touch only in the picture's perspective."""
        return self.ground.apart()

    @cached_property
    def exposures(self) -> Floats:
        """The exposure of every pair, in the order of the board's regions. NaN where unknown."""
        within_sight_limit(self.board)
        order = {id_: place for place, id_ in enumerate(self.board.regions)}
        places = np.array([order[id_] for id_ in self.scene.ids], np.intp)
        found = np.full((len(order), len(order)), np.nan)
        found[np.ix_(places, places)] = all_exposures(self.scene, self._progress)
        for a, b in {*self.ground.shots(), *self.ground.trodden()}:
            at = order[a], order[b]
            found[at] = found[at[::-1]] = self._weigh_play(a, b, found[at])
        return found

    def exposure_of(self, a: str, b: str) -> float | None:
        """One entry of `exposures`, without the rest. None if one region has nowhere to stand."""
        traced = self.traced_exposure(a, b)
        found = self._weigh_play(a, b, math.nan if traced is None else traced)
        return None if math.isnan(found) else found

    def traced_exposure(self, a: str, b: str) -> float | None:
        """As `exposure_of`, by lines alone."""
        clear = self._clear(a, b)
        return None if clear is None else 1.0 if a == b else float(exposure_from(clear[None])[0])

    def lines_between(self, a: str, b: str) -> Lines:
        """The lines from every spot of one region to every spot of another."""
        clear = self._clear(a, b)
        if clear is None:
            return Lines(np.empty((0, 2, 2)), np.empty(0, bool))
        near, far = self.scene.spots_in_picture(a), self.scene.spots_in_picture(b)
        ends = np.stack(np.broadcast_arrays(near[:, None], far[None]), axis=2)
        there, back = (float(spots.mean()) for spots in seeing_spots(clear[None]))
        return Lines(ends.reshape(-1, 2, 2), clear.reshape(-1), (there, back))

    @cached_property
    def scene(self) -> Scene:
        return self.ground.scene()

    def _weigh_play(self, a: str, b: str, traced: float) -> float:
        """An exposure, raised by what real players did.

        Shots are enough for sight, and the more there are, the later a budget gives it up. Where
        the lines leave it in doubt, so is going from the one region to the other.
        """
        sight = self.board.sight
        if shots := self.ground.shots().get(pair(a, b)):
            return float(np.fmax(traced, 1 - (1 - sight.sees) / math.sqrt(len(shots.lines))))
        is_way = traced > sight.hidden and pair(a, b) in self.ground.trodden()
        return max(traced, sight.sees) if is_way else traced

    def _clear(self, a: str, b: str) -> Mask | None:
        scene = self.scene
        if a not in scene.ids or b not in scene.ids:
            return None
        near, far = (np.array([scene.ids.index(id_)]) for id_ in sorted((a, b)))
        clear: Mask = scene.over_ground(near, far, scene.past_walls(near, far))[0]
        return clear if a <= b else clear.T


def within_sight_limit(board: Map) -> None:
    hint = "merge some regions, or " + advise("derive-without-sight")
    limits.within(len(board.regions), limits.SIGHT_REGIONS, "regions for deriving sight", hint)
