"""Several panels as one ground. Each has a ground of its own, and storeys stand on each other."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from mapkit.derive.ground.heightmap import HeightmapGround
from mapkit.derive.ground.interface import Ground, TwoFloors
from mapkit.derive.sight.scene import Eyes, Scene
from mapkit.derive.storeys.links import Floor, floors_of, links_between, walks_within
from mapkit.derive.storeys.scene import PanelsScene
from mapkit.derive.storeys.solids import Built, build_solids
from mapkit.derive.storeys.stack import Stack
from mapkit.derive.walls import Screen
from mapkit.edits.on_panel import edit_panel
from mapkit.errors import listed
from mapkit.files.pictures import board_size
from mapkit.game.graph import Graph
from mapkit.model import Crossing, Link, Map, Pair, pair
from mapkit.model.panels import panel_map, panel_maps, panel_title
from mapkit.progress import Progress

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class PanelsGround(Ground):
    """`ground_of` picks the ground of one panel, given as a map of its own."""

    def __init__(self, board: Map, ground_of: Callable[[Map], Ground]) -> None:
        super().__init__(board)
        self._ground_of = ground_of
        self._panels = {id_: alone for id_, alone in panel_maps(board).items() if alone.regions}
        plain = [ground_of(alone) for alone in self._panels.values()]
        self.gives_elevations = any(ground.gives_elevations for ground in plain)
        self.gives_crossings = self._has_storeys or any(one.gives_crossings for one in plain)
        self.source = next((one.source for one in plain if one.gives_elevations), self.source)

    def check_files(self) -> None:
        for alone in self._panels.values():
            self._ground_of(alone).check_files()

    def record_settings(self, board: Map) -> Map:
        for id_, ground in self._grounds.items():
            board = edit_panel(board, id_, partial(_record_settings, ground))
        return board

    def elevations(self) -> dict[str, int]:
        return _merge(ground.elevations() for ground in self._grounds.values())

    def heightless(self) -> list[str]:
        return [id_ for ground in self._grounds.values() for id_ in ground.heightless()]

    def mixed(self) -> dict[str, TwoFloors]:
        return _merge(ground.mixed() for ground in self._grounds.values())

    def crossings(self, progress: Progress) -> dict[Pair, Crossing]:
        return _merge(ground.crossings(progress) for ground in self._grounds.values())

    def links(self) -> dict[Pair, Link] | None:
        """A link to a panel that is not in the stack cannot be judged, so it stays."""
        regions, links = self.board.regions, {}
        for link in reversed(self.board.links):
            ends = {regions[id_].panel for id_ in link.between if id_ in regions}
            if link.derived and len(ends) == 2 and not ends <= self._stacked:
                links[pair(*link.between)] = link
        return links | (links_between(self._stack, self._floors) if self._stack else {})

    def apart(self) -> list[Pair]:
        return [two for ground in self._grounds.values() for two in ground.apart()]

    def remarks(self) -> list[str]:
        own = [remark for ground in self._grounds.values() for remark in ground.remarks()]
        stacked = self._stack.remarks if self._stack else ()
        return [*stacked, *own, *self._remarks_on_stills(), *self._remarks_on_unjoined()]

    def eyes(self) -> Eyes:
        scene = self.scene()
        return Eyes(scene.ids, scene.eyes)

    def screens(self) -> list[Screen]:
        """None stands on every panel: each panel's own are in its part of the scene."""
        return []

    def scene(self) -> Scene:
        scenes = {id_: ground.scene() for id_, ground in self._grounds.items()}
        return PanelsScene(scenes, self._stack, self._built)

    def _remarks_on_stills(self) -> Iterator[str]:
        def titles(ids: Iterable[str | None]) -> str:
            return listed(f'"{panel_title(self.board, id_)}"' for id_ in ids)

        panels = self._panels
        if loose := titles(k for k in panels if self.board.storey(k) and k not in self._stacked):
            yield (
                f"Storeys are not traced through a camera, so links and sight between {loose} and "
                "the rest are yours to give. A roof or a bridge on a still needs no storey: give "
                "it an elevation on the main picture."
            )
        bare = titles(k for k, alone in panels.items() if not (alone.camera or alone.heightmap))
        if bare and self.board.sight_from == "geometry" and any(m.camera for m in panels.values()):
            yield f"There is no camera on {bare}, so sight there is traced as on an overhead view."

    def _remarks_on_unjoined(self) -> Iterator[str]:
        """Places seldom tile a level, and the ground between two may be the only way."""
        if not self._stack:
            return
        joined = {edge.between for edge in Graph(self.board).edges}
        measured = (floor for floor in self._floors if floor.built.storey.board.heightmap)
        walks = (two for floor in measured for two in walks_within(self._stack, floor))
        if names := listed(
            " to ".join(f'"{self.board.regions[id_].title}"' for id_ in two)
            for two in walks
            if two not in joined
        ):
            yield (
                f"Nothing joins {names}, though one can walk between them over ground that is in "
                "no region. Link them, or give that ground to one."
            )

    @property
    def _has_storeys(self) -> bool:
        return len(self._stacked & self._panels.keys()) > 1

    @cached_property
    def _stacked(self) -> set[str | None]:
        """A still's coordinates are no plan, so nothing can lie over or under it."""
        panels = {None: panel_map(self.board, None)} | self._panels
        plans = {id_ for id_, alone in panels.items() if alone.heightmap or not alone.camera}
        return {id_ for id_ in plans if None in plans and self.board.storey(id_) is not None}

    @cached_property
    def _stack(self) -> Stack | None:
        if not self._has_storeys:
            return None
        panels = {None: panel_map(self.board, None)} | self._panels
        panels = {id_: alone for id_, alone in panels.items() if id_ in self._stacked}
        # With no picture or size, each heightmap would be stretched over its own storey's regions.
        regions = {id_: r for alone in panels.values() for id_, r in alone.regions.items()}
        size = board_size(Map(regions=regions))
        bare = {k: replace(m, size=size) for k, m in panels.items() if not (m.size or m.picture)}
        return Stack(self.board, panels | bare)

    @cached_property
    def _built(self) -> list[Built]:
        return build_solids(self._stack) if self._stack else []

    @cached_property
    def _floors(self) -> list[Floor]:
        return floors_of(self._stack, self._built) if self._stack else []

    @cached_property
    def _grounds(self) -> dict[str | None, Ground]:
        grounds = {id_: self._ground_of(alone) for id_, alone in self._panels.items()}
        for storey in self._stack.storeys if self._stack else ():
            if storey.regions:
                ground = grounds[storey.panel] = self._ground_of(storey.board)
                if storey.heights and isinstance(ground, HeightmapGround):
                    ground.heights = storey.heights
        return grounds


def _record_settings(ground: Ground, alone: Map) -> Map:
    """A storey's ground was given the stack's step, which is not a setting of its own."""
    recorded = ground.record_settings(alone)
    if recorded.heightmap is None:
        return recorded
    own = alone.heightmap or replace(recorded.heightmap, step=None)
    return replace(recorded, heightmap=replace(own, levels=recorded.heightmap.levels))


def _merge(parts: Iterable[Mapping[_Key, _Value]]) -> dict[_Key, _Value]:
    return {key: value for part in parts for key, value in part.items()}
