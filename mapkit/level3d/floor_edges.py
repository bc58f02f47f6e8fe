"""Walls for a level that has none, such as a navigation mesh: the floor's edge is the wall."""

import numpy as np

from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.survey import Survey

_EYES = 400
_NEXT_TO_NONE = 0.005
"""The share of level rays that may meet something upright, in a level with no walls."""


def has_walls(survey: Survey) -> bool:
    """Whether anything upright can be seen from the floor. The sides of a slab cannot."""
    solid, kept = survey.solid, np.flatnonzero(survey.reach.kept)
    eyes = survey.floors.places_of(kept[:: 1 + len(kept) // _EYES])
    eyes[:, 2] += survey.level.step
    hits = solid.picture_rays.look_around(eyes)
    return bool(((hits >= 0) & (np.abs(solid.normals[hits, 2]) < 0.3)).mean() > _NEXT_TO_NONE)


def build_edge_walls(survey: Survey, pits: Ints) -> Floats:
    """Triangles round the solid that is taken to lie under the lowest floors and beside them all.

    The columns of the grid in `pits` are open.
    """
    spans, level = survey.floors.spans, survey.level
    grid, lowest = spans.grid, np.flatnonzero(np.diff(spans.column, prepend=-1))
    tops = survey.floors.places_of(lowest)[:, 2]
    sky = grid.corner[2] + spans.top.max() * grid.rung + 10 * level.headroom
    ground = np.full((grid.depth, grid.width), sky, np.float32)
    ground.ravel()[pits] = tops.min()
    ground.ravel()[spans.column[lowest]] = tops
    triangles = []
    for right, down in ((1, 0), (0, 1)):
        row, across = np.nonzero(np.abs(np.diff(ground, axis=right)) > level.step)
        end = grid.corner[:2] + (np.c_[across, row] + 1) * grid.cell
        start = end - np.multiply((down, right), grid.cell)
        heights = ground[row, across], ground[row + down, across + right]
        a, b, c, d = (np.c_[xy, z] for z in heights for xy in (start, end))
        triangles += [np.stack([a, b, c], axis=1), np.stack([b, d, c], axis=1)]
    return np.concatenate(triangles)
