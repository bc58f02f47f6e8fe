"""Which of a drawing's cells are no region: the paper, holes in the board, and lettering."""

from collections.abc import Container

import numpy as np

from mapkit.derive.tracing import masks, patches
from mapkit.derive.tracing.ink import Drawing
from mapkit.derive.tracing.masks import Labels, Mask

_HEAVIER = 1.5
"""How much more ink than its thin borders a board's edge has, if it is drawn heavy."""


def paper(cells: Labels, drawing: Drawing) -> Mask:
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


def holes(cells: Labels, drawing: Drawing, off: Mask, coloured: Container[tuple[int, int]]) -> Mask:
    """Which cells are ringed by the heavy black line of the board's edge, and so lie beyond it.

    `off` is the cells that are known to be off the board.
    """
    touching, found = patches.contacts(cells), np.zeros_like(off)
    pairs, lengths = touching.pairs, touching.lengths
    ink = masks.blurred(drawing.ink.astype(np.float32), max(drawing.width * 0.6, 2))
    weights = touching.totals(ink) / lengths
    black = np.array([(a, b) not in coloured for a, b in pairs.tolist()], bool)
    outer = off[pairs].any(axis=1)
    if not (outer & black).any() or not (~outer & black).any():
        return found
    heavy = np.median(np.repeat(weights, lengths * (outer & black)))
    thin = np.percentile(np.repeat(weights, lengths * (~outer & black)), 25)
    if heavy < _HEAVIER * thin:
        return found
    light = lengths * ~(black & (weights > (heavy + thin) / 2))
    ringed = np.bincount(pairs.ravel(), light.repeat(2), len(off)) < 3 * drawing.width
    # Across the edge, board and not-board take turns: an island in a hole is a region again.
    ringed &= ~off
    on = ~ringed & ~off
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


def lettering(cells: Labels) -> Mask:
    """The pixels of small shapes out on the paper by themselves, such as a title's letters."""
    islands, ranked = masks.pieces(cells > 0), np.sort(masks.sizes(cells)[1:])
    if not ranked.any():
        return cells > 0
    # Ranked by ground covered, so that no number of specks makes the usual cell small.
    usual = ranked[np.searchsorted(np.cumsum(ranked), ranked.sum() / 4)]
    return np.asarray((masks.sizes(islands) < usual / 10)[islands])
