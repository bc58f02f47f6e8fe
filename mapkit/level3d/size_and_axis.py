"""Whether a level's size and its up axis make sense, where the designer has not given them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mapkit.errors import MapkitError
from mapkit.geometry.shapes import Floats
from mapkit.hints import advise
from mapkit.level3d.bounds import find_bounds
from mapkit.level3d.solid import Solid
from mapkit.model import Level

_SMALLEST, _LARGE, _LARGEST = 2.5, 140, 3000
"""In headrooms, across."""


def lies_on_its_side(solid: Solid, level: Level, *, surely: bool) -> bool:
    """Whether it is much flatter along the picture's y than upwards, with more facing that way."""
    corners = _own_triangles(solid, level)
    a, b, c = np.moveaxis(corners, 1, 0)
    _, sideways, upwards = np.abs(np.cross(b - a, c - a)).sum(axis=0)
    _, depth, height = np.ptp(corners.reshape(-1, 3), axis=0)
    return bool(
        sideways > (1.3 if surely else 0.8) * upwards and height > (1.8 if surely else 1) * depth
    )


def check_up(solid: Solid, level: Level) -> None:
    if lies_on_its_side(solid, level, surely=True):
        other = replace(level, up="z" if level.up == "y" else "y").up
        cause = (
            f"with {level.up} up the level is {_size_of(solid, level)}, as if it lay on its side"
        )
        raise MapkitError(cause, advise("say-up", likely=other, assumed=level.up), file=level.file)


def check_unit(solid: Solid, level: Level) -> None:
    """A large level is believed if much of it is built to a person's scale."""
    across = np.ptp(_own_triangles(solid, level).reshape(-1, 3), axis=0).max() / level.headroom
    whole = np.ptp(solid.corners.reshape(-1, 3), axis=0).max() / level.headroom
    edges = np.linalg.norm(solid.corners - np.roll(solid.corners, 1, axis=1), axis=2).min(axis=1)
    coarse = np.quantile(edges, 0.25) > 2.5 * level.headroom
    if across < _SMALLEST or (whole > _LARGE if coarse else across > _LARGEST):
        cause = f"if one unit is {format_unit(level)}, the level is {_size_of(solid, level)}"
        raise MapkitError(cause, advise("say-unit"), file=level.file)


CHECKS = {"unit": check_unit, "up": check_up}


def check_replaced(solid: Solid, level: Level, before: Floats, keys: Iterable[str]) -> None:
    """Check a file that has been saved over, as shown by the loss of the floors it had `before`."""
    if solid.measure_lost(before, level.headroom) > 0.5:
        for key in keys:
            CHECKS[key](solid, level)


def _own_triangles(solid: Solid, level: Level) -> Floats:
    """All but the backdrop."""
    low, high = find_bounds(solid.corners, solid.marked, level.headroom)
    inside = ((solid.corners >= low) & (solid.corners <= high)).all(axis=(1, 2))
    return solid.corners[inside] if inside.any() else solid.corners


def _size_of(solid: Solid, level: Level) -> str:
    sides = np.ptp(solid.corners.reshape(-1, 3), axis=0)
    return "{} × {} m and {} m high".format(*map(format_metres, sides))


def format_unit(level: Level) -> str:
    return "a metre" if level.unit == 1 else f"{level.unit:g} m"


def format_metres(length: float) -> str:
    return f"{length:,.0f}" if length >= 10 else f"{length:.2g}"
