"""The built-in symbols of marks. Each is an area in the square from (-1, -1) to (1, 1), y down."""

import math
from collections.abc import Callable
from functools import cache

import shapely
from shapely import LineString, Point, Polygon, affinity, box
from shapely.geometry.base import BaseGeometry


def _area(*xy: float) -> Polygon:
    return Polygon(list(zip(xy[::2], xy[1::2], strict=True)))


def _stroke(width: float, *xy: float) -> BaseGeometry:
    return LineString(list(zip(xy[::2], xy[1::2], strict=True))).buffer(width / 2, 4)


def _disc(x: float, y: float, radius: float) -> BaseGeometry:
    return Point(x, y).buffer(radius, 8)


def _mirror_half(*xy: float) -> BaseGeometry:
    """A shape that is the same on both sides, from its right half."""
    half = _area(*xy)
    return half | affinity.scale(half, -1, 1, origin=(0, 0))


def _waves() -> BaseGeometry:
    xs = [n / 10 * 0.86 for n in range(-10, 11)]
    lines = [[(x, y + 0.14 * math.sin(x * 7.3)) for x in xs] for y in (-0.6, 0, 0.6)]
    return shapely.MultiLineString(lines).buffer(0.13, 3)


def _bricks() -> BaseGeometry:
    courses = ((-0.8, (-1, 0, 1)), (-0.25, (-1, -0.5, 0.5, 1)), (0.3, (-1, 0, 1)))
    return shapely.union_all(
        [
            box(a + 0.06, y, xs[n + 1] - 0.06, y + 0.43)
            for y, xs in courses
            for n, a in enumerate(xs[:-1])
        ]
    )


def _reeds() -> BaseGeometry:
    blades = [
        _stroke(0.22, x * 0.5, 0.6, x, top) for x, top in ((-0.7, -0.3), (0, -0.85), (0.7, -0.3))
    ]
    return shapely.union_all([*blades, _stroke(0.22, -0.88, 0.72, 0.88, 0.72)])


def _skull() -> BaseGeometry:
    eyes = _disc(-0.34, -0.12, 0.23) | _disc(0.34, -0.12, 0.23)
    teeth = box(-0.22, 0.65, -0.1, 1) | box(0.1, 0.65, 0.22, 1)
    return (_disc(0, -0.18, 0.8) | box(-0.48, 0.3, 0.48, 0.95)) - eyes - teeth


def _ladder() -> BaseGeometry:
    rails = [box(x - 0.11, -1, x + 0.11, 1) for x in (-0.5, 0.5)]
    return shapely.union_all(
        [*rails, *(box(-0.5, y - 0.1, 0.5, y + 0.1) for y in (-0.55, 0, 0.55))]
    )


_DRAWINGS: dict[str, Callable[[], BaseGeometry]] = {
    "cross": lambda: box(-0.9, -0.3, 0.9, 0.3) | box(-0.3, -0.9, 0.3, 0.9),
    "heart": lambda: (
        (_disc(-0.44, -0.34, 0.5) | Point(0, 0.92)).convex_hull
        | (_disc(0.44, -0.34, 0.5) | Point(0, 0.92)).convex_hull
    ),
    "shield": lambda: _mirror_half(0, -0.98, 0.8, -0.7, 0.78, 0.1, 0.5, 0.62, 0, 1),
    "ammo": lambda: (
        shapely.union_all(
            [
                affinity.translate(
                    _mirror_half(0, -0.9, 0.17, -0.62, 0.25, -0.25, 0.25, 0.85, 0, 0.85), x
                )
                for x in (-0.66, 0, 0.66)
            ]
        )
        - box(-1, 0.45, 1, 0.57)
    ),
    "bolt": lambda: _area(0.35, -1, -0.7, 0.18, -0.1, 0.18, -0.35, 1, 0.7, -0.22, 0.1, -0.22),
    "flame": lambda: (
        (
            (_disc(0, 0.3, 0.68) | Point(0.12, -1)).convex_hull
            | _area(-0.68, 0.3, -0.62, -0.55, 0, 0.1)
        )
        - (_disc(0, 0.5, 0.27) | Point(0, -0.1)).convex_hull
    ),
    "skull": _skull,
    "key": lambda: (
        (
            _disc(-0.5, 0, 0.5)
            | box(-0.2, -0.13, 1, 0.13)
            | box(0.74, 0, 1, 0.52)
            | box(0.34, 0, 0.58, 0.42)
        )
        - _disc(-0.55, 0, 0.2)
    ),
    "arrow": lambda: _mirror_half(0, -0.98, 0.82, 0, 0.3, 0, 0.3, 0.9, 0, 0.9),
    "ladder": _ladder,
    "portal": lambda: (_disc(0, 0, 0.95) - _disc(0, 0, 0.66)) | _disc(0, 0, 0.36),
    "crate": lambda: (
        (box(-0.85, -0.85, 0.85, 0.85) - box(-0.6, -0.6, 0.6, 0.6))
        | _stroke(0.24, -0.65, -0.65, 0.65, 0.65)
        | _stroke(0.24, -0.65, 0.65, 0.65, -0.65)
    ),
    "bricks": _bricks,
    "house": lambda: _mirror_half(
        0, -0.95, 0.98, -0.02, 0.68, -0.02, 0.68, 0.88, 0.2, 0.88, 0.2, 0.25, 0, 0.25
    ),
    "tree": lambda: _mirror_half(
        0, -1, 0.55, -0.2, 0.28, -0.2, 0.82, 0.6, 0.15, 0.6, 0.15, 1, 0, 1
    ),
    "peak": lambda: _area(-1, 0.75, -0.25, -0.8, 0.25, 0.1, 0.52, -0.25, 1, 0.75),
    "waves": _waves,
    "reeds": _reeds,
    "diamond": lambda: _mirror_half(0, -0.98, 0.8, 0, 0, 0.98),
    "dot": lambda: _disc(0, 0, 0.7),
}

SYMBOLS = tuple(_DRAWINGS)


@cache
def symbol_shape(name: str) -> BaseGeometry:
    return _DRAWINGS[name]()
