"""Shapes that lie in others or stray over them, and the holes that make room for them."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.geometry.shapes import Area, Ints, polygons, repair_shape, snap_to_grid, wider_than
from mapkit.hints import advise

_MOST_PAIRS = 100_000
_BATCH = 100
_INSIDE = 0.99
"""The share of an island that lies in its host: a traced coast may stray a little."""
_SLIP_SHARE, _SLIP_WIDTH = 0.05, 0.1
"""The most of the smaller shape's area, and of its width, that a slip of the pen covers."""


def overlaps(shapes: Sequence[Area], tolerance: float) -> Iterator[tuple[int, int]]:
    """The pairs that overlap by more than the tolerance in width, each with its larger first."""
    array = np.array(shapes, dtype=object)
    sizes = shapely.area(array)
    a, b = _find_touching_pairs(array)
    larger = (sizes[a] > sizes[b]) | ((sizes[a] == sizes[b]) & (a < b))
    for one, other in sorted(zip(a[larger].tolist(), b[larger].tolist(), strict=True)):
        shared = shapes[one].intersection(shapes[other])
        if shared.area and wider_than(shared, tolerance):
            yield one, other


def _find_touching_pairs(shapes: NDArray[np.object_]) -> tuple[Ints, Ints]:
    """Every ordered pair that touches, found in batches so that a heap is refused early."""
    tree, found = shapely.STRtree(shapes), [np.empty((2, 0), np.intp)]
    for first in range(0, len(shapes), _BATCH):
        found.append(tree.query(shapes[first : first + _BATCH], "intersects") + np.c_[[first, 0]])
        if sum(pairs.shape[1] for pairs in found) > 2 * _MOST_PAIRS:
            cause = f"the shapes are heaped up past the limit of {_MOST_PAIRS:,} pairs that touch"
            raise MapkitError(cause, advise("choose-shapes"))
    a, b = np.hstack(found)
    return a, b


def islands(shapes: Sequence[Area], tolerance: float, *, flat: bool) -> list[tuple[int, int, Area]]:
    """Each island: the shape that it lies in, the shape that it belongs to, and its ground.

    An island is a shape that lies wholly in a larger one, since one that only overlaps may be
    another floor. On a `flat` map there are no floors, so it is any piece that overlaps a larger.
    """
    pieces: list[tuple[int, Area]] = (
        [(index, piece) for index, shape in enumerate(shapes) for piece in polygons(shape)]
        if flat
        else list(enumerate(shapes))
    )
    found = []
    for large, small in overlaps([piece for _, piece in pieces], tolerance if flat else 0):
        (host, sea), (guest, land) = pieces[large], pieces[small]
        if flat or sea.intersection(land).area >= _INSIDE * land.area:
            found.append((host, guest, land))
    return found


def slips(shapes: Sequence[Area], tolerance: float) -> list[tuple[int, int, Area]]:
    """Each overlap too slight to be a floor: the larger shape, the smaller, and its ground."""
    found = []
    for large, small in overlaps(shapes, tolerance):
        shared, size = shapes[large].intersection(shapes[small]), shapes[small].area
        if shared.area < _SLIP_SHARE * size and not wider_than(shared, _SLIP_WIDTH * size**0.5):
            found.append((large, small, shapes[small]))
    return found


def with_holes(
    shapes: Sequence[Area], holes: Iterable[tuple[int, Area]], tolerance: float
) -> dict[int, Area]:
    """The shapes named by index, less their holes and the strips left beside those.

    A shape that would have nothing left is not cut, and is not in the result.
    """
    by_host: dict[int, list[Area]] = {}
    for host, hole in holes:
        by_host.setdefault(host, []).append(hole)
    cut = {}
    for host, grounds in by_host.items():
        gone = shapely.union_all(grounds)
        rest = shapes[host].difference(gone)
        rest = snap_to_grid(rest.difference(_strips(rest, gone, tolerance)))
        if wider_than(rest, tolerance):
            cut[host] = rest
    return cut


def _strips(rest: BaseGeometry, hole: BaseGeometry, width: float) -> BaseGeometry:
    """The ground beside a hole that is narrower than `width`."""
    radius = width / 2 - 0.01
    if radius <= 0:
        return shapely.Polygon()
    core = rest.buffer(-radius, join_style="mitre")
    roomy = repair_shape(core.buffer(radius + 0.001, join_style="mitre"))
    thin = [strip for strip in polygons(rest.difference(roomy)) if strip.dwithin(hole, 0.01)]
    beside = shapely.union_all(thin).intersection(hole.buffer(width, join_style="mitre"))
    # Grown a little, or the hairline that the two buffers disagree on would be left as a spike.
    return beside.buffer(0.02, join_style="mitre")
