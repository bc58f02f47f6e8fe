"""A board as the page draws it, and the difference between two such scenes."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.pictures import board_size
from mapkit.game.graph import border_entries, neighbourhood_of
from mapkit.game.hexes import grid_of
from mapkit.geometry.neighbours import Neighbourhood
from mapkit.geometry.shapes import roomiest
from mapkit.model import OBJECTIVE, Border, Map, Pair, Region
from mapkit.model.lengths import length_text
from mapkit.render import palette

Json = dict[str, Any]

_COLLECTIONS = ("regions", "borders", "links", "walls", "pits", "spires")
_BLANK = (1600.0, 1000.0)


def scene_of(document: Document) -> Json:
    """Each of the collections is a dict by id, so that a difference can name its members."""
    board = document.board
    return {
        "title": document.title,
        "size": _size(board),
        "picture": stamp(board.picture),
        "heightmap": _heightmap(board),
        "hex": board.hex and board.hex.sight,
        "settings": _settings(board),
        "zones": [[z, c := palette.zone_colour(z), palette.ink_on(c)] for z in board.zones],
        "teams": [[t, palette.TEAMS[i % len(palette.TEAMS)]] for i, t in enumerate(board.spawns)],
        "regions": {id_: _region(region) for id_, region in board.regions.items()},
        "borders": _borders(board),
        "links": {
            repr(k.between): {"id": repr(k.between), "between": k.between, "crossing": k.crossing}
            for k in reversed(board.links)
            if all(end in board.regions for end in k.between)
        },
        "walls": {k: {"id": k, "top": w.top, **_outline(w.shape)} for k, w in board.walls.items()},
        "pits": {k: {"id": k, **_outline(pit.shape)} for k, pit in board.pits.items()},
        "spires": {
            name: {"id": name, **_outline(grid_of(board).shapes[name])}
            for name in (board.hex.spires if board.hex else ())
        },
    }


def difference(old: Json, new: Json) -> Json:
    """The keys that changed. Of a collection, only the members that did, and null for one gone."""
    patch = {k: v for k, v in new.items() if k not in _COLLECTIONS and v != old[k]}
    for name in _COLLECTIONS:
        before, after = old[name], new[name]
        changed = {id_: part for id_, part in after.items() if part != before.get(id_)}
        patch[name] = dict.fromkeys(before.keys() - after.keys()) | changed
    return patch


def stamp(file: Path | None) -> str | None:
    """A word that changes whenever the file does."""
    if file is None:
        return None
    with suppress(OSError):
        return f"{file.name}-{file.stat().st_mtime_ns}"
    return file.name


def lines_of(shape: BaseGeometry) -> list[list[list[float]]]:
    """The points of each ring, line or lone point in a geometry."""
    if hasattr(shape, "geoms"):
        return [line for part in shape.geoms for line in lines_of(part)]
    parts = shapely.get_rings(shape) if shape.geom_type == "Polygon" else [shape]
    return [shapely.get_coordinates(part).tolist() for part in parts if not part.is_empty]


@lru_cache(maxsize=16384)
def _outline(shape: BaseGeometry) -> Json:
    solid = shapely.get_dimensions(shape) == 2
    return {
        "lines": lines_of(shape),
        "bounds": shape.bounds,
        "area": shape.area,
        "solid": bool(solid),
    }


@lru_cache(maxsize=16384)
def _region(region: Region) -> Json:
    spot, room = roomiest(region.shape)
    return _outline(region.shape) | {
        "id": region.id,
        "name": region.name,
        "spot": spot,
        "room": room,
        "label": region.label,
        "elevation": region.elevation,
        "zones": region.zones,
        "visionLoss": region.vision_loss,
        "spawn": region.spawn,
        "objective": OBJECTIVE in region.tags,
        "locked": region.locked,
        "over": region.over,
        "inset": region.inset,
    }


def _borders(board: Map) -> Json:
    entries = border_entries(board)
    borders = {}
    for two, plain in _plain_borders(neighbourhood_of(board)).items():
        if not board.stacked(*two):
            borders[plain["id"]] = plain | _class_of(entries[two]) if two in entries else plain
    return borders


@lru_cache(maxsize=2)
def _plain_borders(neighbours: Neighbourhood) -> dict[Pair, Json]:
    """Every border as if it were open. All their points are fetched in one call, for speed."""
    found = neighbours.lines
    twos = [two for two in neighbours.lengths if two in found or two[::-1] in found]
    shapes = np.array([found.get(two) or found[two[::-1]] for two in twos], dtype=object)
    parts, owners = shapely.get_parts(shapes, return_index=True)
    points = shapely.get_coordinates(parts).round(2).tolist()
    ends = np.cumsum(shapely.get_num_points(parts)).tolist()
    usual = _class_of(Border(("", "")))
    borders = [{"id": repr(two), "between": two, "lines": [], **usual} for two in twos]
    for owner, start, end in zip(owners.tolist(), [0, *ends], ends, strict=False):
        borders[owner]["lines"].append(points[start:end])
    return dict(zip(twos, borders, strict=True))


def _class_of(border: Border) -> Json:
    flags = {"opaque": border.opaque, "apart": border.apart, "locked": bool(border.locked)}
    return {"crossing": border.crossing, **flags}


def _size(board: Map) -> tuple[float, float]:
    with suppress(MapkitError):  # Lint reports a picture that cannot be read.
        if board.size or board.picture or board.regions:
            return board_size(board)
    return _BLANK


def _heightmap(board: Map) -> Json | None:
    if board.heightmap is None:
        return None
    ground = board.heightmap
    placed = ground.anchors, ground.nodata, ground.scale, ground.offset, _size(board)
    return {
        "stamp": f"{stamp(ground.file)}-{hash(placed)}",
        "levels": ground.levels,
        "anchors": ground.anchors,
        "nodata": ground.nodata,
    }


def _settings(board: Map) -> Json:
    return {
        "name": board.name or "",
        "credit": board.credit or "",
        "sightFrom": board.sight_from,
        "width": length_text(board.print.width) if board.print.width else "",
        "paper": board.print.paper,
        "background": board.print.background,
        "pin": length_text(board.print.pin),
    }
