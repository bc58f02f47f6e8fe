"""Regions that lie in one heap, as when every layer of a drawing has been imported."""

import numpy as np
import shapely

from mapkit.model import Map

_DEEPEST = 30
"""Regions on one spot. The borders within a pile take time as the cube of its depth."""
_SPOTS = 200


def find_pile(board: Map) -> list[str]:
    """The regions on the most crowded of some spots, if they are too many to judge in pairs."""
    regions = [r for r in board.regions.values() if not r.over and "overlap" not in r.ignore]
    if len(regions) < _DEEPEST or not board.kind.has_own_shapes:
        return []
    shapes = np.array([region.shape for region in regions], object)
    tried = np.arange(0, len(shapes), max(len(shapes) // _SPOTS, 1))
    spot, under = shapely.STRtree(shapes).query(shapely.point_on_surface(shapes[tried]), "within")
    panels = np.array([region.panel for region in regions], object)
    together = panels[tried[spot]] == panels[under]
    spot, under = spot[together], under[together]
    pile = np.sort(under[spot == np.bincount(spot, minlength=1).argmax()])
    return [regions[index].id for index in pile] if len(pile) >= _DEEPEST else []
