"""Sight on a board with panels: each panel's own, and between storeys in three dimensions."""

from collections.abc import Iterator, Mapping

import numpy as np

from mapkit.derive.sight.scene import Scene
from mapkit.derive.sight.slabs import Slabs
from mapkit.derive.sight.spots import SPOTS
from mapkit.derive.storeys.solids import Built
from mapkit.derive.storeys.stack import Stack
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.geometry.transforms import transform_points


class PanelsScene(Scene):
    """No line is clear between a separate view and another panel."""

    def __init__(
        self, scenes: Mapping[str | None, Scene], stack: Stack | None, built: list[Built]
    ) -> None:
        self._scenes, panels = list(scenes.values()), list(scenes)
        places = sorted(
            (id_, panel, own)
            for panel, scene in enumerate(self._scenes)
            for own, id_ in enumerate(scene.ids)
        )
        self.ids = [id_ for id_, _, _ in places]
        self._panel, self._own = np.array([p[1:] for p in places], np.intp).reshape(-1, 2).T
        eyes = [self._scenes[panel].eyes[own] for _, panel, own in places]
        self.eyes = np.array(eyes, float).reshape(-1, SPOTS, 3)
        self._storey, self._in_stack = np.full(len(places), np.nan), self.eyes.copy()
        for storey in stack.storeys if stack else ():
            if storey.panel not in scenes:
                continue
            assert stack
            on = self._panel == panels.index(storey.panel)
            self._storey[on] = storey.number
            self._in_stack[on, :, :2] = transform_points(stack.cells.matrix, self.eyes[on, :, :2])
            self._in_stack[on, :, 2] = storey.lift + storey.stretch * self.eyes[on, :, 2]
        self._slabs = [
            (panel, one.storey.number, Slabs(solid.bottom, solid.top))
            for one in sorted(built, key=lambda one: abs(one.storey.number))
            for panel in [panels.index(one.storey.panel) if one.storey.regions else -1]
            for solid in one.solids
        ]

    @property
    def has_ground(self) -> bool:
        return True

    def spots_in_picture(self, id_: str) -> Floats:
        return self._scenes[int(self._panel[self.ids.index(id_)])].spots_in_picture(id_)

    def clears_part(self, a: str, b: str, spots: Ints, share: Floats) -> Mask:
        """For regions on two storeys."""
        lines = self._part_lines(self._in_stack, a, b, spots, share)
        if np.isnan(self._storey[[self.ids.index(a), self.ids.index(b)]]).any():
            return np.zeros(SPOTS, bool)
        return np.asarray(np.all([slabs.clear(*lines) for _, _, slabs in self._slabs], axis=0))

    def past_walls(self, near: Ints, far: Ints) -> Mask:
        clear = np.zeros((len(near), SPOTS, SPOTS), bool)
        clear[np.isfinite(self._storey[near] + self._storey[far])] = True
        for scene, pairs in self._within_panels(near, far):
            clear[pairs] = scene.past_walls(self._own[near[pairs]], self._own[far[pairs]])
        return clear

    def over_ground(self, near: Ints, far: Ints, lines: Mask) -> Mask:
        clear = lines.copy()
        for scene, pairs in self._within_panels(near, far):
            own = self._own[near[pairs]], self._own[far[pairs]]
            clear[pairs] = scene.over_ground(*own, lines[pairs])
        across, storey = self._panel[near] != self._panel[far], self._storey[near]
        flat, ends = clear.reshape(-1), np.ascontiguousarray(self._in_stack.reshape(-1, 3).T)
        for panel, number, slabs in self._slabs:
            # A panel has judged its own lines, and nothing in a cellar reaches above its ceiling.
            other = (self._panel[near] != panel) & ((number > storey) | (storey > 0))
            which = np.flatnonzero(clear & (across | other)[:, None, None])
            pair, spots = np.divmod(which, SPOTS * SPOTS)
            start = ends.take(near.take(pair) * SPOTS + spots // SPOTS, axis=1)
            flat[which] = slabs.clear(start, ends.take(far.take(pair) * SPOTS + spots % SPOTS, 1))
        return clear

    def _within_panels(self, near: Ints, far: Ints) -> Iterator[tuple[Scene, Ints]]:
        for panel, scene in enumerate(self._scenes):
            pairs = np.flatnonzero((self._panel[near] == panel) & (self._panel[far] == panel))
            if len(pairs):
                yield scene, pairs
