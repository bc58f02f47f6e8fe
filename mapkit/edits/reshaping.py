"""Giving regions new shapes, so that their neighbours and all that names them keep up."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.regions import put_regions, redirect
from mapkit.edits.stages import route_through_pieces
from mapkit.geometry.neighbours import neighbourhood
from mapkit.geometry.shapes import Area, repair_shape, wider_than
from mapkit.geometry.vertices import HAIR, with_vertices
from mapkit.model import Link, Map, Pair, Region, id_from, pair


def regions_near(board: Map, shape: BaseGeometry) -> dict[str, Area]:
    """The regions within the tolerance of a shape, each as a valid area."""
    board.kind.require("reshape")
    shapes = np.array([region.shape for region in board.regions.values()], dtype=object)
    near = shapely.dwithin(shapes, shape, max(board.tolerance, HAIR))
    return {
        r.id: repair_shape(r.shape) for r, n in zip(board.regions.values(), near, strict=True) if n
    }


def unused_id(stem: str, taken: Iterable[str]) -> str:
    """The first of `stem_1`, `stem_2` … that is free."""
    used = set(taken)
    return next(id_ for n in range(1, len(used) + 2) if (id_ := f"{stem}_{n}") not in used)


def divide(board: Map, pieces: Mapping[str, Sequence[Area]]) -> Map:
    """Put each region's pieces in its place. The first keeps its id; all keep what it was."""
    taken, regions, heirs = set(board.regions), {}, {}
    for region in board.regions.values():
        family = _family(region, pieces[region.id], taken) if region.id in pieces else [region]
        regions.update({member.id: member for member in family})
        if len(family) > 1:
            heirs[region.id] = [member.id for member in family]
    links = tuple(_shortest(link, heirs, regions) for link in board.links)
    board = replace(redirect(replace(board, regions=regions), heirs), links=links)
    return route_through_pieces(board, heirs)


def settle(before: Map, after: Map) -> Map:
    """Finish an edit of shapes: neighbours share its new vertices, and lost borders are dropped."""
    changed = [r for r in after.regions.values() if r.shape is not _shape_in(before, r.id)]
    if not changed:
        return after
    shapes = [region.shape for region in changed]
    near = regions_near(after, shapely.GeometryCollection(shapes))
    old = [before.regions[id_].shape for id_ in near if id_ in before.regions]
    known = set(map(tuple, shapely.get_coordinates(old).tolist()))
    new = np.array(sorted(set(map(tuple, shapely.get_coordinates(shapes).tolist())) - known))
    if len(new):
        sound = (r for id_ in near if (r := after.regions[id_]).shape.is_valid)
        after = put_regions(after, [replace(r, shape=with_vertices(r.shape, new)) for r in sound])
    return _drop_stale_entries(before, after, {region.id for region in changed}, list(near))


def _shape_in(board: Map, id_: str) -> Area | None:
    return board.regions[id_].shape if id_ in board.regions else None


def _family(region: Region, shapes: Sequence[Area], taken: set[str]) -> list[Region]:
    family: list[Region] = []
    for shape in shapes:
        holds_label = region.label and shapely.intersects_xy(shape, *region.label)
        place = region.place if region.place and shape.intersects(region.place) else None
        member = replace(
            region, shape=shape, label=region.label if holds_label else None, place=place
        )
        if family:
            stem = re.sub(r"_\d+$", "", region.id)
            id_ = unused_id(stem, taken) if stem != region.id else id_from(stem, taken)
            number = id_.rpartition("_")[2]
            name = region.name and f"{re.sub(r' [0-9]+$', '', region.name)} {number}"
            member = replace(member, id=id_, name=name, inset=None)
            taken.add(id_)
        family.append(member)
    return family


def _shortest(link: Link, heirs: Mapping[str, list[str]], regions: Mapping[str, Region]) -> Link:
    """A tunnel has one mouth, so it stays with the piece on its line, or nearest its other end."""
    if not heirs.keys() & link.between:
        return link
    one, other = (heirs.get(end, [end]) for end in link.between)
    twos = [pair(a, b) for a in one for b in other if a in regions and b in regions]

    def length(two: Pair) -> tuple[float, float]:
        a, b = (regions[id_].shape for id_ in two)
        return link.under.distance(a) + link.under.distance(b) if link.under else 0, a.distance(b)

    return replace(link, between=min(twos, key=length, default=link.between))


def _drop_stale_entries(before: Map, board: Map, changed: set[str], near: list[str]) -> Map:
    """Drop the borders and the `over`s of changed regions that are no longer there."""

    def in_doubt(a: str, b: str) -> bool:
        return (a in changed or b in changed) and a in board.regions and b in board.regions

    def covers(version: Map, a: str, b: str) -> bool:
        both = repair_shape(version.regions[a].shape) & repair_shape(version.regions[b].shape)
        return wider_than(both, board.tolerance)

    def stays_over(a: str, b: str) -> bool:
        """Two floors that a cut leaves side by side are still two floors, and no neighbours."""
        if not in_doubt(a, b) or covers(board, a, b):
            return True
        slid_off = before.regions.keys() == board.regions.keys() and covers(before, a, b)
        shapes = {id_: board.regions[id_].shape for id_ in (a, b)}
        return not slid_off and bool(neighbourhood(shapes, board.tolerance).lengths)

    stacked = (region for region in board.regions.values() if region.over)
    board = put_regions(
        board,
        [replace(r, over=tuple(o for o in r.over if stays_over(r.id, o))) for r in stacked],
    )
    if not any(in_doubt(*border.between) for border in board.borders):
        return board
    real = neighbourhood({id_: board.regions[id_].shape for id_ in near}, board.tolerance).lengths
    borders = (
        border
        for border in board.borders
        if not in_doubt(*border.between)
        or (pair(*border.between) in real and not board.stacked(*border.between))
    )
    return replace(board, borders=tuple(borders))
