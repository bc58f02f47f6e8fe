"""Dropping the solid strokes that are no walls: spurs, specks, hatching and lettering."""

import numpy as np
import shapely

from mapkit.derive.tracing.linework.pen import Pen
from mapkit.derive.tracing.masks import Mask
from mapkit.geometry.lines import Lines, free_ends, merge_lines
from mapkit.geometry.shapes import Floats, Ints

_SHORTEST, _TALLEST_LETTER = 1 / 55, 1 / 35
"""Of the level's longer side."""
_CROWDED = 4.5
"""How many lines' worth of ink lie round a stroke that is part of a hatching."""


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
    kept &= ~_is_lettering(
        figures, size, size < max(longest * _TALLEST_LETTER, 20 * pen.width), pen
    )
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
    """Small figures of much the same size, each close to the next and some bent, are a word."""
    found = np.zeros(len(figures), bool)
    which = np.flatnonzero(small & (size > 4 * pen.width))
    if not len(which):
        return found
    a, b = which[
        shapely.STRtree(figures[which]).query(figures[which], "dwithin", 0.7 * size[which])
    ]
    alike = (a != b) & (np.maximum(size[a], size[b]) < 2.2 * np.minimum(size[a], size[b]))
    a, b = a[alike], b[alike]
    bent = shapely.length(figures) > 1.3 * size
    found[a[bent[b]]] = True
    found[a[found[b]]] = True
    return found


def drop_hatching(lines: Lines, pen: Pen) -> Lines:
    """Without the short lines that crowd together, as on sunlit stairs and planks."""
    if not len(lines):
        return lines
    radius = 9 * pen.width
    dots = shapely.points(shapely.get_coordinates(shapely.segmentize(lines, pen.width)))
    short = np.flatnonzero(shapely.length(lines) < 3 * radius)
    middles = shapely.line_interpolate_point(lines[short], 0.5, normalized=True)
    line, _ = shapely.STRtree(dots).query(middles, "dwithin", radius)
    crossings = np.bincount(line, minlength=len(short)) * pen.width / (2 * radius)
    return merge_lines(np.delete(lines, short[crossings > _CROWDED]))


def straighten_lines(lines: Lines, slack: float, chamfer: float) -> Lines:
    """Few corners, and sharp ones: thinning cuts each off by a leg shorter than `chamfer`."""
    straight = []
    for line in shapely.simplify(lines, slack):
        points = list(shapely.get_coordinates(line) @ (1, 1j))
        at = 1
        while at + 2 < len(points):
            before, start, stop, after = points[at - 1 : at + 3]
            one, other, leg = start - before, after - stop, stop - start
            if abs(leg) < min(chamfer, abs(one), abs(other)):
                turn = (one.conjugate() * other).imag
                meeting = start + one * (leg.conjugate() * other).imag / turn if turn else np.inf
                if abs(meeting - start - leg / 2) < chamfer / 1.5:
                    points[at : at + 2] = [meeting]
            at += 1
        straight.append(shapely.linestrings(np.real(points), np.imag(points)))
    return np.array(straight, object)


def drop_wandering(ledges: Lines, pen: Pen) -> Lines:
    """Without the chains of glints that wind about, as no ledge does."""
    if not len(ledges):
        return ledges
    legs = shapely.get_num_coordinates(shapely.simplify(ledges, pen.width + 0.5)) - 1
    return np.asarray(ledges[shapely.length(ledges) >= np.maximum(7 * legs, 10) * pen.width])
