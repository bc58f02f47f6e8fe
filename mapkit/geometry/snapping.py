"""Moving the borders of a set of areas onto lines that they all but follow.

Borders and lines are laid over each other, and the faces that they make change hands. No vertex
is moved, so no gap or overlap can open.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.lines import Lines, ends_of, faces_of, free_ends, merge_lines
from mapkit.geometry.shapes import GRID, Area, Ints, area_of, polygons

_Key = TypeVar("_Key")
_NOBODY, _ORPHAN = -1, -2
_STRAIGHT = 0.15
"""Pixels. A corner that bends a border by less is only where something once crossed it."""


def snap_to_lines(
    areas: Mapping[_Key, Area], lines: Sequence[BaseGeometry], reach: float, *, whole: bool
) -> dict[_Key, Area]:
    """Each sliver between a border and a line goes to the area on its own side of the line.

    With `whole`, the areas have no neighbours but each other, so they can lose more corners.
    """
    grid, slack = (0.1, min(reach / 12, 1.5)) if whole else (GRID, _STRAIGHT)
    shapes = np.array(list(areas.values()), object)
    every = np.array(lines, object)
    if not len(shapes) or not len(every):
        return dict(areas)
    borders = merge_lines(shapely.get_parts(shapely.union_all(shapely.boundary(shapes))))
    near = shapely.get_parts(
        every[shapely.dwithin(shapely.multilinestrings(borders), every, reach)]
    )
    if not len(near):
        return dict(areas)
    frame = (
        shapely.box(*shapely.total_bounds([*borders, *near])).buffer(3 * reach).envelope.boundary
    )
    faces = faces_of([*borders, *near, *_rungs(borders, near, reach), frame], grid)
    owners = _owners(faces, shapes)
    on_lines = shapely.buffer(near, 1.5 * grid, quad_segs=1)
    band = shapely.union_all(shapely.buffer(near, reach, quad_segs=2))
    shapely.prepare(band)
    slivers, sizes = np.flatnonzero(shapely.covers(band, faces)), shapely.area(faces)
    face, other, length = _sides(faces, on_lines)
    for sliver in slivers[np.argsort(-sizes[slivers], kind="stable")]:
        mine = (face == sliver) & (sizes[other] > sizes[sliver])
        shared = np.bincount(other[mine], length[mine], 1)
        if shared.max() > faces[sliver].length / 4:
            owners[sliver] = owners[shared.argmax()]
    return _gather(
        faces, owners, list(areas), shapely.get_num_geometries(shapes).astype(np.intp), slack
    )


def paint_over(
    areas: Mapping[_Key, Area], patches: Mapping[_Key, Area], wiped: _Key, scrap: float
) -> dict[_Key, Area]:
    """Give each patch to its key, and take all else from `wiped`.

    What is cut off from its area, and scraps of `wiped` up to `scrap` in radius, join a neighbour.
    So do tails a third as wide, where they touch a patch.
    """
    keys = list(dict.fromkeys([*areas, *patches]))
    old, new = (np.array([some.get(key) for key in keys], object) for some in (areas, patches))
    faces = faces_of(shapely.boundary([*areas.values(), *patches.values()]))
    before, after = _owners(faces, old), _owners(faces, new)
    if wiped in areas:
        freed = before == keys.index(wiped)
        is_scrap = shapely.is_empty(shapely.buffer(faces[freed], -scrap))
        before[freed] = np.where(is_scrap, _ORPHAN, _NOBODY)
    pieces = np.maximum(shapely.get_num_geometries(old), 1)
    painted = _gather(faces, np.where(after >= 0, after, before), keys, pieces, _STRAIGHT)
    return _trim_tails(painted, shapely.union_all([*patches.values()]), scrap / 3)


def _trim_tails(areas: dict[_Key, Area], near: BaseGeometry, width: float) -> dict[_Key, Area]:
    """A tail too thin to see would part two areas that look like neighbours."""
    tails, cuts = [], []
    for area in areas.values():
        if area.dwithin(near, width):
            body = area.buffer(-width / 2).buffer(width / 2 + 0.5, join_style="mitre")
            for part in polygons(area - body):
                root = body.boundary & part.buffer(0.4)
                is_tail = shapely.get_num_geometries(shapely.line_merge(root)) == 1  # Not a neck.
                if is_tail and part.length > 4 * width and part.dwithin(near, width):
                    tails.append(part)
                    cuts.append(root)
    if not tails:
        return areas
    shapes = np.array(list(areas.values()), object)
    faces = faces_of([*shapely.boundary(shapes), *cuts])
    owners = _owners(faces, shapes)
    in_tail = shapely.dwithin(shapely.point_on_surface(faces), shapely.union_all(tails), GRID)
    owners[in_tail & (owners >= 0)] = _ORPHAN
    pieces = shapely.get_num_geometries(shapes).astype(np.intp)
    return _gather(faces, owners, list(areas), pieces, _STRAIGHT)


def _rungs(borders: Lines, lines: Lines, reach: float) -> Lines:
    """Short lines that end a sliver where three areas meet, and where a line stops."""
    junctions = shapely.points(np.unique(ends_of(borders).reshape(-1, 2), axis=0))
    tips = shapely.points(ends_of(lines)[free_ends(lines)])
    rungs = np.r_[
        shapely.shortest_line(junctions, shapely.multilinestrings(lines)),
        shapely.shortest_line(tips, shapely.multilinestrings(borders)),
    ]
    ends = ends_of(rungs[(shapely.length(rungs) > GRID) & (shapely.length(rungs) < reach)])
    way = ends[:, 1] - ends[:, 0]
    ends[:, 1] += way / np.hypot(*way.T)[:, None] * 0.2  # Or rounding might leave it short.
    return np.asarray(shapely.linestrings(ends)) if len(ends) else rungs[:0]


def _owners(faces: Lines, shapes: Lines) -> Ints:
    owners = np.full(len(faces), _NOBODY)
    face, shape = shapely.STRtree(shapes).query(shapely.point_on_surface(faces), "intersects")
    owners[face] = shape
    return owners


def _sides(faces: Lines, but: Lines | None = None) -> tuple[Ints, Ints, np.ndarray]:
    """Each segment that two faces share and that is not in `but`: both ways round, its length."""
    rings, face = shapely.get_rings(faces, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    runs_on = np.flatnonzero(np.diff(ring) == 0)
    ends = np.sort(np.c_[points[runs_on] @ (1, 1j), points[runs_on + 1] @ (1, 1j)], axis=1)
    order = np.lexsort((ends[:, 1], ends[:, 0]))
    ends, owner = ends[order], face[ring[runs_on]][order]
    twin = np.flatnonzero((ends[1:] == ends[:-1]).all(axis=1))
    if but is not None:
        middle = ends[twin].mean(axis=1)
        spots = shapely.STRtree(shapely.points(middle.real, middle.imag))
        twin = np.delete(twin, spots.query(but, "intersects")[1])
    length = np.abs(ends[twin, 0] - ends[twin, 1])
    one, other = owner[twin], owner[twin + 1]
    return np.r_[one, other], np.r_[other, one], np.r_[length, length]


def _gather(
    faces: Lines, owners: Ints, keys: list[_Key], pieces: Ints, slack: float
) -> dict[_Key, Area]:
    """Each key's faces as one area of at most so many pieces, without needless corners."""
    for index in range(len(keys)):
        mine = np.flatnonzero(owners == index)
        parts = sorted(polygons(shapely.coverage_union_all(faces[mine])), key=lambda p: -p.area)
        for stray in parts[pieces[index] :]:
            owners[mine[shapely.intersects(stray, shapely.point_on_surface(faces[mine]))]] = _ORPHAN
    face, other, length = _sides(faces)
    while (open_ := (owners[face] == _ORPHAN) & (owners[other] >= 0)).any():
        for orphan in np.unique(face[open_]):
            its = open_ & (face == orphan)
            owners[orphan] = np.bincount(owners[other[its]], length[its]).argmax()
    rough = np.array([shapely.union_all(faces[owners == i]) for i in range(len(keys))], object)
    held = rough[~shapely.is_empty(rough)]
    if not len(held):
        return {}
    arcs = merge_lines(shapely.get_parts(shapely.union_all(shapely.boundary(held))))
    faces = faces_of(shapely.get_parts(shapely.simplify(shapely.multilinestrings(arcs), slack)))
    owners = _owners(faces, rough)
    found = {
        k: area_of(polygons(shapely.union_all(faces[owners == i]))) for i, k in enumerate(keys)
    }
    return {key: area for key, area in found.items() if not area.is_empty}
