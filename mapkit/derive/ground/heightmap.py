"""A heightmap as ground: one floor a pixel, which is the top one."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from mapkit.derive.cracks import crack_of, in_cells, without_cracks
from mapkit.derive.elevation import elevations_of, two_floors
from mapkit.derive.floors import Floors, open_floors
from mapkit.derive.ground.decks import Decks
from mapkit.derive.ground.interface import Ground, GroundFile, TwoFloors
from mapkit.derive.ground.standing import place_eyes
from mapkit.derive.height_cuts import pick_cuts, step_of
from mapkit.derive.sight.scene import EYE, Eyes, Surface
from mapkit.derive.sight.terrain import Terrain
from mapkit.derive.walls import Screen, passages_of, pits_of, screens_of
from mapkit.files.heightmaps import Heights, read_heights
from mapkit.game.underpasses import underpasses_of
from mapkit.geometry.raster import Grid, Mask, runs_of
from mapkit.geometry.shapes import Floats, repair_shape
from mapkit.geometry.transforms import transform_points
from mapkit.model import Crossing, Map, Pair
from mapkit.progress import Progress


class HeightmapGround(Ground):
    """Its space is the picture's pixels, with heights in the heightmap's own units."""

    source = "the heightmap"
    gives_elevations = True
    gives_crossings = True
    settings_key = ("heightmap", "anchors")

    def __init__(self, board: Map) -> None:
        super().__init__(board)
        assert board.heightmap
        self._settings = board.heightmap

    @cached_property
    def heights(self) -> Heights:
        return read_heights(self.board)

    @cached_property
    def cuts(self) -> tuple[float, float] | None:
        """The map's height cuts, or else those picked. None if no region has a height."""
        return self._settings.levels or pick_cuts(self._samples.values())

    @property
    def eye(self) -> float:
        rise = self.cuts[1] - self.cuts[0] if self.cuts else 1.0
        return EYE * rise if self.board.sight.eye is None else self.board.sight.eye

    def files(self) -> list[GroundFile]:
        return [GroundFile("heightmap", self._settings.file, ("heightmap", "file"))]

    def check_files(self) -> None:
        read_heights(self.board)

    def record_settings(self, board: Map) -> Map:
        return replace(board, heightmap=replace(self._settings, levels=self.cuts))

    def elevations(self) -> dict[str, int]:
        return self._elevations

    def heightless(self) -> list[str]:
        """A wholly covered region is not expected to show."""
        return [id_ for id_ in self._floors.ids if id_ not in self._elevations]

    def mixed(self) -> dict[str, TwoFloors]:
        if self.cuts is None:
            return {}
        step = step_of(self._settings, self.cuts)
        found = {id_: two_floors(own, self.cuts, step) for id_, own in self._samples.items()}
        return {id_: floors for id_, floors in found.items() if floors}

    def crossings(self, progress: Progress) -> dict[Pair, Crossing]:
        if self.cuts is None:
            return {}
        from mapkit.derive.crossings import crossings_of

        step = step_of(self._settings, self.cuts)
        return crossings_of(self.board, self._floors, step, progress)

    def eyes(self) -> Eyes:
        """Covered ground is standing room too. Its eyes are under the heightmap, so they see
        nothing. A wholly covered region has none, since nothing at all is known of it.
        """
        floors = {
            id_: repair_shape(self.board.regions[id_].shape) for id_ in open_floors(self.board)
        }
        eyes = place_eyes(
            self.board, floors, lambda points, _: self.heights.at(points).astype(float), self.eye
        )
        for id_, points in zip(eyes.ids, eyes.points, strict=True):
            if id_ in self._roofs:
                points[self._covered(id_, points), 2] -= 2 * self.eye
        return eyes

    def screens(self) -> list[Screen]:
        return screens_of(self.board, [])

    def surface(self) -> Surface:
        terrain = Terrain(heights_to_sight(self.board, self.heights))
        if not (ways := [found.area for found in underpasses_of(self.board) if found.decks]):
            return Surface(terrain.clear, self.heights.matrix)
        # An underpass is cut out of the terrain, so the deck over it has to be put back.
        tops = self.heights.at(shapely.get_coordinates(shapely.centroid(ways))).tolist()
        passages = list(zip(tops, ways, strict=True))
        decks = Decks(self.board, passages, passages)

        def clear(start: Floats, end: Floats) -> Mask:
            on_grid = (
                np.vstack([transform_points(self.heights.matrix, ends[:2].T).T, ends[2]])
                for ends in (start, end)
            )
            return terrain.clear(*on_grid) & decks.clear(start, end)

        return Surface(clear)

    def _covered(self, id_: str, eyes: Floats) -> Mask:
        """Which eyes are under a roof, or under ground above their locked elevation."""
        region = self.board.regions[id_]
        roofs = [repair_shape(self.board.regions[roof].shape) for roof in self._roofs[id_]]
        covered: Mask = shapely.intersects_xy(shapely.union_all(roofs), eyes[:, 0], eyes[:, 1])
        if self.cuts and "elevation" in region.locked:
            covered |= np.digitize(self.heights.at(eyes[:, :2]), self.cuts) > region.elevation
        return covered

    @cached_property
    def _roofs(self) -> dict[str, list[str]]:
        roofs: dict[str, list[str]] = {}
        for region in self.board.regions.values():
            for below in set(region.over) - {region.id}:
                roofs.setdefault(below, []).append(region.id)
        return roofs

    @cached_property
    def _elevations(self) -> dict[str, int]:
        return elevations_of(self._floors, self.cuts) if self.cuts else {}

    @cached_property
    def _floors(self) -> Floors:
        return Floors(self.board, self.heights)

    @cached_property
    def _samples(self) -> dict[str, NDArray[np.float32]]:
        return self._floors.samples()


def heights_to_sight(board: Map, heights: Heights) -> Grid:
    """The heightmap as sight meets it, with its voids, cracks, pits and underpasses."""
    void = np.isnan(heights.values)
    clear = shapely.union_all([pits_of(board), passages_of(board)])
    if clear.is_empty and not void.any():
        return heights.values
    values = np.where(void, np.float32(-np.inf), heights.values)
    if board.sight.outside == "wall":
        values[without_cracks(void, in_cells(heights, crack_of(board)))] = np.inf
    pits = runs_of([heights.in_grid(clear)], values.shape)
    for row, start, stop in zip(pits.row, pits.start, pits.stop, strict=True):
        values[row, start:stop] = -np.inf
    return values
