"""What a board's heightmap and walls say of it. Each answer is worked out when first asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mapkit.derive.elevation import elevations_of, two_floors
from mapkit.derive.floors import Floors
from mapkit.derive.levels import pick_levels
from mapkit.derive.raster import Mask
from mapkit.derive.sight.exposure import all_exposures, exposure_from, seeing_spots
from mapkit.derive.sight.scene import Scene
from mapkit.files.heightmaps import read_heights
from mapkit.geometry.shapes import Floats
from mapkit.model import Crossing, Map, Pair, limits
from mapkit.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines of sight: `ends` is (line, from and to, xy) in picture pixels."""

    ends: Floats
    clear: Mask
    seeing: tuple[float, float] = (0.0, 0.0)
    """The share of each end's region that sees the other."""


class Evidence:
    """Where the evidence is silent, a region or border is left out and an exposure is unknown."""

    def __init__(self, board: Map, progress: Progress = silent) -> None:
        self.board = board
        self._progress = progress

    @cached_property
    def levels(self) -> tuple[float, float] | None:
        """The map's levels, or else those picked. None if no region has a height to pick from."""
        if self.board.heightmap is None:
            return None
        return self.board.heightmap.levels or pick_levels(self._samples.values())

    @property
    def step(self) -> float:
        given = self.board.heightmap.step if self.board.heightmap else None
        return self._level / 5 if given is None else given

    @property
    def eye(self) -> float:
        return 0.6 * self._level if self.board.sight.eye is None else self.board.sight.eye

    @cached_property
    def elevations(self) -> dict[str, int]:
        return elevations_of(self._floors, self.levels) if self.levels else {}

    @cached_property
    def heightless(self) -> list[str]:
        """The regions that the heightmap should show and doesn't. A covered one is not expected."""
        shown = self._floors.ids if self.board.heightmap else []
        return [id_ for id_ in shown if id_ not in self.elevations]

    @cached_property
    def mixed(self) -> dict[str, tuple[tuple[int, float], tuple[int, float]]]:
        """The regions that hold two floors, with the level and the share of each."""
        if self.levels is None:
            return {}
        found = {k: two_floors(own, self.levels, self.step) for k, own in self._samples.items()}
        return {id_: floors for id_, floors in found.items() if floors}

    @cached_property
    def crossings(self) -> dict[Pair, Crossing]:
        if self.levels is None:
            return {}
        from mapkit.derive.crossings import crossings_of

        return crossings_of(self.board, self._floors, self.step, self._progress)

    @cached_property
    def exposures(self) -> Floats:
        """The exposure of every pair, in the order of the board's regions. NaN where unknown."""
        within_sight_limit(self.board)
        order = {id_: place for place, id_ in enumerate(self.board.regions)}
        places = np.array([order[id_] for id_ in self.scene.ids], np.intp)
        found = np.full((len(order), len(order)), np.nan)
        found[np.ix_(places, places)] = all_exposures(self.scene, self._progress)
        return found

    def exposure_of(self, a: str, b: str) -> float | None:
        """One entry of `exposures`, without the rest. None if one region has nowhere to stand."""
        clear = self._clear(a, b)
        return None if clear is None else 1.0 if a == b else float(exposure_from(clear[None])[0])

    def lines_between(self, a: str, b: str) -> Lines:
        """The lines from every spot of one region to every spot of another."""
        clear = self._clear(a, b)
        if clear is None:
            return Lines(np.empty((0, 2, 2)), np.empty(0, bool))
        near, far = (self.scene.eyes[self.scene.ids.index(id_), :, :2] for id_ in (a, b))
        ends = np.stack(np.broadcast_arrays(near[:, None], far[None]), axis=2)
        there, back = (float(spots.mean()) for spots in seeing_spots(clear[None]))
        return Lines(ends.reshape(-1, 2, 2), clear.reshape(-1), (there, back))

    @cached_property
    def scene(self) -> Scene:
        return Scene(
            self.board, read_heights(self.board) if self.board.heightmap else None, self.eye
        )

    def _clear(self, a: str, b: str) -> Mask | None:
        scene = self.scene
        if a not in scene.ids or b not in scene.ids:
            return None
        near, far = (np.array([scene.ids.index(id_)]) for id_ in sorted((a, b)))
        clear: Mask = scene.over_ground(near, far, scene.past_walls(near, far))[0]
        return clear if a <= b else clear.T

    @property
    def _level(self) -> float:
        return self.levels[1] - self.levels[0] if self.levels else 1.0

    @cached_property
    def _floors(self) -> Floors:
        return Floors(self.board, read_heights(self.board))

    @cached_property
    def _samples(self) -> dict[str, NDArray[np.float32]]:
        return self._floors.samples()


def within_sight_limit(board: Map) -> None:
    hint = (
        'merge some regions, or set from = "zones" in [sight] and derive `--only elevation,borders`'
    )
    limits.within(len(board.regions), limits.SIGHT_REGIONS, "regions for deriving sight", hint)
