"""Taking off a board what a crop has left outside its picture."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.regions import delete_regions
from mapkit.edits.reshaping import settle
from mapkit.errors import counted, listed
from mapkit.geometry.shapes import XY, area_of, polygons, repair_shape, snap_to_grid, wider_than
from mapkit.model import Map, Pit, Region, Wall

_Part = TypeVar("_Part", Region, Wall, Pit)


def trim_to_picture(board: Map, size: XY) -> Map:
    """Cut regions, walls and pits off at the picture's edge. One with nothing left goes."""
    if not board.kind.has_own_shapes:
        return board
    frame = shapely.box(0, 0, *size)
    regions = {
        id_: region if region is board.regions[id_] else _without_strays(region)
        for id_, region in _trim(board.regions, frame, board.tolerance).items()
    }
    trimmed = replace(
        delete_regions(board, board.regions.keys() - regions.keys()),
        walls=_trim(board.walls, frame, 0),
        pits=_trim(board.pits, frame, 0),
    )
    kept = {id_: replace(regions[id_], over=r.over) for id_, r in trimmed.regions.items()}
    return settle(board, replace(trimmed, regions=kept))


def describe_trimming(before: Map, after: Map) -> Iterator[str]:
    if gone := [f'"{r.title}"' for id_, r in before.regions.items() if id_ not in after.regions]:
        yield f"removed {listed(gone)}, which fell outside the picture"
    cut = [
        f'"{region.title}"'
        for id_, region in after.regions.items()
        if region.shape.area < before.regions[id_].shape.area * 0.999
    ]
    if cut:
        yield f"cut {listed(cut)} off at its edge"
    fewer = {
        "wall": len(before.walls) - len(after.walls),
        "pit": len(before.pits) - len(after.pits),
    }
    if others := [counted(count, noun) for noun, count in fewer.items() if count]:
        yield f"removed {listed(others)} outside it"


def _trim(parts: Mapping[str, _Part], frame: BaseGeometry, least: float) -> dict[str, _Part]:
    """`least` is the width of a remnant that is not worth keeping."""
    kept = {}
    for id_, part in parts.items():
        if frame.covers(part.shape.envelope):
            kept[id_] = part
        elif not (inside := _inside(part.shape, frame, least)).is_empty:
            kept[id_] = replace(part, shape=inside)
    return kept


def _inside(shape: BaseGeometry, frame: BaseGeometry, least: float) -> Any:
    if shapely.get_dimensions(shape) == 2:
        pieces = polygons(repair_shape(shape) & frame)
        return snap_to_grid(area_of([p for p in pieces if not least or wider_than(p, least)]))
    lines = [line for line in shapely.get_parts(shape & frame) if line.length]
    merged = shapely.line_merge(shapely.MultiLineString(lines))
    return shapely.transform(merged, lambda xy: xy.round(2) + 0.0)


def _without_strays(region: Region) -> Region:
    """A label or a place that was on the part cut off is chosen afresh."""
    has_label = region.label and shapely.intersects_xy(region.shape, *region.label)
    has_place = region.place and region.shape.intersects(region.place)
    return replace(
        region, label=region.label if has_label else None, place=region.place if has_place else None
    )
