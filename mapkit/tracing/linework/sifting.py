"""Dropping the solid strokes that are no walls: spurs, specks, hatching and lettering."""

import numpy as np
import shapely

from mapkit.geometry.lines import Lines, free_ends, merge_lines
from mapkit.geometry.shapes import Floats, Ints
from mapkit.tracing.linework.pen import Pen

_SHORTEST, _TALLEST_LETTER = 1 / 55, 1 / 35
"""Of the level's longer side."""
_CROWDED = 4.5
"""How many lines' worth of ink lie round a stroke that is part of a hatching."""
_KNOT = 5
"""So many short lines close together are no corner of a building."""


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
    longest, (figures, size, group) = max(shape), _find_figures(walls, pen.width)
    kept = size >= max(longest * _SHORTEST, 9 * pen.width)
    # The grain of sunlit ground wanders, where a wall runs straight for many widths at a time.
    corners = shapely.get_num_coordinates(shapely.simplify(figures, max(0.6 * pen.width, 1.3)))
    legs = corners - shapely.get_num_geometries(figures)
    kept &= (shapely.length(figures) >= 4.5 * pen.width * legs) | (size > longest / 8)
    if len(ledges):
        beside = shapely.dwithin(figures, shapely.multilinestrings(ledges), pen.width)
        kept |= beside & (size >= 9 * pen.width)
    return np.asarray(walls[kept[group]])


def drop_lettering(strokes: Lines, pen: Pen, longest: float) -> Lines:
    """Without words: small figures of much the same size, side by side, of which two are bent."""
    if not len(strokes):
        return strokes
    figures, size, group = _find_figures(strokes, 1)
    tallest = max(longest * _TALLEST_LETTER, 20 * pen.width)
    small = np.flatnonzero((size > 3 * pen.width) & (size < tallest))
    if not len(small):
        return strokes
    a, b = small[
        shapely.STRtree(figures[small]).query(figures[small], "dwithin", 0.7 * size[small])
    ]
    alike = (a != b) & (np.maximum(size[a], size[b]) < 2.2 * np.minimum(size[a], size[b]))
    a, b = a[alike], b[alike]
    # A dash that turns a corner is at most √2 times as long as it is wide.
    bent, is_letter = shapely.length(figures) > 1.55 * size, np.zeros(len(figures), bool)
    is_letter[a[bent[a] & bent[b]]] = True
    for _ in range(2):
        is_letter[a[is_letter[b]]] = True
    return np.asarray(strokes[~is_letter[group]])


def _find_figures(lines: Lines, reach: float) -> tuple[Lines, Floats, Ints]:
    """The sets of lines that touch, how wide each is, and the set that each line is in."""
    a, b = shapely.STRtree(lines).query(lines, "dwithin", reach)
    group = np.arange(len(lines))
    while (group[a] != group[b]).any():
        np.minimum.at(group, a, group[b])
        group = group[group]
    group = np.unique(group, return_inverse=True)[1]
    order = np.argsort(group, kind="stable")
    figures = np.asarray(shapely.multilinestrings(lines[order], indices=group[order]))
    return figures, 2 * shapely.minimum_bounding_radius(figures), group


def drop_hatching(lines: Lines, pen: Pen) -> Lines:
    """Without the short lines that crowd together, as on sunlit stairs and planks."""
    if not len(lines):
        return lines
    radius = 9 * pen.width
    dots = np.asarray(shapely.points(shapely.get_coordinates(shapely.segmentize(lines, pen.width))))
    short = np.flatnonzero(shapely.length(lines) < 3 * radius)
    middles = shapely.line_interpolate_point(lines[short], 0.5, normalized=True)
    line, _ = shapely.STRtree(dots).query(middles, "dwithin", radius)
    crossings = np.bincount(line, minlength=len(short)) * pen.width / (2 * radius)
    return merge_lines(np.delete(lines, short[crossings > _CROWDED]))


def drop_tangles(lines: Lines, pen: Pen) -> Lines:
    """Without the knots of short lines that lettering on a wall makes, or glare on white paving."""
    if not len(lines):
        return lines
    reach = 7 * pen.width
    short = np.flatnonzero(shapely.length(lines) < 1.5 * reach)
    middles = shapely.line_interpolate_point(lines[short], 0.5, normalized=True)
    line, _ = shapely.STRtree(middles).query(middles, "dwithin", reach)
    return merge_lines(np.delete(lines, short[np.bincount(line, minlength=len(short)) >= _KNOT]))


def drop_wandering(ledges: Lines, pen: Pen) -> Lines:
    """Without the chains of glints that wind about, as no ledge does."""
    if not len(ledges):
        return ledges
    legs = shapely.get_num_coordinates(shapely.simplify(ledges, pen.width + 0.5)) - 1
    return np.asarray(ledges[shapely.length(ledges) >= np.maximum(7 * legs, 10) * pen.width])
