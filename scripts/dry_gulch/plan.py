"""The regions: the ground of the level, divided at every ledge, fence and cut."""

import shapely
from shapely import Point, Polygon
from shapely.geometry.base import BaseGeometry

from scripts.dry_gulch import level

SCRAP = 6 * level.PICTURE_SCALE**2
"""Square pixels. A smaller piece, left where two cuts overshoot, joins the region beside it."""


def in_pixels(shape: BaseGeometry) -> BaseGeometry:
    """A shape of the level, on whole pixels of the picture."""
    return shapely.transform(shape, lambda xy: (xy * level.PICTURE_SCALE).round())


def regions() -> dict[str, BaseGeometry]:
    """Each place's outline in picture pixels. Neighbours share their vertices exactly."""
    pieces = _pieces()
    found: dict[str, BaseGeometry] = {}
    for id_, place in level.PLACES.items():
        point = in_pixels(Point(place.point))
        holders = [piece for piece in pieces if piece.contains(point)]
        if not holders:
            raise ValueError(f"{id_} has no ground of its own: a cut falls short of its ledge")
        found[id_] = holders[0]
        pieces.remove(holders[0])
    for scrap in (piece for piece in pieces if piece.area < SCRAP):
        shared = {id_: (scrap & shape).length for id_, shape in found.items()}
        beside = max(shared, key=shared.__getitem__)
        if shared[beside]:
            found[beside] = shapely.union_all([found[beside], scrap])
    return dict(zip(found, shapely.coverage_simplify(list(found.values()), 2), strict=True))


def _pieces() -> list[Polygon]:
    built = shapely.union_all([level.ROCK, level.GARAGE_WALLS, *level.HOUSES])
    # Nobody stands in the crack between a house and the rock.
    closed = built.buffer(0.7, join_style="mitre", mitre_limit=2).buffer(-0.7, join_style="mitre")
    station = level.ROOF | level.GARAGE
    mesas = shapely.union_all(level.MESAS)
    benches = shapely.union_all(level.BENCHES) - mesas - station
    edges = [area.boundary for area in (level.ROOF, level.GARAGE, mesas, benches)]
    cuts = [*level.CUTS, *level.FENCES.values(), level.ROADBLOCK]
    lines = [closed.boundary, *edges, *cuts]
    noded = shapely.union_all([in_pixels(line) for line in lines], grid_size=1)
    barred = in_pixels(closed)
    pieces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
    return [piece for piece in pieces if not barred.contains(piece.point_on_surface())]
