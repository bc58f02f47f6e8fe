"""All that is worked out from a level file alone. The last is kept, as the editor asks often."""

import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from mapkit.derive.level.bounds import find_bounds
from mapkit.derive.level.floors import Floors, find_floors
from mapkit.derive.level.reach import Reach, find_reach
from mapkit.derive.level.solid import Solid, plan_matrix
from mapkit.derive.level.spans import find_spans
from mapkit.derive.level.storeys import Storeys, find_storeys
from mapkit.errors import MapkitError
from mapkit.files.level.reading import LevelFile, read_level
from mapkit.files.level.storeys import read_storeys
from mapkit.geometry.shapes import Floats, Ints
from mapkit.model import Level


class Survey:
    """Each stage is worked out when first asked for. Points are in plan space."""

    def __init__(self, level: Level, file: LevelFile) -> None:
        self.level, self.file = level, file
        self.solid = Solid(file.mesh, level)
        self._before = read_storeys(level.storeys) if level.storeys else np.empty((0, 4))
        self._before[:, :3] = self._before[:, :3] @ plan_matrix(level)

    @cached_property
    def bounds(self) -> Floats:
        return find_bounds(self.solid.corners, self.level.headroom)

    @cached_property
    def floors(self) -> Floors:
        corners, (low, high) = self.solid.corners, self.bounds
        inside = ~((corners < low).all(axis=1) | (corners > high).all(axis=1)).any(axis=1)
        return find_floors(find_spans(corners[inside], self.bounds, self.level), self.level)

    @cached_property
    def reach(self) -> Reach:
        reach = None
        if self.floors.roomy.any():
            marked = np.array([marker.at for marker in self.solid.markers]).reshape(-1, 3)
            seeds, known = self.find_floors_under(marked), self.find_floors_under(self._before)
            near = (
                np.abs(self.floors.places_of(known)[:, 2] - self._before[:, 2]) <= self.level.step
            )
            reach = find_reach(
                self.floors, self.level, seeds[seeds >= 0], known[near & (known >= 0)]
            )
        if reach is None:
            hint = "check which way is up and the size of a unit, and that the floors are exported"
            raise MapkitError("the level has no floor to stand on", hint, file=self.level.file)
        return reach

    @cached_property
    def storeys(self) -> Storeys:
        return find_storeys(self.floors, self.reach, self.level, self._before)

    def find_floors_under(self, points: Floats) -> Ints:
        """The span of the nearest floor under each point, or up to a step over it. -1 for none.

        Cells at a wall's foot are the wall's, so there the floor beside them is taken.
        """
        spans, grid = self.floors.spans, self.floors.spans.grid
        rungs = np.nan_to_num((points[:, 2] + self.level.step - grid.corner[2]) / grid.rung + 0.5)
        rungs = rungs.clip(0, 1 << 16).astype(np.int32)
        found = np.full(len(points), -1)
        settled = np.zeros(len(points), bool)
        for nudge in _NUDGES:
            columns = grid.columns_at(points[:, :2] + np.multiply(nudge, grid.cell))
            there, over = spans.find_gaps(columns, rungs)
            free = over > rungs - grid.rungs_in(self.level.step / 2)
            fresh = ~settled & free & (there >= 0) & spans.walkable[there]
            found[fresh] = there[fresh]
            settled |= fresh | (free & (there < 0) & (nudge == (0, 0)))
        return found


_NUDGES = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
_lock = threading.Lock()
_kept: list[tuple[Survey, list[object]]] = []


def survey_level(level: Level) -> Survey:
    level = replace(level, anchors=(), levels=())
    with _lock:
        if not (_kept and _kept[0][0].level == level and _kept[0][1] == _stamps(_kept[0][0])):
            _kept.clear()
            survey = Survey(level, read_level(level.file))
            _kept.append((survey, _stamps(survey)))
        return _kept[0][0]


def _stamps(survey: Survey) -> list[object]:
    def stamp(path: Path | None) -> object:
        found = path.stat() if path and path.is_file() else None
        return found and (found.st_mtime_ns, found.st_ctime_ns, found.st_size)

    return [stamp(path) for path in (survey.level.storeys, *survey.file.links.found)]
