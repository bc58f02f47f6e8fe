"""What a drawing's colours mean: fills are elevations, and lines are crossings."""

import colorsys

import numpy as np
from numpy.typing import NDArray

from mapkit.derive.tracing import patches
from mapkit.derive.tracing.ink import Drawing
from mapkit.derive.tracing.masks import Labels
from mapkit.geometry.shapes import Floats, Ints
from mapkit.model import Crossing


def fills_of(drawing: Drawing, cells: Labels) -> Floats:
    """Each cell's usual colour."""
    y, x = np.nonzero(~drawing.ink[::2, ::2])
    return _medians(drawing.colours[2 * y, 2 * x], cells[2 * y, 2 * x], int(cells.max()) + 1)


def paper_colour(fills: Floats, sizes: Ints) -> Floats:
    """The largest of the paper's cells, unless it is painted. Cream paper is not yellow."""
    plain = (fills.min(axis=1) > 150) & (np.ptp(fills, axis=1) < 70)
    return fills[plain][sizes[plain].argmax()] if plain.any() else np.full(3, 255.0)


def elevation_of(fill: Floats, paper: Floats) -> int:
    """Green is 1 and yellow is 2, if more so than the paper."""
    red, green, blue = (fill * paper.max() / np.maximum(paper, 1)).tolist()
    hue = colorsys.rgb_to_hsv(red, green, blue)[0] * 360
    chroma = max(red, green, blue) - min(red, green, blue)
    if 72 <= hue <= 170 and chroma >= 18:
        return 1
    return 2 if 41 <= hue < 72 and chroma >= 45 else 0


def crossings_of(drawing: Drawing, cells: Labels, fills: Floats) -> dict[tuple[int, int], Crossing]:
    """The pairs of cells with a blue or a red line between them."""
    touching = patches.contacts(cells)
    colours, ink = drawing.colours.reshape(-1, 3), drawing.ink.ravel()
    one, other = colours[touching.first], colours[touching.second]
    darker = np.where((one.sum(axis=1) < other.sum(axis=1))[:, None], one, other)
    drawn = ink[touching.first] | ink[touching.second]
    lines = _medians(darker[drawn], touching.group[drawn], len(touching.pairs))
    found = {}
    for crossing, channel in ((Crossing.CLIMB, 2), (Crossing.BLOCKED, 0)):
        # A thin black line over a blue sea is dark blue, so the fills' own hue does not count.
        sides = fills[touching.pairs]
        borrowed = (_lead(sides, channel) / np.maximum(sides.max(axis=2), 1)).max(axis=1).clip(0)
        lead = _lead(lines, channel) - borrowed * lines.max(axis=1)
        for a, b in touching.pairs[
            lead > np.maximum(0.16 * (255 - lines.min(axis=1)), 10)
        ].tolist():
            found[a, b] = crossing
    return found


def _lead(colours: Floats, channel: int) -> Floats:
    """By how much one channel outshines the others."""
    return np.asarray(colours[..., channel] - np.delete(colours, channel, axis=-1).max(axis=-1))


def _medians(colours: NDArray[np.uint8], groups: Ints | Labels, count: int) -> Floats:
    """Each group's median, channel by channel. White for a group with no member."""
    members = np.bincount(groups, minlength=count)
    middles = (np.cumsum(members) - (members + 1) // 2)[members > 0]
    found = np.full((count, 3), 255.0)
    for channel in range(3):
        ranked = np.sort(groups.astype(np.intp) * 256 + colours[:, channel])
        found[members > 0, channel] = ranked[middles] % 256
    return found
