"""The mark of an underpass: a way that goes in at an arch, and comes out at another."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely import LineString, Polygon

from mapkit.geometry.passages import centre_line, sides_of
from mapkit.geometry.shapes import Floats
from mapkit.render.palette import INK, PAPER
from mapkit.render.scene import Item, Shape

_WIDEST_ARCH, _NARROWEST_ARCH = 13.0, 5.0
_HIDDEN = (1.4, 1.1)


def underpass_mark(passage: Polygon) -> Iterator[Item]:
    """The way is dashed where the walkway hides it. The walkway's own borders stay as they are."""
    sides, (start, end) = sides_of(passage), shapely.get_coordinates(centre_line(passage))
    yield Shape(passage, INK, opacity=0.14)
    hidden = shapely.MultiLineString([side.tolist() for side in sides])
    yield Shape(hidden, stroke=PAPER, weight=1.1, opacity=0.7)
    yield Shape(hidden, stroke=INK, weight=0.45, dash=_HIDDEN)
    width = float(
        np.clip(
            0.7 * LineString(sides[0]).distance(LineString(sides[1])), _NARROWEST_ARCH, _WIDEST_ARCH
        )
    )
    way = (end - start) / np.hypot(*(end - start))
    for mouth, outward in ((start, -way), (end, way)):
        yield from _arch(mouth, outward, width / 2)


def _arch(mouth: Floats, outward: Floats, radius: float) -> Iterator[Item]:
    """A dark opening that stands on the street, with an arrow that leads in."""
    axes = np.array([outward[::-1] * (-1, 1), outward]) * radius
    angles = np.linspace(0, np.pi, 17)
    arch = np.r_[[(1, 0.75)], np.c_[np.cos(angles), 0.25 - 0.7 * np.sin(angles)], [(-1, 0.75)]]
    yield Shape(Polygon(mouth + arch @ axes), INK, PAPER, 0.5)
    arrow = np.array([(0, -0.15), (0.42, 0.5), (-0.42, 0.5)])
    yield Shape(Polygon(mouth + arrow @ axes), PAPER)


def underpass_sample() -> list[Item]:
    """A legend's picture of one, 13 by 7 mm."""
    return list(underpass_mark(Polygon([(2.3, 0.4), (10.7, 0.4), (10.7, 6.6), (2.3, 6.6)])))
