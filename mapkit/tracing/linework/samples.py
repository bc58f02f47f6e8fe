"""The lines that are drawn like one that the designer points at, in its colour and width."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely import LineString

from mapkit.geometry import masks
from mapkit.geometry.lines import Lines, bridge_ends, merge_lines
from mapkit.geometry.masks import Mask, Pixels
from mapkit.geometry.shapes import Floats
from mapkit.tracing.linework.corners import straighten_lines
from mapkit.tracing.linework.pen import Pen, cut_across, sample
from mapkit.tracing.linework.sifting import drop_clutter, drop_lettering, drop_spurs
from mapkit.tracing.linework.skeleton import centre_lines

_FAINTEST = 30
"""How far a line's colour must be from that of the ground round it."""
_LONG, _WIDEST = 1 / 45, 1 / 50
"""Of the picture's longer side: the least that a line runs, and the most that it is wide."""
_CLOSINGS = (0, 2, 3, 5)
"""Pixels. A line of dots or stripes is closed up by the least of these that makes it whole."""
_SAME_SHADE, _SAME_WIDTH = 16, 1.4


def trace_lines_like(pixels: Pixels, x: int, y: int, reach: int) -> tuple[Lines, float]:
    """The lines like the one within `reach` of a pixel, and their width. There may be none."""
    nothing = np.empty(0, object), 0.0
    if (found := _ink_near(pixels, x, y, reach)) is None:
        return nothing
    (x, y), contrast = found
    inked = _colour_distance(pixels, pixels[y, x]) < contrast / 2
    longest = max(inked.shape)
    for radius in _CLOSINGS:
        whole = masks.close_mask(inked, radius) if radius else inked
        _, pieces, boxes, _ = cv2.connectedComponentsWithStats(whole.view(np.uint8))
        if boxes[pieces[y, x], 2:4].max() > longest * _LONG:
            break
    else:
        return nothing
    # Closed only just enough, a pattern's edge is still a zigzag.
    whole = masks.close_mask(inked, 2 * radius + 1) if radius else whole
    depth = masks.depth(whole)
    width = max(2 * float(depth[_square(x, y, reach)].max()) - 0.5, 1.5)
    if width > longest * _WIDEST:
        return nothing
    whole &= masks.distance_to(depth > 1.2 * width + 1) > 2 * width + 1
    whole = masks.open_mask(whole, width / 4) if width > 4 and not radius else whole
    pen = Pen(width, width, 255)
    lines = drop_spurs(centre_lines(whole), 1.5 * width + 1)
    lines = drop_lettering(merge_lines(lines[_as_wide(lines, depth, width)]), pen, longest)
    if not len(lines):
        return nothing
    lines = merge_lines(np.r_[lines, bridge_ends(lines, lines, 2.5 * width + 1)])
    lines = drop_clutter(
        drop_spurs(lines, 2 * width), lines[:0], Pen(width / 2, width, 255), depth.shape
    )
    return straighten_lines(lines, max(0.7 * width, 1.5), 3 * width), width


def drawn_alike(pixels: Pixels, lines: Sequence[LineString], chosen: int, width: float) -> Mask:
    """Which lines have the colour and the width of the chosen one. `width` is about theirs."""
    every, shares = np.array(lines, object)[:, None], np.linspace(0.1, 0.9, 12)
    at, ahead = (
        shapely.get_coordinates(shapely.line_interpolate_point(every, way, normalized=True))
        for way in (shares, shares + 0.01)
    )
    along = (ahead - at) / np.maximum(np.hypot(*(ahead - at).T), 1e-9)[:, None]
    ink = _ink_of(pixels, at.reshape(len(lines), -1, 2)[chosen], width)
    light = (255 - _colour_distance(pixels, ink).clip(0, 255)).astype(np.uint8)
    cuts = cut_across(light, pixels, at, along, 2 * width + 3)
    peaks, widths = cuts.peak.reshape(len(lines), -1), cuts.spread.reshape(len(lines), -1)
    # A dashed line is judged by its dashes.
    inked = np.argsort(-peaks, axis=1, kind="stable")[:, : len(shares) // 2]
    shade, wide = (np.median(np.take_along_axis(v, inked, 1), axis=1) for v in (peaks, widths))
    ratio = np.maximum(wide + 1, wide[chosen] + 1) / np.minimum(wide + 1, wide[chosen] + 1)
    return np.asarray((np.abs(shade - shade[chosen]) < _SAME_SHADE) & (ratio < _SAME_WIDTH))


def _ink_of(pixels: Pixels, points: Floats, width: float) -> Pixels:
    """The colour of the line that some points lie on."""
    spots = (_ink_near(pixels, int(x), int(y), int(width / 2) + 1) for x, y in points)
    best = sorted((spot for spot in spots if spot), key=lambda spot: -spot[1])[: len(points) // 2]
    at = points @ (1, 1j)
    colours = [pixels[y, x] for (x, y), _ in best] or sample(pixels, at, at, np.zeros(1))[0]
    return np.asarray(np.median(colours, axis=0), np.uint8)


def _ink_near(pixels: Pixels, x: int, y: int, reach: int) -> tuple[tuple[int, int], float] | None:
    """The pixel within reach that stands out most from the ground round it, and by how much."""
    ground = np.median(pixels[_square(x, y, 5 * reach + 5)].reshape(-1, 3), axis=0)
    rows, columns = _square(x, y, reach)
    contrast = _colour_distance(pixels[rows, columns], ground.astype(np.uint8))
    if contrast.max() < _FAINTEST:
        return None
    row, column = np.unravel_index(contrast.argmax(), contrast.shape)
    return (columns.start + int(column), rows.start + int(row)), float(contrast.max())


def _square(x: int, y: int, reach: int) -> tuple[slice, slice]:
    return np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]


def _colour_distance(pixels: Pixels, colour: Pixels) -> Pixels:
    """The largest difference in red, green or blue."""
    red, green, blue = cv2.split(cv2.absdiff(pixels, np.full_like(pixels, colour)))
    return np.asarray(np.maximum(np.maximum(red, green), blue), np.uint8)


def _as_wide(lines: Lines, depth: masks.Field, width: float) -> Mask:
    points, line = shapely.get_coordinates(lines, return_index=True)
    x, y = points.astype(np.intp).T
    widths = 2 * depth[y, x] - 0.5
    near = (widths > 0.55 * width) & (widths < 1.7 * width + 1)
    return np.asarray(np.bincount(line, near, len(lines)) > np.bincount(line, None, len(lines)) / 2)
