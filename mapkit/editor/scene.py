"""A board as the page draws it, and the difference between two such scenes."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.editor.borders import BorderLines, Lines
from mapkit.editor.theme_scene import theme_scene
from mapkit.editor.workspace_bounds import is_inside
from mapkit.errors import MapkitError
from mapkit.files.pictures import board_size
from mapkit.files.turned_pictures import turn_of
from mapkit.files.workspace import workspace_of
from mapkit.game.graph import border_entries
from mapkit.game.hexes import grid_of
from mapkit.game.stages import stages_in_play
from mapkit.geometry.shapes import roomiest
from mapkit.model import OBJECTIVE, Border, Link, Map, Pair, Panel, Region, pair
from mapkit.model.lengths import length_text
from mapkit.model.panels import has_panels, link_place, panel_map, panel_maps, panel_title
from mapkit.render import palette

Json = dict[str, Any]

_COLLECTIONS = ("regions", "borders", "links", "walls", "pits", "spires")
_BLANK = (1600.0, 1000.0)


def scene_of(
    board: Map, file: Path, borders: BorderLines, before: tuple[Map, Json] | None = None
) -> Json:
    """Each of the collections is a dict by id, so that a difference can name its members.

    `before` is the board that this one is an edit of, and its scene.
    """
    had, drawn = (before[0].regions, before[1]["regions"]) if before else ({}, {})
    return {
        "title": board.name or file.stem.encode(errors="replace").decode(),
        **_picture(panel_map(board, None), file),
        "panels": _panels(board, file),
        "level": _level(board),
        "hex": board.hex and board.hex.sight,
        "settings": _settings(board),
        "zones": [_zone(zone) for zone in board.zones],
        "zoneNames": {str(zone): name for zone, name in board.zone_names.items()},
        **theme_scene(board),
        "mode": _mode(board),
        "symmetry": board.symmetry and vars(board.symmetry),
        "theme": board.look.theme,
        "isPage": board.size is not None,
        "regions": {
            id_: drawn[id_] if had.get(id_) is region else _region(region)
            for id_, region in board.regions.items()
        },
        "borders": _borders(board, borders.of(board)),
        "links": {
            repr(k.between): _link(board, k)
            for k in reversed(board.links)
            if all(end in board.regions for end in k.between)
        },
        "walls": {
            k: {
                "id": k,
                "top": w.top,
                "traced": w.traced,
                "window": w.see_through,
                "panel": w.panel,
                **_outline(w.shape),
            }
            for k, w in board.walls.items()
        },
        "pits": {
            k: {"id": k, "panel": pit.panel, **_outline(pit.shape)} for k, pit in board.pits.items()
        },
        "spires": {
            name: {"id": name, **_outline(grid_of(board).shapes[name])}
            for name in board.kind.spires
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


def lines_of(shape: BaseGeometry) -> Lines:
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


@lru_cache(maxsize=4096)
def _zone(zone: int) -> list[object]:
    return [zone, colour := palette.zone_colour(zone), palette.ink_on(colour)]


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
        "tags": region.tags,
        "locked": region.locked,
        "over": region.over,
        "inset": region.inset,
        "panel": region.panel,
    }


def _borders(board: Map, lines: dict[Pair, Lines]) -> Json:
    classes = {two: _class_of(entry) for two, entry in border_entries(board).items()}
    usual = _class_of(Border(("", "")))
    stacked = {pair(region.id, under) for region in board.regions.values() for under in region.over}
    return {
        repr(two): {"between": two, "lines": found, **classes.get(two, usual)}
        for two, found in lines.items()
        if two not in stacked
    }


def _link(board: Map, link: Link) -> Json:
    places = [link_place(board, link, end) for end in link.between]
    under = link.under and lines_of(link.under)[0]
    return {"id": repr(link.between), **vars(link), "places": places, "under": under}


def _class_of(border: Border) -> Json:
    flags = {"opaque": border.opaque, "apart": border.apart, "locked": bool(border.locked)}
    return {"crossing": border.crossing, **flags}


def _picture(alone: Map, file: Path) -> Json:
    """What each panel has for itself."""
    if alone.picture and not is_inside(workspace_of(file), alone.picture):
        alone = replace(alone, picture=None)
    return {
        "size": _size(alone),
        "picture": stamp(alone.picture),
        "turn": turn_of(alone.picture)[1] if alone.picture else 0,
        "heightmap": _heightmap(alone),
        "camera": alone.camera and repr(alone.camera),
        "cameraBox": alone.camera_box and repr(alone.camera_box),
    }


def _panels(board: Map, file: Path) -> list[Json]:
    """Storeys from the bottom up, then separate views. A board with one picture has none."""
    panels = panel_maps(board) if has_panels(board) else {}
    found = []
    for id_ in sorted(panels, key=lambda id_: (board.storey(id_) is None, board.storey(id_) or 0)):
        panel, storey = board.panels.get(id_ or "") or Panel(""), board.storey(id_)
        keys = {"id": id_, "title": panel_title(board, id_), "storey": storey, "at": panel.at}
        keys |= {"walled": panel.outside == "wall", **_picture(panels[id_], file)}
        if storey and not (panels[id_].picture or panels[id_].size):
            keys["size"] = _size(panels[None])
        found.append(keys)
    return found


def _size(board: Map) -> tuple[float, float]:
    with suppress(MapkitError):  # Lint reports a picture that cannot be read.
        if board.size or board.picture or board.regions:
            return board_size(board)
    return _BLANK


def _level(board: Map) -> Json | None:
    if board.level is None:
        return None
    keys = ("up", "unit", "headroom", "step", "slope", "without", "see_through")
    return {"name": board.level.file.name} | {key: getattr(board.level, key) for key in keys}


def _heightmap(board: Map) -> Json | None:
    if board.heightmap is None:
        return None
    ground = board.heightmap
    placed = ground.anchors, ground.nodata, ground.scale, ground.offset, _size(board)
    return {
        "stamp": f"{stamp(ground.file)}-{hash(placed)}",
        "source": f"{stamp(ground.file)}-{ground.nodata}",
        "levels": ground.levels,
        "anchors": ground.anchors,
        "nodata": ground.nodata,
    }


def _mode(board: Map) -> Json | None:
    """Each stage has every team's spawns, whether it moves them or not."""
    stages = [
        vars(now.stage) | {"title": now.title, "spawns": now.spawns}
        for now in stages_in_play(board)
    ]
    return {"attacker": board.attacker, "stages": stages} if stages else None


def _settings(board: Map) -> Json:
    return {
        "name": board.name or "",
        "credit": board.credit or "",
        "sightFrom": board.sight_from,
        "max_zones": str(board.sight.max_zones or ""),
        "max_per_region": str(board.sight.max_per_region or ""),
        "width": length_text(board.print.width) if board.print.width else "",
        "paper": board.print.paper,
        "background": board.print.background,
        "kit": board.print.kit,
        "pin": length_text(board.print.pin),
        "pins_per_team": str(board.print.pins_per_team or ""),
    }
