"""What each panel is called in print, and where that stands."""

import numpy as np
import shapely
from shapely import Polygon

from mapkit.errors import counted
from mapkit.geometry.shapes import XY
from mapkit.model import Map
from mapkit.model.panels import has_storeys, panel_title
from mapkit.render import fonts
from mapkit.render.blocks import Block, capitals, column, words
from mapkit.render.palette import ACCENT
from mapkit.render.scene import Box

_SIZE = 9.0
_WIDEST = 120.0
_CLEARANCE = 2.0


def title_block(board: Map, id_: str | None) -> Block:
    """Its name and, on a board with storeys, which it is."""
    storey, told = board.storey(id_), ""
    if storey:
        side = "above" if storey > 0 else "below"
        told = f"storey {storey:+} · {counted(abs(storey), 'floor')} {side}".replace("-", "−")
    elif has_storeys(board):
        told = "a separate view" if storey is None else "storey 0"
    name = fonts.shorten_text(panel_title(board, id_), _WIDEST, _SIZE, "title")
    return column([words(name, _SIZE, "title"), capitals(told, 3.4, ACCENT)], 0.6)


def find_title_places(size: XY, crop: Polygon) -> list[Box]:
    """On the panel's outline, the best first: where that is level, high up and to the left."""
    (width, height), (left, top, right, bottom) = size, crop.bounds
    starts = np.linspace(left, max(right - width, left), 24)
    ends = starts[:, None] + np.linspace(0, width, 7)
    west, north, east, south = np.broadcast_arrays(ends[:, :-1], top, ends[:, 1:], bottom)
    strips = shapely.intersection(crop, shapely.box(west, north, east, south))
    skyline = np.nan_to_num(shapely.bounds(strips)[..., 1], nan=bottom)
    rest = skyline.min(axis=1)
    cost = (skyline.mean(axis=1) - rest) + 0.15 * (rest - top) + 0.03 * (starts - left)
    corners = np.c_[starts, rest - _CLEARANCE][cost.argsort(kind="stable")]
    return [(x, y - height, x + width, y) for x, y in corners.tolist()]
