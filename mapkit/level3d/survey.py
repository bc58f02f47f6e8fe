"""All that is worked out from a level file alone. The last is kept, as the editor asks often."""

import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.level3d.reading import LevelFile, read_level
from mapkit.files.level3d.storeys import read_storeys
from mapkit.geometry.shapes import Floats
from mapkit.level3d.bounds import find_bounds
from mapkit.level3d.floors import Floors, find_floors
from mapkit.level3d.reach import Reach, find_reach
from mapkit.level3d.solid import Solid, plan_matrix
from mapkit.level3d.spans import CELLS_IN_HEADROOM, MOST_CELLS, find_spans
from mapkit.level3d.storeys import Storeys, find_storeys
from mapkit.model import Level

_FIRST_LOOK = 1_500_000
"""Cells."""


class Survey:
    """Each stage is worked out when first asked for. Points are in plan space."""

    def __init__(self, level: Level, file: LevelFile, before: Floats) -> None:
        """`before` has the samples of the storeys at the last import, if any."""
        self.level, self.file = level, file
        self.solid = Solid(file.mesh, level)
        self._before = before

    @property
    def floors(self) -> Floors:
        return self._play[0]

    @property
    def reach(self) -> Reach:
        return self._play[1]

    @cached_property
    def storeys(self) -> Storeys:
        return find_storeys(self.floors, self.reach, self.level, self._before)

    @property
    def is_cut_short(self) -> bool:
        """Whether the floor in play goes on, over backdrop, past where it was looked for."""
        places, corners = self.floors.places_of(np.flatnonzero(self.reach.kept)), self.solid.corners
        whole = np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])
        near = (
            np.abs([places.min(axis=0), places.max(axis=0)] - self._scene)
            < self.floors.spans.grid.cell
        )
        return bool((near & (whole != self._scene))[:, :2].any())

    @cached_property
    def _scene(self) -> Floats:
        return find_bounds(self.solid.corners, self.level.headroom)

    @cached_property
    def _play(self) -> tuple[Floors, Reach]:
        """A large scene is first looked over coarsely, to find the part that is played in."""
        scene = self._scene
        usual = self.level.headroom / CELLS_IN_HEADROOM
        if np.prod(np.ptp(scene, axis=0)[:2]) < _FIRST_LOOK * usual**2:
            return self._find_play(scene, MOST_CELLS)
        first, places = None, self._before[:, :3]
        if not len(places):
            floors, first = self._find_play(scene, _FIRST_LOOK)
            places = floors.places_of(np.flatnonzero(first.kept))
        places = np.vstack([places, *(marker.at for marker in self.solid.markers)])
        margin = np.ptp(places, axis=0).max() / 10 + 8 * self.level.headroom
        while True:
            box = np.clip([places.min(axis=0) - margin, places.max(axis=0) + margin], *scene)
            box[:, 2] = scene[:, 2]
            floors, reach = self._find_play(box, MOST_CELLS)
            places = floors.places_of(np.flatnonzero(reach.kept))
            near = np.abs([places.min(axis=0), places.max(axis=0)] - box) < self.level.headroom
            if not (near & (box != scene)).any():
                if first:  # What lies beyond the box was left out too.
                    far = [r for r in first.sealed if (r[0] != r[0].clip(*box)).any()]
                    sealed = sorted(far + reach.sealed, key=lambda room: -room[1])
                    reach = replace(reach, outside=max(reach.outside, first.outside), sealed=sealed)
                return floors, reach
            margin *= 2

    def _find_play(self, box: Floats, most_cells: int) -> tuple[Floors, Reach]:
        level, reach = self.level, None
        spans = find_spans(self.solid.corners, box, level, most_cells)
        if len(spans.top) and (floors := find_floors(spans, level)).roomy.any():
            marked = np.array([marker.at for marker in self.solid.markers]).reshape(-1, 3)
            seeds, known = (floors.find_under(at, level.step) for at in (marked, self._before))
            near = np.abs(floors.places_of(known)[:, 2] - self._before[:, 2]) <= level.step
            reach = find_reach(floors, level, seeds[seeds >= 0], known[near & (known >= 0)])
        if reach is None:
            hint = "check which way is up and the size of a unit, and that the floors are exported"
            raise MapkitError("the level has no floor to stand on", hint, file=level.file)
        return floors, reach


_lock = threading.Lock()
_kept: list[tuple[Survey, list[object]]] = []


def survey_level(level: Level) -> Survey:
    level = replace(level, anchors=(), levels=())
    with _lock:
        if not (_kept and _kept[0][0].level == level and _kept[0][1] == _stamps(_kept[0][0])):
            _kept.clear()
            file, before = read_level(level.file), np.empty((0, 4))
            if level.storeys:
                before = read_storeys(level.storeys, plan_matrix(level))
            survey = Survey(level, file, before)
            _kept.append((survey, _stamps(survey)))
        return _kept[0][0]


def _stamps(survey: Survey) -> list[object]:
    def stamp(path: Path | None) -> object:
        found = path.stat() if path and path.is_file() else None
        return found and (found.st_mtime_ns, found.st_ctime_ns, found.st_size)

    return [stamp(path) for path in (survey.level.storeys, *survey.file.links.found)]
