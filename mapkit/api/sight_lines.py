"""Why two regions do not see each other: the lines between them, and what stops those."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.evidence import Evidence
from mapkit.derive.ground.camera import CameraGround
from mapkit.derive.ground.interface import Ground
from mapkit.derive.sight.spots import SPOTS
from mapkit.derive.walls import opaque_borders, segments_of
from mapkit.errors import listed
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats
from mapkit.model import Map
from mapkit.model.ground_kind import GroundKind
from mapkit.model.panels import panel_map

_HALVINGS = 10
_NEAR = 4.0
"""Pixels from a wall within which a line that stops is taken to have met it."""


@dataclass(frozen=True, eq=False)
class HiddenBy:
    """`clear` and `stopped` are some of the lines, as (line, from and to, xy) in the picture.

    A stopped one ends where it is stopped, and `stoppers` are the shapes that it ends on.
    """

    words: str
    clear: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    stopped: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    stoppers: tuple[BaseGeometry, ...] = ()


def explain_hidden(board: Map, a: str, b: str) -> HiddenBy:
    """For a pair that the map has as hidden."""
    one, other = board.region(a), board.region(b)
    if blind := [f'"{region.title}"' for region in (one, other) if region.vision_loss]:
        return HiddenBy(f"Vision Loss is marked on {listed(blind)}.")
    if not board.kind.has_zones:
        return HiddenBy("A Spire stands between them.")
    ends = {one.id, other.id}
    if any({e.from_, id_} == ends for e in board.expect for id_ in e.hidden):
        return HiddenBy("You have said that they do not see each other.")
    if board.sight_from != "geometry":
        return HiddenBy("They share no zone.")
    if one.panel != other.panel:
        is_still = any(panel_map(board, r.panel).ground is GroundKind.CAMERA for r in (one, other))
        if is_still or not board.in_line(one.id, other.id):
            return HiddenBy("No line is traced between separate pictures, so that is yours to say.")
        return _trace_lines(board, one.id, other.id)
    return _trace_lines(panel_map(board, one.panel), one.id, other.id)


def _trace_lines(board: Map, a: str, b: str) -> HiddenBy:
    evidence = Evidence(board)
    scene, share = evidence.scene, evidence.exposure_of(a, b)
    if share is None:
        return HiddenBy("One of them has no floor to stand on.")
    # Every spot once, and paired so that the lines fan out over both regions.
    spots = np.arange(SPOTS) * 7 % SPOTS
    start, end = scene.eyes[scene.ids.index(a)], scene.eyes[scene.ids.index(b)][spots]
    ground = evidence.ground
    over_ground = _past_surface(partial(scene.clears_part, a, b, spots))
    reached = np.minimum(_past_screens(ground, start, end), over_ground)
    stops = start + (end - start) * reached[:, None]
    lines, is_clear = ground.to_picture(np.stack([start, stops], axis=1)), reached == 1
    walls = _walls_in_the_way(board, a, b)
    met = [_name_stopper(ground, walls, stop) for stop in stops[~is_clear]]
    names = [name for name, _ in Counter(name for name, _ in met).most_common(2)]
    shapes = tuple(dict.fromkeys(shape for _, shape in met if shape is not None))
    return HiddenBy(_verdict(board, share, names), lines[is_clear], lines[~is_clear], shapes)


def _verdict(board: Map, share: float, stoppers: list[str]) -> str:
    if share >= board.sight.sees:
        return "Nothing is in the way, but they share no zone. Derive gives them one, unless held."
    cause = f"Stopped by {listed(stoppers)}." if stoppers else "Most lines are stopped."
    return f"{cause} They are {share:.0%} in sight, and need {board.sight.sees:.0%}."


def _past_screens(ground: Ground, start: Floats, end: Floats) -> Floats:
    """The share of each line that lies before the first upright segment that stops it."""
    first, last, top = segments_of(ground.screens())
    way, along = (end - start)[:, None], (last - first)[None]
    off = first[None] - start[:, None, :2]

    def cross(u: Floats, v: Floats) -> Floats:
        return np.asarray(u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0])

    with np.errstate(all="ignore"):
        on_line, on_wall = np.array([cross(off, along), cross(off, way)]) / cross(way, along)
        height = start[:, None, 2] + on_line * way[..., 2]
    meets = (np.abs(on_line - 0.5) < 0.5) & (np.abs(on_wall - 0.5) <= 0.5) & (height < top)
    return np.asarray(np.where(meets, on_line, 1).min(axis=1, initial=1))


def _past_surface(is_clear: Callable[[Floats], Mask]) -> Floats:
    """The same for the ground itself, which only says whether a line is clear: so by halving."""
    low, high = np.zeros(SPOTS), np.ones(SPOTS)
    low[is_clear(high)] = 1
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        passes = is_clear(middle)
        low, high = np.where(passes, middle, low), np.where(passes, high, middle)
    return low


def _walls_in_the_way(board: Map, a: str, b: str) -> list[tuple[str, BaseGeometry]]:
    """Each one's name and shape, on the storeys that a line between two regions passes."""
    low, high = sorted(board.storey(board.regions[id_].panel) or 0 for id_ in (a, b))
    passed = {p for p in (None, *board.panels) if board.storey(p) in range(low, high + 1)}
    walls = [
        ("cover" if shapely.get_dimensions(w.shape) == 2 and not w.traced else "a wall", w.shape)
        for w in board.walls.values()
        if w.panel in passed and not w.see_through
    ]
    borders = opaque_borders(board).items()
    return walls + [
        ("an opaque border", line) for two, line in borders if board.regions[two[0]].panel in passed
    ]


def _name_stopper(
    ground: Ground, walls: list[tuple[str, BaseGeometry]], stop: Floats
) -> tuple[str, BaseGeometry | None]:
    board = ground.board
    # On a still, what stops a line is drawn where it stands, which may be on any floor.
    is_still = board.ground is GroundKind.CAMERA
    heights = np.arange(3) + CameraGround(board).eye if is_still else stop[2:]
    spot = shapely.multipoints(ground.to_picture(np.array([[*stop[:2], z] for z in heights])))
    things = [*walls]
    if not (board.ground.has_heights or board.panels):
        raised = (r for r in board.regions.values() if r.elevation > stop[2] or r.over)
        things += [(f'"{region.title}"', region.shape) for region in raised]
    reach = max(board.tolerance, _NEAR)
    found = next((thing for thing in things if thing[1].dwithin(spot, reach)), None)
    rest = ground.source if board.ground.has_heights else "ground that is in no region"
    return found or ("a floor or a wall between the storeys" if board.panels else rest, None)
