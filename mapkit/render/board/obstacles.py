"""The marks of what shapes play besides the borders: walls, cover, pits, ramps and doors."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import shapely
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Area, repair_shape, roomiest
from mapkit.geometry.symbols import symbol_shape
from mapkit.model import Wall
from mapkit.render.board.lines import stations
from mapkit.render.board.plan import Plan
from mapkit.render.board.underpasses import underpass_mark, underpass_sample
from mapkit.render.palette import INK, PAPER
from mapkit.render.scene import Disc, Item, Shape, rounded_box

Obstacle = Literal["wall", "window", "cover", "pit", "lethal pit", "ramp", "door", "underpass"]

PAINTED_WALL = 6.0
"""Millimetres: how thick the painter builds a wall that is drawn as a line."""
_WALL = 2.6
_BRICK, _TIMBER, _GLASS, _DEPTHS = "#b5623f", "#5a3a1c", "#bfe8f5", "#241c30"
_BADGE = 2.9
_STAIRS = shapely.Polygon([(-3, 3), (-3, 1), (-1, 1), (-1, -1), (1, -1), (1, -3), (3, -3), (3, 3)])


class Obstacles:
    """A traced wall is not drawn on a picture, which is where it was read from. On a painted
    board, the paint fills each shape and only its outline is drawn here.
    """

    def __init__(self, plan: Plan, *, has_picture: bool, is_painted: bool) -> None:
        self._plan, self._is_painted = plan, is_painted
        is_shown = has_picture and not is_painted
        self._walls = [w for w in plan.board.walls.values() if not (w.traced and is_shown)]
        self._fill = 0.0 if is_painted else 0.22 if has_picture else 0.6

    @cached_property
    def kinds(self) -> set[Obstacle]:
        found: set[Obstacle] = {_kind_of(wall) for wall in self._walls}
        found |= {"ramp" if opening.rise else "door" for opening, _ in self._plan.openings}
        found |= {"underpass" for _ in self._plan.underpasses}
        found |= {"lethal pit" if pit.lethal else "pit" for pit in self._plan.board.pits.values()}
        return found

    @cached_property
    def wall_ground(self) -> BaseGeometry:
        """What the walls cover. A black border stops there, since nobody crosses at that spot."""
        return shapely.union_all(
            [self._footprint(w) for w in self._walls if _kind_of(w) != "cover"]
        )

    @cached_property
    def beneath(self) -> list[Item]:
        """What goes under the borders."""
        items = [item for pit in self._plan.pits for item in pit_mark(pit, self._fill)]
        for wall in self._walls:
            shape, kind = self._plan.on_paper(wall.shape), _kind_of(wall)
            if kind == "cover":
                items += cover_mark(repair_shape(shape), self._fill)
            elif self._is_painted:
                items.append(Shape(self._footprint(wall), stroke=INK, weight=0.35))
            else:
                items += wall_mark(shape, see_through=kind == "window")
        return items

    @cached_property
    def badges(self) -> list[Item]:
        ways = [underpass_mark(passage) for passage in self._plan.underpasses.values()]
        openings = [(ramp_mark if way.rise else door_mark)(at) for way, at in self._plan.openings]
        lethal = (pit.shape for pit in self._plan.board.pits.values() if pit.lethal)
        skulls = [skull_mark(roomiest(self._plan.on_paper(shape))[0]) for shape in lethal]
        return [item for mark in (*ways, *openings, *skulls) for item in mark]

    def _footprint(self, wall: Wall) -> BaseGeometry:
        thickness = PAINTED_WALL if self._is_painted else _WALL
        shape = self._plan.on_paper(wall.shape)
        return shape.buffer(thickness / 2, cap_style="flat", join_style="mitre")


def _kind_of(wall: Wall) -> Obstacle:
    return "window" if wall.see_through else "cover" if wall.shape.area else "wall"


def wall_mark(shape: BaseGeometry, *, see_through: bool = False) -> Iterator[Item]:
    """A row of bricks, or a strip of glass."""
    band = shape.buffer(_WALL / 2, cap_style="flat", join_style="mitre")
    yield Shape(band, PAPER, PAPER, 1.1)
    yield Shape(band, _GLASS if see_through else _BRICK, INK, 0.35)
    if not see_through:
        at, _, across = stations(shape, 3.0)
        arms = across * (_WALL / 2 - 0.3)
        joints = shapely.MultiLineString(list(zip(at - arms, at + arms, strict=True)))
        yield Shape(joints, stroke=PAPER, weight=0.3)


def cover_mark(area: Area, fill: float) -> Iterator[Item]:
    if fill:
        yield Shape(area, "#b08657", opacity=fill)
        yield Shape(area, stroke=PAPER, weight=1.2)
    yield Shape(area, stroke=_TIMBER, weight=0.55)


def pit_mark(area: Area, fill: float) -> Iterator[Item]:
    """A rim with strokes that run down into it, as on a survey map."""
    if fill:
        yield Shape(area, _DEPTHS, opacity=fill + 0.1)
    rim = shapely.orient_polygons(area).boundary
    at, _, inward = stations(rim, 3.0)
    strokes = shapely.MultiLineString(list(zip(at, at + 2.0 * inward, strict=True))) & area
    for colour, extra in ((PAPER, 0.55), (INK, 0.0)):
        yield Shape(strokes, stroke=colour, weight=0.45 + extra)
        yield Shape(rim, stroke=colour, weight=0.9 + extra)


def ramp_mark(at: XY) -> list[Item]:
    stairs = affinity.translate(affinity.scale(_STAIRS, 0.5, 0.5), at[0] - 0.25, at[1] - 0.25)
    return [*_badge(at), Shape(stairs, INK)]


def door_mark(at: XY) -> list[Item]:
    x, y = at
    leaf = rounded_box((x - 1.15, y - 1.75, x + 1.15, y + 1.75), 0.3)
    return [*_badge(at), Shape(leaf, _TIMBER), Disc((x + 0.55, y + 0.15), 0.3, PAPER)]


def skull_mark(at: XY) -> list[Item]:
    size = 0.72 * _BADGE
    skull = affinity.affine_transform(symbol_shape("skull"), (size, 0, 0, size, *at))
    return [*_badge(at), Shape(skull, INK)]


def _badge(at: XY) -> list[Item]:
    return [Disc(at, _BADGE + 0.5, PAPER), Disc(at, _BADGE, PAPER, INK, 0.35)]


def sample_of(kind: Obstacle) -> list[Item]:
    """A legend's picture of one, 13 by 7 mm."""
    line, area = LineString([(0.5, 3.5), (12.5, 3.5)]), shapely.box(1, 0.5, 12, 6.5)
    if kind in ("wall", "window"):
        return list(wall_mark(line, see_through=kind == "window"))
    if kind == "cover":
        crate = shapely.box(3.5, 0.5, 9.5, 6.5)
        brace = LineString([(3.5, 0.5), (9.5, 6.5)])
        return [*cover_mark(crate, 0.8), Shape(brace, stroke=_TIMBER, weight=0.4)]
    if kind == "underpass":
        return underpass_sample()
    if kind == "pit":
        return list(pit_mark(area, 0.6))
    if kind == "lethal pit":
        return [*pit_mark(area, 0.6), *skull_mark((6.5, 3.5))]
    return [
        Shape(line, stroke=INK, weight=0.85),
        *(ramp_mark if kind == "ramp" else door_mark)((6.5, 3.5)),
    ]
