"""From labelled pixels to areas that share exact borders.

Each border is traced once, as an arc from one junction to the next, and both its regions are
built from that same arc. So no simplifying can open a gap between them.
"""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString

from mapkit.geometry.masks import Labels, Mask
from mapkit.geometry.shapes import XY, Area, area_of, polygons

Arcs = NDArray[np.object_]
Redraw = Callable[[Arcs], Arcs]

_GRID = 0.1


def areas_of(
    labels: Labels,
    scale: XY,
    *,
    origin: XY = (0, 0),
    slack: float = 1.1,
    redraw: Redraw | None = None,
) -> dict[int, Area]:
    """Each label's area, at `origin + scale * pixel`.

    `redraw` may improve the arcs. They may then stray by `slack` pixels, to save vertices.
    """
    arcs = _arcs(labels)
    if not len(arcs):
        return {}
    arcs = _smooth_pixel_steps(arcs)
    arcs = redraw(arcs) if redraw else arcs
    simple = shapely.simplify(shapely.multilinestrings(arcs), slack)
    placed = shapely.transform(simple, lambda points: points * scale + origin)
    grid = _GRID if min(scale) > 0.5 else _GRID / 10
    noded = shapely.set_precision(shapely.union_all(placed, grid_size=grid), 0)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
    owners = _owners(faces, labels, scale, origin)
    return {
        int(owner): area_of(polygons(shapely.union_all(faces[owners == owner])))
        for owner in np.unique(owners[owners > 0])
    }


def is_sound(line: LineString, others: Arcs) -> bool:
    """Whether a redrawn arc meets other arcs only at its ends, and is not a loop drawn flat."""
    if not line.is_simple or (line.is_closed and len(line.coords) < 5):
        return False
    return not shapely.relate_pattern(line, others, "T********").any()


def _arcs(labels: Labels) -> Arcs:
    """The lines between pixels that differ, each from one junction to the next."""
    padded = np.pad(labels, 1)
    horizontal = padded[1:, 1:-1] != padded[:-1, 1:-1]
    upright = padded[1:-1, 1:] != padded[1:-1, :-1]
    runs = [_runs(horizontal, upright), _runs(upright.T, horizontal.T)[..., ::-1]]
    lines = shapely.multilinestrings(np.asarray(shapely.linestrings(np.concatenate(runs))))
    return shapely.get_parts(shapely.line_merge(lines))


def _runs(along: Mask, across: Mask) -> NDArray[np.float64]:
    """The two ends of each straight run of `along`. A run stops wherever `across` meets it."""
    met = np.pad(across, ((1, 0), (0, 0))) | np.pad(across, ((0, 1), (0, 0)))
    y, first = np.nonzero(along & met[:, :-1])
    _, last = np.nonzero(along & met[:, 1:])
    return np.stack([first, y, last + 1, y], axis=1).reshape(-1, 2, 2).astype(np.float64)


def _smooth_pixel_steps(arcs: Arcs) -> Arcs:
    """Draw each flight of pixel steps through the middles of its steps. True corners stay."""
    points, arc = shapely.get_coordinates(arcs, return_index=True)
    runs_on = np.r_[arc[1:] == arc[:-1], False]
    following = np.roll(points, -1, axis=0)
    long = np.abs(following - points).sum(axis=1) > 2
    corner = ~runs_on | ~np.roll(runs_on, 1) | (long & np.roll(long, 1))
    keep = np.stack([corner, runs_on], axis=1)
    both = np.stack([points, (points + following) / 2], axis=1)
    return np.asarray(shapely.linestrings(both[keep], indices=np.stack([arc, arc], axis=1)[keep]))


def _owners(faces: Arcs, labels: Labels, scale: XY, origin: XY) -> Labels:
    """The label under each face's roomiest spot, which simplifying cannot have moved it off."""
    spots = shapely.get_coordinates(shapely.maximum_inscribed_circle(faces, min(scale) / 2))[::2]
    column, row = ((spots - origin) / scale).astype(np.intp).T
    return np.asarray(labels[row.clip(0, len(labels) - 1), column.clip(0, labels.shape[1] - 1)])
