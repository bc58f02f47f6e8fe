"""Faces of any number of corners, as triangles."""

import numpy as np
import shapely

from mapkit.geometry.shapes import Floats, Ints


def triangulate_faces(points: Floats, sizes: Ints) -> tuple[Ints, Ints]:
    """Each triangle's three rows of `points`, and its face. Faces take `sizes` rows in turn.

    A fan from one corner would floor over the notch of an L-shaped room, so only convex faces
    are cut that way.
    """
    firsts = np.cumsum(sizes) - sizes
    triangles, owners = [np.empty((0, 3), np.intp)], [np.empty(0, np.intp)]
    for size in np.unique(sizes[sizes >= 3]).tolist():
        faces = np.flatnonzero(sizes == size)
        rows = firsts[faces, None] + np.arange(size)
        fan = np.c_[np.zeros(size - 2, np.intp), np.arange(1, size - 1), np.arange(2, size)]
        plain = np.ones(len(faces), bool)
        if size > 3:
            a, b, c = np.moveaxis(points[rows[:, fan]], 2, 0)
            blades = np.cross(b - a, c - a)
            normals = blades.sum(axis=1)
            for bent in np.flatnonzero((np.einsum("ftx,fx->ft", blades, normals) < 0).any(axis=1)):
                if (cut := _cut_concave(points[rows[bent]], normals[bent])) is not None:
                    plain[bent] = False
                    triangles.append(rows[bent][cut])
                    owners.append(np.full(len(cut), faces[bent]))
        triangles.append(rows[plain][:, fan].reshape(-1, 3))
        owners.append(np.repeat(faces[plain], size - 2))
    return np.concatenate(triangles), np.concatenate(owners)


def _cut_concave(ring: Floats, normal: Floats) -> Ints | None:
    flat = np.delete(ring, np.abs(normal).argmax(), axis=1)
    outline = shapely.make_valid(shapely.Polygon(flat), method="structure", keep_collapsed=False)
    try:
        pieces = shapely.constrained_delaunay_triangles(outline)
    except shapely.errors.GEOSException:
        return None
    corners = shapely.get_coordinates(pieces).reshape(-1, 4, 2)[:, :3]
    nearest = shapely.STRtree(np.asarray(shapely.points(flat))).nearest(
        shapely.points(corners.reshape(-1, 2))
    )
    cut = np.asarray(nearest, np.intp).reshape(-1, 3)
    a, b, c = np.moveaxis(ring[cut], 1, 0)
    return np.where((np.cross(b - a, c - a) @ normal < 0)[:, None], cut[:, ::-1], cut)
