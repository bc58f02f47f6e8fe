"""A 3D level as ground: its floors say where one walks, and its triangles what one sees."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

import numpy as np

from mapkit.derive.elevation import two_floors
from mapkit.derive.ground.interface import Ground, GroundFile, TwoFloors
from mapkit.derive.sight.scene import Eyes, Surface
from mapkit.derive.sight.spots import SPOTS, spread_spots
from mapkit.derive.sight.thresholds import choose_thresholds
from mapkit.derive.walls import Screen, screens_of, segments_of
from mapkit.errors import listed
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.geometry.transforms import transform_points
from mapkit.level3d.elevations import pick_storey_cuts
from mapkit.level3d.lifts import Lifts
from mapkit.level3d.names import is_named, list_names
from mapkit.level3d.placing import anchor_level, check_level_files
from mapkit.level3d.rays import Rays
from mapkit.level3d.region_floors import Holdings
from mapkit.level3d.survey import survey_level
from mapkit.level3d.ways import Ways
from mapkit.model import Crossing, Link, Map, Pair, Sight
from mapkit.model.panels import panel_maps
from mapkit.progress import Progress

_EYE = 1.6 / 1.8
"""Of the headroom."""
_ENDLESS = 1e4


class LevelGround(Ground):
    """Its space is the picture's pixels, with heights in metres. It serves every storey."""

    source = "the level"
    gives_elevations = True
    gives_crossings = True
    finds_lifts = True
    settings_key = ("level",)

    def __init__(self, board: Map) -> None:
        super().__init__(board)
        assert board.level
        self._level = board.level

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings(self.board, survey_level(self._level))

    def files(self) -> list[GroundFile]:
        files = [GroundFile("level", self._level.file, ("level", "file"))]
        if self._level.storeys:
            files.append(GroundFile("list of storeys", self._level.storeys, ("level", "storeys")))
        return files

    def check_files(self) -> None:
        check_level_files(self._level)

    def record_settings(self, board: Map) -> Map:
        rows = tuple((storey, *cuts) for storey, cuts in sorted(self._cuts.items()))
        is_new = not (self._level.levels or board.zones)
        is_unset = (board.sight.sees, board.sight.hidden) == (Sight.sees, Sight.hidden)
        if is_new and is_unset and (chosen := choose_thresholds(self.scene())):
            board = replace(board, sight=replace(board.sight, sees=chosen[0], hidden=chosen[1]))
        return anchor_level(replace(board, level=replace(self._level, levels=rows)))

    def remarks(self) -> list[str]:
        board, share = self.board, self.holdings.share_held
        remarks = []
        if apart := [f'"{r.title}"' for r in board.regions.values() if r.id not in self._storeys]:
            remarks.append(f"{listed(apart)}: on a separate view, which the level does not show.")
        if share < 0.8:
            remarks.append(f"{1 - share:.0%} of the level's floor is in no region.")
        if self.holdings.edge_walls:
            remarks.append("The level has no walls, so the edge of its floor is taken for one.")
        parts = self.holdings.survey.solid.parts
        for word in self._level.without:
            if spared := list_names([part for part in parts if is_named(part, f"*{word}*")]):
                remarks.append(
                    f'"{word}" in without is a whole word, so it does not leave out '
                    f'{listed(spared, 5)}; "*{word}*" would.'
                )
        return remarks

    def elevations(self) -> dict[str, int]:
        return {
            id_: int(np.digitize(height, self._cuts[self._storeys[id_]]))
            for id_, height in self._heights.items()
        }

    def heightless(self) -> list[str]:
        return [id_ for id_ in self.holdings.ids if id_ not in self._heights]

    def mixed(self) -> dict[str, TwoFloors]:
        found = {
            id_: two_floors(
                own.astype(np.float32), self._cuts[self._storeys[id_]], self._level.step
            )
            for id_, own in self.holdings.heights.items()
        }
        return {id_: floors for id_, floors in found.items() if floors}

    def crossings(self, progress: Progress) -> dict[Pair, Crossing]:
        return self._ways.class_borders()

    def links(self) -> dict[Pair, Link]:
        return self._ways.find_links()

    def find_lift(self, feet: Collection[str], tops: Collection[str]) -> tuple[str, str] | None:
        return self._lifts.find_way(feet, tops)

    def eyes(self) -> Eyes:
        holdings, floors = self.holdings, self.holdings.survey.floors

        def find_spans(points: Floats, owner: Ints) -> Ints:
            columns = floors.spans.grid.columns_at(transform_points(holdings.to_plan, points))
            found = np.full(len(points), -1)
            for storey in set(holdings.storeys.tolist()):
                here = holdings.storeys[owner] == storey
                found[here] = holdings.find_shown(columns[here], storey)
            return found

        def standable(points: Floats, owner: Ints) -> Mask:
            return np.asarray(np.r_[holdings.fair, -1][find_spans(points, owner)] == owner)

        spots = spread_spots(holdings.shapes, standable)
        found = np.flatnonzero(~np.isnan(spots[:, 0, 0]))
        points = spots[found].reshape(-1, 2)
        heights = floors.places_of(find_spans(points, np.repeat(found, SPOTS)))[:, 2]
        eye = self.board.sight.eye
        heights += _EYE * self._level.headroom if eye is None else eye
        ids = [holdings.ids[index] for index in found.tolist()]
        return Eyes(ids, np.c_[points, heights].reshape(-1, SPOTS, 3))

    def screens(self) -> list[Screen]:
        """None stands on every storey: the designer's walls are triangles, as the level's are."""
        return []

    def surface(self) -> Surface:
        walls = self._wall_triangles()
        own = self.holdings.survey.solid.sight_rays, self.holdings.edge_walls
        rays = [one for one in (*own, Rays(walls) if len(walls) else None) if one]

        def clear(start: Floats, end: Floats) -> Mask:
            return np.asarray(np.all([one.find_clear(start.T, end.T) for one in rays], axis=0))

        return Surface(clear, self.holdings.to_plan)

    def _wall_triangles(self) -> Floats:
        """A wall stands on its storey's nearest floor, up to its top or else the ceiling there."""
        survey, triangles = self.holdings.survey, [np.empty((0, 3, 3))]
        spans, storeys = survey.floors.spans, survey.storeys
        for panel, alone in panel_maps(self.board).items():
            screens = screens_of(alone, [])
            own = np.flatnonzero(storeys.shown & (storeys.of == self.board.storey(panel)))
            if not (screens and len(own)):
                continue
            from scipy.spatial import KDTree  # Slow to load, so only for a map with walls.

            start, end, top = segments_of(screens)
            start, end = (transform_points(self.holdings.to_plan, xy) for xy in (start, end))
            places = survey.floors.places_of(own)
            _, near = KDTree(places[:, :2]).query(np.linspace(start, end, 9))
            foot = places[near, 2].min(axis=0) - self._level.step
            ceiling = spans.grid.corner[2] + spans.ceiling[own[near]].max(axis=0) * spans.grid.rung
            top = np.where(np.isinf(top), np.minimum(ceiling, foot + _ENDLESS), top)
            a, b, c, d = (np.c_[xy, z] for z in (foot, top) for xy in (start, end))
            triangles += [np.stack([a, b, c], axis=1), np.stack([b, d, c], axis=1)]
        return np.concatenate(triangles)

    @cached_property
    def _lifts(self) -> Lifts:
        return Lifts(self.holdings)

    @cached_property
    def _ways(self) -> Ways:
        return Ways(self.holdings)

    @cached_property
    def _storeys(self) -> dict[str, int]:
        return dict(zip(self.holdings.ids, self.holdings.storeys.tolist(), strict=True))

    @cached_property
    def _heights(self) -> dict[str, float]:
        return {id_: float(np.median(own)) for id_, own in self.holdings.heights.items()}

    @cached_property
    def _cuts(self) -> dict[int, tuple[float, float]]:
        """Each storey's cuts: the map's, or else picked from its regions."""
        cuts = {storey: (lower, upper) for storey, lower, upper in self._level.levels}
        for storey in {self._storeys[id_] for id_ in self._heights} - cuts.keys():
            heights = {id_: z for id_, z in self._heights.items() if self._storeys[id_] == storey}
            leaps = self._ways.leaps.keys() - self._ways.walks.keys()
            ledges = [two for two in leaps if heights.keys() >= set(two)]
            cuts[storey] = pick_storey_cuts(heights, ledges, self._level)
        return cuts
