"""What a drawing's colours mean: fills are elevations, and lines are crossings."""

import colorsys

import numpy as np
from numpy.typing import NDArray

from mapkit.geometry import patches
from mapkit.geometry.masks import Labels
from mapkit.geometry.shapes import Floats, Ints
from mapkit.model import Crossing
from mapkit.tracing.ink import LineArt

_LUMA = np.array([0.299, 0.587, 0.114])


def fills_of(drawing: LineArt, cells: Labels) -> Floats:
    """Each cell's usual colour."""
    y, x = np.nonzero(~drawing.ink[::2, ::2])
    return _medians(drawing.colours[2 * y, 2 * x], cells[2 * y, 2 * x], int(cells.max()) + 1)


def paper_colour(fills: Floats, sizes: Ints) -> Floats:
    """The largest of the paper's cells, unless it is painted. Cream paper is not yellow."""
    plain = (fills.min(axis=1) > 150) & (np.ptp(fills, axis=1) < 70)
    return fills[plain][sizes[plain].argmax()] if plain.any() else np.full(3, 255.0)


def elevation_of(fill: Floats, paper: Floats) -> int:
    """Green is 1 and yellow is 2, if more so than the paper."""
    tint = fill * paper.max() / np.maximum(paper, 1)
    hue, chroma = _hue(tint), np.ptp(tint)
    if 72 <= hue <= 170 and chroma >= 18:
        return 1
    return 2 if 41 <= hue < 72 and chroma >= 45 else 0


def crossings_of(drawing: LineArt, cells: Labels, fills: Floats) -> dict[tuple[int, int], Crossing]:
    """The pairs of cells with a blue or a red line between them."""
    touching = patches.contacts(cells)
    colours, ink = drawing.colours.reshape(-1, 3), drawing.ink.ravel()
    one, other = colours[touching.first], colours[touching.second]
    darker = np.where((one @ _LUMA < other @ _LUMA)[:, None], one, other)
    drawn = ink[touching.first] | ink[touching.second]
    lines = _medians(darker[drawn], touching.group[drawn], len(touching.pairs))
    pens = _measure_own_colour(lines, fills[touching.pairs])
    coloured = np.ptp(pens, axis=1) > np.maximum(0.16 * (255 - lines.min(axis=1)), 10)
    found = {}
    for (a, b), pen in zip(touching.pairs[coloured].tolist(), pens[coloured], strict=True):
        if 165 <= _hue(pen) <= 270:
            found[a, b] = Crossing.CLIMB
        elif not 20 < _hue(pen) < 315:
            found[a, b] = Crossing.BLOCKED
    return found


def _measure_own_colour(lines: Floats, sides: Floats) -> Floats:
    """How far each line is from grey, less what the fills on its two sides may have lent it.

    Anti-aliasing and JPEG make a thin black line over a blue sea dark blue.
    """
    lines = (lines - lines.mean(axis=1, keepdims=True))[:, None]
    tints = np.concatenate([sides, sides.mean(axis=1, keepdims=True)], axis=1)
    tints -= tints.mean(axis=2, keepdims=True)
    lent = ((lines * tints).sum(axis=2) / ((tints**2).sum(axis=2) + 1)).clip(0, 1)
    own = lines - lent[..., None] * tints
    return np.asarray(own[np.arange(len(own)), np.ptp(own, axis=2).argmin(axis=1)])


def _hue(colour: Floats) -> float:
    """In degrees."""
    return colorsys.rgb_to_hsv(*(colour - colour.min()).tolist())[0] * 360


def _medians(colours: NDArray[np.uint8], groups: Ints | Labels, count: int) -> Floats:
    """Each group's median, channel by channel. White for a group with no member."""
    members = np.bincount(groups, minlength=count)
    middles = (np.cumsum(members) - (members + 1) // 2)[members > 0]
    found = np.full((count, 3), 255.0)
    for channel in range(3):
        ranked = np.sort(groups.astype(np.intp) * 256 + colours[:, channel])
        found[members > 0, channel] = ranked[middles] % 256
    return found
