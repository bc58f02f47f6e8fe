"""A board drawn as outlines, read back with its crossings and elevations."""

import numpy as np
from PIL import Image

from mapkit.derive.tracing import masks, paint, patches
from mapkit.derive.tracing.cells import cells_of
from mapkit.derive.tracing.draft import Draft
from mapkit.derive.tracing.ink import Drawing, drawing_of
from mapkit.derive.tracing.masks import Labels, Mask
from mapkit.derive.tracing.outlines import areas_of
from mapkit.geometry.shapes import XY
from mapkit.model import limits
from mapkit.progress import Progress


def draft_from_lines(picture: Image.Image, extent: XY, progress: Progress) -> Draft:
    """`extent` is the size of the board that the picture is stretched over."""
    drawing = drawing_of(picture)
    if not drawing.ink.any():
        return Draft({})
    progress("Tracing", 1, 4)
    cells = cells_of(drawing)
    progress("Tracing", 2, 4)
    fills = paint.fills_of(drawing, cells)
    outside = _outside(cells, drawing)
    pale = outside & (fills.min(axis=1) > 150)
    paper = fills[(masks.sizes(cells) * pale).argmax()] if pale.any() else np.full(3, 255.0)
    cells[outside[cells]] = 0
    cells[_lettering(cells)] = 0
    count = int(np.count_nonzero(masks.sizes(cells)[1:]))
    limits.within(count, limits.REGIONS, "regions", "for a screenshot, trace --from colours")
    progress("Tracing", 3, 4)
    scale = extent[0] / cells.shape[1], extent[1] / cells.shape[0]
    areas = areas_of(cells, scale, slack=min(max(drawing.width / 3, 1.2), 2))
    elevations = {cell: paint.elevation_of(fills[cell], paper) for cell in areas}
    return Draft(areas, elevations, paint.crossings_of(drawing, cells, fills))


def _outside(cells: Labels, drawing: Drawing) -> Mask:
    """Which cells are the paper round the board.

    A board that bleeds off the picture has cells side by side all round its edge. Paper has most
    of the edge to itself, or lies in corners that the board keeps apart.
    """
    edge = masks.rim(np.where(drawing.ink, 0, cells))
    share = np.bincount(edge, minlength=int(cells.max()) + 1) / len(edge)
    on_edge = share > 0
    pairs = patches.contacts(cells).pairs
    alone = on_edge.copy()
    alone[pairs[on_edge[pairs].all(axis=1)]] = False
    alone[0] = False
    return np.asarray(alone | (share > 0.7))


def _lettering(cells: Labels) -> Mask:
    """Small shapes out on the paper by themselves: a title's letters, or a key's swatches."""
    islands, size = masks.pieces(cells > 0), masks.sizes(cells)[1:]
    if not size.any():
        return cells > 0
    # The cell that the middle pixel lies in, which no number of specks can make small.
    ranked = np.sort(size)
    usual = ranked[np.searchsorted(np.cumsum(ranked), ranked.sum() / 4)]
    return np.asarray((masks.sizes(islands) < usual / 10)[islands])
