"""Which of a drawing's cells are no region: the paper, and holes in the board."""

from collections.abc import Container

import numpy as np

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Labels, Mask
from mapkit.geometry.shapes import Floats
from mapkit.tracing.ink import LineArt

_HEAVIER = 1.5
"""How much more ink than its thin borders a board's edge has, if it is drawn heavy."""


def paper(cells: Labels, drawing: LineArt) -> Mask:
    """Which cells are the paper round the board.

    A board that bleeds off the picture has cells side by side all round its edge. Paper has most
    of the edge to itself, or lies in corners that the board keeps apart.
    """
    edge = masks.rim(np.where(drawing.ink, 0, cells))
    share = np.bincount(edge, minlength=int(cells.max()) + 1) / len(edge)
    share[0] = 0
    alone = share > 0
    pairs = patches.contacts(cells).pairs
    alone[pairs[alone[pairs].all(axis=1)]] = False
    return np.asarray(alone | (share > 0.7))


def holes(cells: Labels, drawing: LineArt, off: Mask, coloured: Container[tuple[int, int]]) -> Mask:
    """Which cells are ringed by the heavy black line of the board's edge, and so lie beyond it.

    `off` is the cells that are known to be off the board.
    """
    touching, found = patches.contacts(cells), np.zeros_like(off)
    pairs, lengths = touching.pairs, touching.lengths
    ink = masks.blur_field(drawing.ink.astype(np.float32), max(drawing.width * 0.6, 2))
    weights = touching.totals(ink) / lengths
    black = np.array([(a, b) not in coloured for a, b in pairs.tolist()], bool)
    outer = off[pairs[:, 0]] | off[pairs[:, 1]]
    if not (outer & black).any() or not (~outer & black).any():
        return found
    heavy = np.median(np.repeat(weights, lengths * (outer & black)))
    thin = np.percentile(np.repeat(weights, lengths * (~outer & black)), 25)
    if heavy < _HEAVIER * thin:
        return found
    light = ~(black & (weights > (heavy + thin) / 2))

    def length(chosen: Mask) -> Floats:
        return np.asarray(np.bincount(pairs.ravel(), (lengths * chosen).repeat(2), len(off)))

    # A bay of the paper that a thin line or a shadow shuts is still paper.
    ringed = (length(light & ~outer) < 3 * drawing.width) & ~off
    found = ringed & (length(~outer) > 0) & (length(light & outer & black) > length(outer) / 2)
    ringed &= ~found & (length(light) < 3 * drawing.width)
    # Across the edge, board and not-board take turns: an island in a hole is a region again.
    on = ~ringed & ~off & ~found
    while ringed.any():
        on |= ringed & _beside(pairs, off | found)
        fresh = ringed & ~on & _beside(pairs, on)
        if not fresh.any():
            break
        found |= fresh
        ringed &= ~on & ~fresh
    return found


def _beside(pairs: np.ndarray, chosen: Mask) -> Mask:
    found = np.zeros_like(chosen)
    found[pairs[chosen[pairs[:, ::-1]]]] = True
    return found
