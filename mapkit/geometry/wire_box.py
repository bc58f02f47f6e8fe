"""The wire box that a designer lays on a still, and the grid and posts that show how it fits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.camera import Line
from mapkit.geometry.camera_fit import BOX, Clicks, fit_clicks
from mapkit.geometry.projection import Projection
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import corners, fit_transform, transform_points

_FIRST_BOX = np.array(
    [(-12, -3), (38, 17), (12, 52), (-40, 28), (-12, -29), (39, -10), (13, 23), (-42, -1)]
)
"""A box as a game's camera might see it, in five-hundredths of the picture's width."""
_GRID_DEPTH = 3
"""The grid ends this many times as far off as the box, before its lines run together."""
_CELLS_ACROSS, _POSTS = 13, (7, 4)


@dataclass(frozen=True)
class WireBox:
    """`corners` are the four feet, then the four tops: None for one that is not yet placed.

    `uprights` are the further ones, which are not edges of the box. Each is one elevation high,
    and the box is `height` elevations.
    """

    corners: tuple[XY | None, ...] = (None,) * 8
    uprights: tuple[Line, ...] = ()
    height: int = 1

    @classmethod
    def of(cls, ground: Sequence[XY], uprights: Sequence[Line]) -> "WireBox":
        if len(ground) != 4:
            return cls(uprights=tuple(uprights))
        found: list[XY | None] = [*ground, None, None, None, None]
        further = []
        for upright in uprights:
            if upright[:2] in ground and not found[top := 4 + ground.index(upright[:2])]:
                found[top] = upright[2:]
            else:
                further.append(upright)
        return cls(tuple(found), tuple(further))

    @property
    def is_enough(self) -> bool:
        """Whether it says how the ground lies, and twice how high an elevation is."""
        feet, tops = (sum(map(bool, four)) for four in (self.corners[:4], self.corners[4:]))
        return feet > 0 and tops + len(self.uprights) >= 2 and (feet == 4 or feet + tops >= 5)


def complete_box(box: WireBox, size: XY, row: Line) -> tuple[Floats, Projection]:
    """All eight corners, with those not placed where the others imply; and the view of them."""
    placed = np.array([corner is not None for corner in box.corners])
    points = _FIRST_BOX * size[0] / 500 + np.divide(size, 2)
    if placed.any():
        given = np.array([corner for corner in box.corners if corner])
        spreads = [float(np.hypot(*some.std(axis=0))) for some in (given, points[placed])]
        grown = np.clip(spreads[0] / spreads[1], 0.1, 10) if len(given) > 1 else 1
        points = (points - points[placed].mean(axis=0)) * grown + given.mean(axis=0)
        points[placed] = given
    # The fit takes its corners clockwise, and a designer may have laid them the other way round.
    rings = [four for four in (slice(4), slice(4, 8)) if placed[four].all()]
    is_reversed = bool(rings) and not shapely.LinearRing(points[rings[0]]).is_ccw
    order = [3, 2, 1, 0, 7, 6, 5, 4] if is_reversed else list(range(8))
    uprights = np.reshape(box.uprights if box.height == 1 else (), (-1, 2, 2)).astype(float)
    clicks = Clicks(points[order], placed[order].astype(float), uprights)
    view = fit_clicks(clicks, np.reshape(row, (2, 2)).astype(float)).projection
    whole = np.where(placed[:, None], points, view.project(BOX)[order].round(2))
    return whole, Projection(view.matrix / (1, 1, box.height, 1))


def ground_guides(view: Projection, feet: Floats, size: XY) -> tuple[Floats, Floats]:
    """A grid on the ground in line with a rectangle, and posts one elevation high on it.

    Each is (line, from and to, xy) in the picture.
    """
    plan = view.cast_points(feet, 0)
    from_box = fit_transform(corners(1, 1)[:3], plan[:3])
    if from_box is None:
        return np.empty((0, 2, 2)), np.empty((0, 2, 2))
    to_picture = view.floor(0) @ from_box
    back = np.asarray(np.linalg.inv(to_picture), float)
    # Cells are about square in plan, and a whole number of them spans the rectangle.
    sides = np.hypot(*from_box[:2, :2])
    shown = np.hypot(*(feet[[1, 3]] - feet[0]).T)
    cell = size[0] / _CELLS_ACROSS / (shown / sides).max()
    cells = 2.0 ** np.clip(np.log2(sides / cell).round(), -3, 5)
    seen = _near_ground(back, size)
    low, high = np.reshape(shapely.bounds(seen), (2, 2)) if seen.area else np.zeros((2, 2))
    lines = []
    for axis in (0, 1):
        first, last = np.clip([low[axis] * cells[axis], high[axis] * cells[axis]], -150, 150)
        for at in np.arange(np.ceil(first), last) / cells[axis]:
            ends = np.array([low - 1, high + 1])
            ends[:, axis] = at
            inside = shapely.get_coordinates(seen.intersection(shapely.LineString(ends)))
            lines += [inside[[0, -1]]] if len(inside) else []
    spread = (np.array(list(np.ndindex(_POSTS))) + 0.5) / _POSTS * size
    spread = spread[spread @ back[2, :2] + back[2, 2] > 1 / _GRID_DEPTH]
    nodes = np.unique((transform_points(back, spread) * cells).round() / cells, axis=0)
    posts = transform_points(to_picture, nodes[shapely.intersects_xy(seen, *nodes.T)])
    grid = transform_points(to_picture, np.reshape(lines, (-1, 2, 2)))
    return grid, np.stack([posts, view.raise_points(posts)], axis=1)


def _near_ground(back: Floats, size: XY) -> BaseGeometry:
    """The plan of the part of the picture that is well below the horizon."""
    frame = corners(*size)
    spare = frame @ back[2, :2] + back[2, 2] - 1 / _GRID_DEPTH
    after, then = np.roll(frame, -1, axis=0), np.roll(spare, -1)
    cut = spare * then < 0
    crossings = frame[cut] + (after - frame)[cut] * (spare[cut] / (spare - then)[cut])[:, None]
    kept = transform_points(back, np.r_[frame[spare >= 0], crossings])
    return shapely.MultiPoint(kept).convex_hull
