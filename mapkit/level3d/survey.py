"""All that is worked out from a level file alone. The last is kept, as the editor asks often."""

import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.level3d.reading import LevelFile, read_level
from mapkit.files.level3d.storeys import read_storeys
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats
from mapkit.hints import advise
from mapkit.level3d.bounds import find_bounds
from mapkit.level3d.floors import Floors, find_floors
from mapkit.level3d.reach import Place, Reach, find_reach
from mapkit.level3d.size_and_axis import CHECKS, check_replaced
from mapkit.level3d.solid import Solid, plan_matrix
from mapkit.level3d.spans import CELLS_IN_HEADROOM, MOST_CELLS, find_spans
from mapkit.level3d.storeys import Storeys, find_storeys
from mapkit.model import Level

_FIRST_LOOK = 1_500_000
"""The most cells of the coarse look at a large scene."""
_ALL_ROUND = 3
"""Play that runs out on so many sides may be on endless ground."""
_PLANE = 0.4
"""Of the floor out there. The floor of a sky box may lie under it, and be as large."""
_WIDEST_TERRAIN = 1000
"""In headrooms. Any wider, and the search's cells would be too coarse to find a door."""
_OUTWARDS = np.array([[-1], [1]])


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
    def searched(self) -> Floats:
        """The box, as (low and high, xyz), in which floors were looked for."""
        return self._play[2]

    @property
    def is_cut_short(self) -> bool:
        """Whether the floor in play is endless ground, which goes on past where it was searched."""
        return bool(self._find_cut_sides(*self._play, self._whole).any())

    @cached_property
    def _whole(self) -> Floats:
        corners = self.solid.obstacles[0]
        return np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])

    @cached_property
    def _play(self) -> tuple[Floors, Reach, Floats]:
        """The bounds give way wherever the play runs into them, unless it is on endless ground."""
        bounds = find_bounds(self.solid.obstacles[0], self.solid.marked, self.level.headroom)
        while True:
            floors, reach = self._search(bounds)
            cut = self._find_cut_sides(floors, reach, bounds, self._whole)
            if not cut.any() or (cut.sum() >= _ALL_ROUND and self._is_endless_beyond(bounds)):
                return floors, reach, bounds
            bounds = (bounds + cut * _OUTWARDS * np.ptp(bounds, axis=0)).clip(*self._whole)

    def _is_endless_beyond(self, box: Floats) -> bool:
        """Whether the floor outside a box is a plane, or more terrain than can be searched."""
        headroom, corners = self.level.headroom, self.solid.corners[self.solid.normals[:, 2] > 0.7]
        corners = corners[(corners != corners.clip(*box))[..., :2].any(axis=(1, 2))]
        areas = np.abs(np.linalg.det(corners[:, 1:, :2] - corners[:, :1, :2])) / 2
        height = np.unique_inverse(np.rint(corners[..., 2].ravel() / headroom * 3))[1]
        by_height = np.bincount(height, np.repeat(areas / 3, 3))
        is_plane = by_height.max(initial=0) >= _PLANE * areas.sum()
        return bool(is_plane or areas.sum() > (_WIDEST_TERRAIN * headroom) ** 2)

    def _search(self, bounds: Floats) -> tuple[Floors, Reach]:
        """A large scene is first looked over coarsely, to find the part that is played in."""
        usual = self.level.headroom / CELLS_IN_HEADROOM
        if np.prod(np.ptp(bounds, axis=0)[:2]) < _FIRST_LOOK * usual**2:
            return self._find_play(bounds, MOST_CELLS)
        floors, first = self._find_play(bounds, _FIRST_LOOK)
        places = floors.places_of(np.flatnonzero(first.kept))
        places = np.vstack([places, self._before[:, :3], self.solid.marked])
        margin = np.ptp(places, axis=0).max() / 10 + 8 * self.level.headroom
        while True:
            box = np.clip([places.min(axis=0) - margin, places.max(axis=0) + margin], *bounds)
            box[:, 2] = bounds[:, 2]
            floors, reach = self._find_play(box, MOST_CELLS)
            if not self._find_cut_sides(floors, reach, box, bounds).any():
                return floors, _add_far_floors(reach, first, box)
            places, margin = np.vstack([places, box]), 2 * margin

    def _find_cut_sides(self, floors: Floors, reach: Reach, box: Floats, limit: Floats) -> Mask:
        """The sides of a box that the play runs into, and that are short of those of a limit."""
        cut = ((limit - box) * _OUTWARDS > 0) & [True, True, False]
        if cut.any():
            places = floors.places_of(np.flatnonzero(reach.kept))
            ends = np.array([places.min(axis=0), places.max(axis=0)])
            cut &= (box - ends) * _OUTWARDS < self.level.headroom
        return np.asarray(cut)

    def _find_play(self, box: Floats, most_cells: int) -> tuple[Floors, Reach]:
        level, reach, (corners, two_sided) = self.level, None, self.solid.obstacles
        spans = find_spans(corners, two_sided, box, level, most_cells)
        if len(spans.top) and (floors := find_floors(spans, level)).roomy.any():
            marked = self.solid.marked
            seeds, known = (floors.find_under(at, level.step) for at in (marked, self._before))
            near = np.abs(floors.places_of(known)[:, 2] - self._before[:, 2]) <= level.step
            seeds, known = seeds[seeds >= 0], known[near & (known >= 0)]
            reach = find_reach(floors, corners, level, seeds, known)
        if reach is None:
            hint = "check which way is up and the size of a unit, and that the floors are exported"
            raise MapkitError("the level has no floor to stand on", hint, file=level.file)
        return floors, reach


def _add_far_floors(reach: Reach, coarse: Reach, box: Floats) -> Reach:
    """Count what the coarse look left out beyond the box, with what was left out within it."""

    def gather(near: list[Place], anywhere: list[Place]) -> list[Place]:
        far = [place for place in anywhere if (place.middle != place.middle.clip(*box)).any()]
        return sorted(near + far, key=lambda place: -place.area)

    return replace(
        reach,
        outside=max(reach.outside, coarse.outside),
        sealed=gather(reach.sealed, coarse.sealed),
        unreached=gather(reach.unreached, coarse.unreached),
    )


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
            try:
                check_replaced(survey.solid, level, before, CHECKS)
            except MapkitError as error:
                raise MapkitError(error.cause, advise("import-level"), file=level.file) from None
            _kept.append((survey, _stamps(survey)))
        return _kept[0][0]


def _stamps(survey: Survey) -> list[object]:
    def stamp(path: Path | None) -> object:
        found = path.stat() if path and path.is_file() else None
        return found and (found.st_mtime_ns, found.st_ctime_ns, found.st_size)

    return [stamp(path) for path in (survey.level.storeys, *survey.file.links.found)]
