"""A board drawn as outlines, read back with its crossings and elevations."""

from functools import partial

import numpy as np
import shapely
from PIL import Image

from mapkit.geometry import masks
from mapkit.geometry.shapes import XY
from mapkit.hints import advise
from mapkit.model import limits
from mapkit.progress import Progress
from mapkit.tracing import outside, paint
from mapkit.tracing.cells import cells_of, without_slivers
from mapkit.tracing.draft import Draft
from mapkit.tracing.ink import LineArt, drawing_of
from mapkit.tracing.lettering import without_eyes, without_titles
from mapkit.tracing.outlines import Arcs, areas_of, is_sound
from mapkit.tracing.straighten import without_stubs

_BLACK = 50


def draft_from_lines(picture: Image.Image, extent: XY, progress: Progress) -> Draft:
    """`extent` is the size of the board that the picture is stretched over."""
    drawing = drawing_of(picture)
    if not drawing.ink.any():
        return Draft({})
    progress("Tracing", 1, 4)
    cells = cells_of(drawing)
    progress("Tracing", 2, 4)
    fills = paint.fills_of(drawing, cells)
    paper = outside.paper(cells, drawing)
    blank = paint.paper_colour(fills[paper], masks.sizes(cells)[paper])
    off = paper | (fills.max(axis=1) < _BLACK)
    off |= outside.holes(cells, drawing, off, paint.crossings_of(drawing, cells, fills))
    cells = without_eyes(without_slivers(cells, drawing, but=off), drawing, fills)
    cells[off[cells]] = 0
    cells = without_titles(cells)
    count = int(np.count_nonzero(masks.sizes(cells)[1:]))
    limits.within(
        count,
        limits.REGIONS,
        "regions",
        "for a screenshot, " + advise("trace-from", source="colours"),
    )
    progress("Tracing", 3, 4)
    scale = extent[0] / cells.shape[1], extent[1] / cells.shape[0]
    areas = areas_of(cells, scale, slack=1.2, redraw=partial(_simplify_arcs, drawing=drawing))
    elevations = {cell: paint.elevation_of(fills[cell], blank) for cell in areas}
    return Draft(areas, elevations, paint.crossings_of(drawing, cells, fills))


def _simplify_arcs(arcs: Arcs, drawing: LineArt) -> Arcs:
    """Simplify each arc as far as its own stroke hides, which irons out ticks and a shaky brush."""
    depth, last = masks.depth(drawing.ink), np.array(drawing.ink.shape[::-1]) - 1
    tree, calmed = shapely.STRtree(arcs), arcs.copy()
    for index, arc in enumerate(arcs):
        x, y = np.minimum(shapely.get_coordinates(arc).astype(np.intp), last).T
        reach = float(np.percentile(depth[y, x], 80))
        near = tree.query(arc, "dwithin", 2 * reach + 1)
        if reach > 1.5 and is_sound(line := arc.simplify(reach), calmed[near[near != index]]):
            calmed[index] = line
    # Where two lines cross, their four regions meet at a point, however thick the pen.
    return without_stubs(calmed, np.ones(len(arcs), bool), max(drawing.width, 7))
