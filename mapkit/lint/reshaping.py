"""Fixes that change a region's shape. None of them can lose a region."""

from collections.abc import Callable, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.regions import change_region
from mapkit.geometry.neighbours import Neighbourhood
from mapkit.geometry.shapes import Area, area_of, polygons, repair_shape, snap_to_grid, wider_than
from mapkit.geometry.widths import sliver_width
from mapkit.lint.context import Context
from mapkit.lint.finding import Fix
from mapkit.model import Map

Reshape = Callable[[Map], BaseGeometry]
"""A region's new shape, worked out from the board as it is when the fix is made."""


def reshape_fix(seen: Context, title: str, id_: str, reshape: Reshape, *, sure: bool) -> Fix | None:
    """The fix that gives a region a new shape, unless too little of it would be left.

    It is safe if it is `sure` to be what was meant, and every border survives it.
    """

    def shape_on(board: Map) -> Area | None:
        shape = snap_to_grid(reshape(board))
        return shape if wider_than(shape, sliver_width(board.tolerance)) else None

    def edit(board: Map) -> Map:
        shape = shape_on(board)
        return board if shape is None else change_region(board, id_, shape=shape)

    shape = shape_on(seen.board)
    if shape is None:
        return None
    return Fix(title, edit, safe=sure and _keeps_neighbours(seen, id_, shape))


def shape_of(board: Map, *ids: str) -> BaseGeometry:
    """The ground that some regions cover."""
    return shapely.union_all([repair_shape(board.regions[id_].shape) for id_ in ids])


def without_crumbs(shape: BaseGeometry, width: float) -> Area:
    return area_of(part for part in polygons(shape) if wider_than(part, width))


def strip_between(shape: BaseGeometry, others: BaseGeometry, width: float) -> BaseGeometry:
    """The ground between two shapes, where they are no more than `width` apart."""
    window = shape.envelope.buffer(3 * width, join_style="mitre")
    others = others & window
    both = shape | others
    closed = both.buffer(width / 2, join_style="mitre").buffer(-width / 2, join_style="mitre")
    parts = polygons((closed - both) & shape.buffer(width, join_style="mitre"))
    strip = area_of(p for p in parts if p.dwithin(shape, 0.01) and p.dwithin(others, 0.01))
    if (others.boundary & strip.buffer(0.01)).length >= width:
        return strip
    # Closing fills little or nothing of a wedge, so its two sides are joined straight across.
    near, sides = shape.buffer(width) & others.buffer(width), shape.boundary | others.boundary
    spans = shapely.union_all([(part & sides).convex_hull for part in polygons(near)])
    return area_of(polygons((spans & near) - both))


def grown_to(
    board: Map, id_: str, others: Sequence[str], near: Sequence[str], width: float
) -> Area:
    """A region's shape with the strip up to some others, but for what the `near` regions cover."""
    shape = shape_of(board, id_)
    strip = strip_between(shape, shape_of(board, *others), width) - shape_of(board, *near)
    # The buffers leave hairline cracks between the shape and its strip.
    joined = (shape | strip).buffer(0.02, join_style="mitre").buffer(-0.02, join_style="mitre")
    return repair_shape(joined.simplify(0.01))


def _keeps_neighbours(seen: Context, id_: str, shape: Area) -> bool:
    board = seen.board
    changed = without_crumbs(board.regions[id_].shape ^ shape, 0.05)
    near = {r: board.regions[r].shape for r in (id_, *seen.near(changed, board.tolerance + 1))}
    before, after = (
        {two for two in Neighbourhood(shapes, board.tolerance).lengths if not board.stacked(*two)}
        for shapes in (near, near | {id_: shape})
    )
    return before == after
