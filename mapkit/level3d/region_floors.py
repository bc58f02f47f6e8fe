"""Which of a level's floor each region of the board holds."""

from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.raster import Mask, runs_of
from mapkit.geometry.shapes import Floats, Ints, repair_shape, spans
from mapkit.geometry.transforms import scaling, shift, transform_points, transform_shapes
from mapkit.level3d.floor_edges import build_edge_walls, has_walls
from mapkit.level3d.floors import label_patches
from mapkit.level3d.placing import picture_matrix, scale_of
from mapkit.level3d.rays import Rays
from mapkit.level3d.survey import Survey
from mapkit.model import Map

_FAIR_SHARE = 0.1
"""Of a region. A smaller patch of its floor, such as the top of a crate, leads nowhere."""


class Holdings:
    """`ids` are the regions on storeys, sorted. `owner` has each span's index among them, or -1."""

    def __init__(self, board: Map, survey: Survey) -> None:
        assert board.level
        self.board, self.survey = board, survey
        self.to_picture = picture_matrix(survey, board.level)
        self.to_plan = np.asarray(np.linalg.inv(self.to_picture), float)
        storeys = {id_: board.storey(region.panel) for id_, region in board.regions.items()}
        self.ids = sorted(id_ for id_, storey in storeys.items() if storey is not None)
        self.storeys = np.array([storeys[id_] for id_ in self.ids], np.intp)
        self.shapes = [repair_shape(board.regions[id_].shape) for id_ in self.ids]
        self._shown: dict[int, Ints] = {}
        self.owner = np.full(len(survey.floors.roomy), -1)
        for index in sorted(
            range(len(self.ids)), key=lambda i: bool(board.regions[self.ids[i]].over)
        ):
            self.owner[self.find_spans(self.shapes[index], int(self.storeys[index]))] = index
        for pit in board.pits.values():
            self.owner[self.find_spans(repair_shape(pit.shape), board.storey(pit.panel))] = -1

    @property
    def share_held(self) -> float:
        return float((self.owner >= 0).sum() / self.survey.storeys.shown.sum())

    def find_spans(self, area: BaseGeometry, storey: int | None) -> Ints:
        """The floor that a storey shows within an area of the picture."""
        return self.find_shown(self._find_columns(area), storey, keep_misses=False)

    def _find_columns(self, area: BaseGeometry) -> Ints:
        grid = self.survey.floors.spans.grid
        to_cells = scaling(1 / grid.cell, 1 / grid.cell) @ shift(*-grid.corner[:2]) @ self.to_plan
        runs = runs_of([transform_shapes(to_cells, area)], (grid.depth, grid.width))
        run, across = spans(runs.start, runs.stop)
        return np.asarray(runs.row[run] * grid.width + across)

    def find_shown(self, columns: Ints, storey: int | None, *, keep_misses: bool = True) -> Ints:
        """The span that a storey shows in each column, or -1."""
        storeys, column = self.survey.storeys, self.survey.floors.spans.column
        if storey is not None and storey not in self._shown:
            self._shown[storey] = np.flatnonzero(storeys.shown & (storeys.of == storey))
        own = np.empty(0, np.intp) if storey is None else self._shown[storey]
        found = np.full(len(columns), -1)
        if len(own):
            nearest = own[np.searchsorted(column[own], columns).clip(max=len(own) - 1)]
            found = np.where(column[nearest] == columns, nearest, -1)
        return found if keep_misses else found[found >= 0]

    def find_regions(self, points: Floats) -> list[str | None]:
        """The region of the floor under each point of plan space."""
        under = self.survey.floors.find_under(points, self.survey.level.step)
        storeys = self.survey.storeys
        shown = (under >= 0) & storeys.shown[under]
        # A floor that its storey hides goes with the region that one walks into it from.
        owner = np.where(under < 0, -1, np.where(shown, self.owner[under], self._hidden[under]))
        perched = np.flatnonzero((under >= 0) & ~self.survey.reach.kept[under])
        under[perched] = self._find_floor_beside(under[perched])
        shown[perched] = under[perched] >= 0
        pixels = np.nan_to_num(transform_points(self.to_picture, points[:, :2]))
        asked = np.flatnonzero(shown)
        point, region = shapely.STRtree(self.shapes).query(
            shapely.points(pixels[asked]), "intersects"
        )
        # Outlines are finer than cells, so they decide wherever they can.
        alike = self.storeys[region] == storeys.of[under[asked[point]]]
        point, region = asked[point[alike]], region[alike]
        alone = np.bincount(point, minlength=len(points))[point] == 1
        owner[point[alone]] = region[alone]
        for pit in self.board.pits.values():
            there = storeys.of[under] == self.board.storey(pit.panel)
            owner[there & shapely.contains_xy(repair_shape(pit.shape), *pixels.T)] = -1
        return [None if index < 0 else self.ids[index] for index in owner.tolist()]

    def _find_floor_beside(self, tops: Ints) -> Ints:
        """The shown floor at the foot of each crate or low wall, or -1."""
        survey, found = self.survey, np.full(len(tops), -1)
        level, places = survey.level, survey.floors.places_of(tops)
        for reach in (level.headroom / 3, level.headroom):
            for way in ((1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)):
                near = survey.floors.find_under(places + np.multiply(way, reach), level.step)
                drop = places[:, 2] - survey.floors.places_of(near)[:, 2]
                fits = (near >= 0) & survey.storeys.shown[near] & (drop <= 1.5 * level.headroom)
                found = np.where((found < 0) & fits & (drop > 0), near, found)
        return found

    @cached_property
    def _hidden(self) -> Ints:
        hidden = self.survey.reach.kept & ~self.survey.storeys.shown
        return self.survey.floors.spread_labels(self.owner, self._stride, hidden)

    @cached_property
    def walled(self) -> Mask:
        """The spans that the designer's own walls stand on."""
        floors, step = self.survey.floors, self.survey.level.step
        walled = np.zeros(len(self.owner), bool)
        half = 0.6 * floors.spans.grid.cell * scale_of(self.to_picture)
        for wall in self.board.walls.values():
            under = self.find_spans(wall.shape.buffer(half), self.board.storey(wall.panel))
            top = np.inf if wall.top is None else wall.top
            walled[under[floors.places_of(under)[:, 2] + step < top]] = True
        return walled

    @cached_property
    def edge_walls(self) -> Rays | None:
        """What stands in for the walls of a level that has none, unless its outside is open."""
        if self.board.sight.outside != "wall" or has_walls(self.survey):
            return None
        pits = [self._find_columns(repair_shape(pit.shape)) for pit in self.board.pits.values()]
        return Rays(build_edge_walls(self.survey, np.concatenate([np.empty(0, np.intp), *pits])))

    @cached_property
    def fair(self) -> Ints:
        """As `owner`, for the roomy floor that makes up a fair share of its region."""
        floors = self.survey.floors
        held = (self.owner >= 0) & floors.roomy & ~self.walled
        patch = label_patches(floors, held, self.owner)[held]
        size, owner = np.bincount(patch)[patch], self.owner[held]
        largest = np.zeros(len(self.ids), np.intp)
        np.maximum.at(largest, owner, size)
        least = np.minimum(_FAIR_SHARE * np.bincount(owner, minlength=len(self.ids)), largest)
        fair = np.full(len(held), -1)
        fair[held] = np.where(size >= least[owner], owner, -1)
        return fair

    @cached_property
    def walkers(self) -> Ints:
        """As `fair`, with whatever floor one soon walks to from there."""
        floors = self.survey.floors
        free = self.survey.reach.kept & ~self.walled
        for pit in self.board.pits.values():
            free[self.find_spans(repair_shape(pit.shape), self.board.storey(pit.panel))] = False
        inner = floors.spread_labels(self.fair, self._stride, free & floors.roomy)
        return floors.spread_labels(inner, among=free)

    @cached_property
    def heights(self) -> dict[str, Floats]:
        """The rising heights of the floor in each region that has any."""
        held = np.flatnonzero((self.owner >= 0) & self.survey.floors.roomy)
        heights, owner = self.survey.floors.places_of(held)[:, 2], self.owner[held]
        ends = np.cumsum(np.bincount(owner, minlength=len(self.ids)))
        each = np.split(heights[np.lexsort((heights, owner))], ends)
        return {id_: own for id_, own in zip(self.ids, each, strict=False) if len(own)}

    @property
    def _stride(self) -> int:
        """The cells across a usual region."""
        sizes = np.bincount(self.owner[self.owner >= 0])
        return int(np.sqrt(np.median(sizes))) if len(sizes) else 0
