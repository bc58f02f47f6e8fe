"""Dropping the solid strokes that are no walls: spurs, specks, lettering and the frame."""

import numpy as np
import shapely

from mapkit.derive.tracing.linework.pen import Pen
from mapkit.derive.tracing.masks import Mask
from mapkit.geometry.lines import Lines, free_ends, merge_lines
from mapkit.geometry.shapes import Floats, Ints

_SHORTEST, _TALLEST_LETTER = 1 / 55, 1 / 16
"""Of the level's longer side."""


def drop_spurs(lines: Lines, shortest: float) -> Lines:
    """Without the short lines that branch off others and lead nowhere."""
    if not len(lines):
        return lines
    is_spur = (free_ends(lines).sum(axis=1) == 1) & (shapely.length(lines) < shortest)
    return merge_lines(lines[~is_spur])


def drop_clutter(walls: Lines, ledges: Lines, pen: Pen, shape: tuple[int, ...]) -> Lines:
    """Lines that touch are judged together, so a short wall that meets a long one stays."""
    if not len(walls):
        return walls
    longest, group = max(shape), _group_touching(walls, pen.width)
    order = np.argsort(group, kind="stable")
    figures = np.asarray(shapely.multilinestrings(walls[order], indices=group[order]))
    size = 2 * shapely.minimum_bounding_radius(figures)
    kept = size >= max(longest * _SHORTEST, 9 * pen.width)
    # The grain of sunlit ground wanders, where a wall runs straight for many widths at a time.
    corners = shapely.get_num_coordinates(shapely.simplify(figures, max(0.6 * pen.width, 1.3)))
    legs = corners - shapely.get_num_geometries(figures)
    kept &= (shapely.length(figures) >= 4.5 * pen.width * legs) | (size > longest / 8)
    kept &= ~_is_lettering(figures, size, size < longest * _TALLEST_LETTER, pen)
    if len(ledges):
        beside = shapely.dwithin(figures, shapely.multilinestrings(ledges), pen.width)
        kept |= beside & (size >= 9 * pen.width)
    return np.asarray(walls[kept[group]])


def _group_touching(lines: Lines, reach: float) -> Ints:
    a, b = shapely.STRtree(lines).query(lines, "dwithin", reach)
    group = np.arange(len(lines))
    while (group[a] != group[b]).any():
        np.minimum.at(group, a, group[b])
        group = group[group]
    return np.unique(group, return_inverse=True)[1]


def _is_lettering(figures: Lines, size: Floats, small: Mask, pen: Pen) -> Mask:
    """Three or more small figures of much the same size, each close to the next, are a word."""
    found = np.zeros(len(figures), bool)
    which = np.flatnonzero(small & (size > 4 * pen.width))
    if not len(which):
        return found
    a, b = which[
        shapely.STRtree(figures[which]).query(figures[which], "dwithin", 0.7 * size[which])
    ]
    alike = (a != b) & (np.maximum(size[a], size[b]) < 2.2 * np.minimum(size[a], size[b]))
    a, b = a[alike], b[alike]
    found[:] = np.bincount(a, minlength=len(figures)) >= 2
    bent = shapely.length(figures) > 1.3 * size
    found[a[found[b] | (bent[a] & bent[b])]] = True
    return found
