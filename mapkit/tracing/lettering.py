"""The cells that only a drawing's lettering encloses."""

import numpy as np

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Labels
from mapkit.geometry.shapes import Floats
from mapkit.tracing.ink import LineArt

_EYE = 5
"""The radius of the eye of an O, at most, in widths of its own stroke."""
_SAME_FILL = 25


def without_eyes(cells: Labels, drawing: LineArt, fills: Floats) -> Labels:
    """Give the eyes of letters to the cell that they are written on.

    An eye is small beside the usual cell and beside its own stroke, and has the fill of the one
    cell round it. An islet that is filled, or outlined with a fine pen, is a region.
    """
    touching, size = patches.contacts(cells), masks.sizes(cells)
    fills = fills[: len(size)]
    ends, inked = touching.pairs.ravel(), touching.totals(masks.depth(drawing.ink))
    rims = np.bincount(ends, touching.lengths.repeat(2), len(size))
    strokes = 2 * np.bincount(ends, inked.repeat(2), len(size)) / np.maximum(rims, 1)
    small = (size < _usual(cells) / 5) & (patches.radii(cells) < _EYE * strokes)
    heirs = np.arange(len(size), dtype=np.int32)
    # The two eyes of a B go together.
    letters = np.zeros_like(heirs)
    letters[cells] = masks.pieces(small[cells])
    for letter in np.unique(letters[small & (size > 0)]):
        eyes = letters == letter
        around = np.unique(touching.pairs[eyes[touching.pairs[:, ::-1]] & ~eyes[touching.pairs]])
        if len(around) == 1 and np.abs(fills[eyes] - fills[around]).max() < _SAME_FILL:
            heirs[eyes] = around[0]
    return heirs[cells]


def without_titles(cells: Labels) -> Labels:
    """Clear the small shapes that are out on the paper by themselves, such as a logo."""
    islands = masks.pieces(cells > 0)
    return np.where((masks.sizes(islands) < _usual(cells) / 10)[islands], 0, cells)


def _usual(cells: Labels) -> int:
    """The usual cell's size. Cells count by the ground they cover, so specks do not lower it."""
    ranked = np.sort(np.r_[0, masks.sizes(cells)[1:]])
    return int(ranked[np.searchsorted(np.cumsum(ranked), ranked.sum() / 4)])
