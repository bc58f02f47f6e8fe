"""Where to look for floors, in a scene that may also hold a sky, endless ground and strays.

The scene is judged by its pieces, each being the triangles that shared corners join. So how finely
a surface is cut into triangles makes no difference.
"""

import numpy as np
import shapely

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.floors import label_joined
from mapkit.level3d.reach import Place
from mapkit.level3d.solid import Solid, find_normals
from mapkit.model import Level

# Lengths are in headrooms.
_SMALL_SCENE = 60
"""All of a scene this small is looked at. A piece larger in every direction is sky or mountains."""
_ENDLESS = 300
"""Bare ground that is wider than this both ways is only there to reach the horizon."""
_APART = 15
"""Pieces are gathered into clusters on a grid this coarse."""
_STRAY, _OUT_OF_SIGHT = 5, 1500
"""A cluster is a stray if it is smaller than the first, or further off than the second."""


def find_bounds(corners: Floats, marked: Floats, headroom: float) -> Floats:
    """The box, as (low and high, xyz), of all that is built or marked, and the ground round it."""
    scene = np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])
    if np.ptp(scene, axis=0).max() < _SMALL_SCENE * headroom:
        return scene
    corners, marked = (corners - scene[0]) / headroom, (marked - scene[0]) / headroom
    piece = _label_pieces(corners)
    boxes = np.stack(
        [-_find_most(piece, -corners.min(axis=1)), _find_most(piece, corners.max(axis=1))], axis=1
    )
    backdrop = _find_backdrop(corners, piece, boxes)
    if backdrop.all():
        return scene
    points = marked[(marked >= -1).all(axis=1) & (marked <= boxes.max(axis=(0, 1)) + 1).all(axis=1)]
    built = _drop_strays(boxes[~backdrop], points)
    box = np.array([built[:, 0].min(axis=0), built[:, 1].max(axis=0)])
    size = np.ptp(box, axis=0)
    far = max(size.max(), _SMALL_SCENE / 2)
    kept = box + np.c_[[-1, 1]] * np.r_[np.maximum(size[:2] / 10, 4), far]
    for low, high in boxes[backdrop]:
        # A backdrop lies all round the level. What reaches out on one or two sides is part of it.
        beyond = np.r_[box[0, :2] - low[:2], high[:2] - box[1, :2]]
        if beyond.min() > -far and (beyond > far).sum() < 3:
            kept = np.array([np.minimum(kept[0], low), np.maximum(kept[1], high)])
    parts = np.concatenate([built, boxes[backdrop]])
    kept = kept.clip(parts.min(axis=(0, 1)), parts.max(axis=(0, 1)))
    found = (kept * headroom + scene[0]).clip(*scene)
    return np.asarray(np.where(np.isclose(found, scene, rtol=0, atol=1e-6), scene, found))


def find_floors_beyond(solid: Solid, box: Floats, level: Level) -> list[Place]:
    """Each part's floor outside a box, the largest first. Such floors were never looked at."""
    inside = (solid.corners[..., :2] >= box[0, :2]) & (solid.corners[..., :2] <= box[1, :2])
    if inside.all():
        return []
    upward = np.flatnonzero(~inside.all(axis=(1, 2)) & (solid.normals[:, 2] > 0.7))
    flat = shapely.polygons(solid.corners[upward, :, :2])
    areas = shapely.area(flat) - shapely.area(shapely.clip_by_rect(flat, *box[:, :2].ravel()))
    totals = np.bincount(solid.owner[upward], areas)
    places = []
    for part in np.argsort(-totals, kind="stable")[: (totals > level.headroom**2).sum()][:20]:
        largest = upward[np.argmax(areas * (solid.owner[upward] == part))]
        places.append(Place(solid.corners[largest].mean(axis=0), float(totals[part])))
    return places


def _label_pieces(corners: Floats) -> Ints:
    """Number the groups of triangles that shared corners join."""
    x, y, z = np.rint(corners.reshape(-1, 3) * 1000).astype(np.int64).T
    # A hash of the three: sorting one column is several times faster than sorting rows.
    vertex = np.unique((x * 2_654_435_761 + y) * 2_246_822_519 + z, return_inverse=True)[1]
    a, b, c = vertex.reshape(-1, 3).T
    return label_joined(int(vertex.max()) + 1, np.r_[a, a], np.r_[b, c])[a]


def _find_most(group: Ints, values: Floats) -> Floats:
    """The greatest of each column in each group."""
    most = np.full((values.shape[1], group.max() + 1), -np.inf)
    for own, column in zip(most, values.T, strict=True):
        np.maximum.at(own, group, column)
    return most.T


def _find_backdrop(corners: Floats, piece: Ints, boxes: Floats) -> Mask:
    """The pieces that are sky, mountains, or vast ground with no wall rising from it."""
    sizes = boxes[:, 1] - boxes[:, 0]
    backdrop = (sizes[:, :2].max(axis=1) > _SMALL_SCENE) & (sizes[:, 2] > _SMALL_SCENE)
    for vast in np.flatnonzero(sizes[:, :2].min(axis=1) > _ENDLESS):
        own = corners[piece == vast]
        upward = find_normals(own)[:, 2]
        areas = np.abs(np.linalg.det(own[:, 1:, :2] - own[:, :1, :2])) / 2 * (upward > 0.5)
        if areas.sum() > sizes[vast, :2].prod() / 2:
            ground = np.average(own[..., 2].mean(axis=1), weights=areas)
            backdrop[vast] |= (own[np.abs(upward) < 0.5, :, 2] < ground + 0.5).all()
    return np.asarray(backdrop)


def _drop_strays(boxes: Floats, points: Floats) -> Floats:
    """The boxes, with one for each marked point, but for unmarked clusters that are strays."""
    boxes = np.concatenate([boxes, np.stack([points, points], axis=1)])
    cells = np.floor(boxes[..., :2] / _APART) + np.c_[[0, 1]]
    distinct, which = np.unique(cells.reshape(-1, 4), axis=0, return_inverse=True)
    squares = np.asarray(shapely.box(*distinct.T))
    cluster = label_joined(len(squares), *shapely.STRtree(squares).query(squares))[which.ravel()]
    low, high = -_find_most(cluster, -boxes[:, 0]), _find_most(cluster, boxes[:, 1])
    sizes = (high - low)[:, :2].max(axis=1)
    large = sizes >= min(_STRAY, sizes.max())
    main = np.argmax(np.bincount(cluster) * large)
    kept = large & (np.maximum(low - high[main], low[main] - high).max(axis=1) < _OUT_OF_SIGHT)
    kept[cluster[len(boxes) - len(points) :]] = True
    return np.asarray(boxes[kept[cluster]])
