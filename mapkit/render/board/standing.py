"""Where pieces stand in each region, on a screen."""

import numpy as np
import shapely

from mapkit.geometry.shapes import XY, Area
from mapkit.render.board.arranging import best_spot
from mapkit.render.board.board_scene import BoardScene


def shown_area(drawing: BoardScene, id_: str) -> Area:
    """Where a region's pieces go: its inset, else what shows of it, else its true shape."""
    plan = drawing.plan
    return plan.insets.get(id_) or plan.seen[id_] or plan.shapes[id_]


def standing_places(drawing: BoardScene, id_: str, gap: float, most: int) -> list[XY]:
    """Its standing spot, and then the nearest places `gap` apart. Those on no label come first."""
    area = shown_area(drawing, id_)
    if area.is_empty:
        return []
    spot = drawing.labelling.spots.get(id_) or best_spot(area)
    across, down = (axis.ravel() for axis in np.mgrid[-4:5, -4:5])
    steps = np.c_[across + down % 2 / 2, down * 0.866] * gap
    points = shapely.points(steps + spot)
    away = np.hypot(*steps.T)
    labels = shapely.MultiPolygon(
        [shapely.box(*label.box) for label in drawing.labelling.labels if label.region == id_]
    )
    cost = away + 2 * gap * shapely.dwithin(labels, points, gap * 0.4) * (away > 0)
    fits = shapely.contains(area.buffer(-gap * 0.3), points) | (away == 0)
    best = [index for index in np.argsort(cost, kind="stable") if fits[index]][:most]
    return [(points[index].x, points[index].y) for index in best]
