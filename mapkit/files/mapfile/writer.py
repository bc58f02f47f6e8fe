"""From the difference between two maps to the text of a map file."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from shapely.geometry.base import BaseGeometry

from mapkit.files.disk import relative_text
from mapkit.files.toml.rewrite import Default, rewrite_toml
from mapkit.game.hexes import grid_of
from mapkit.model import Map, Panel, Region
from mapkit.model.panels import panel_title
from mapkit.model.table import MapTable, keys_of
from mapkit.model.wkt import shape_text


def write_map(text: str, old: Map, new: Map, folder: Path) -> str:
    """The text of `new`, made from the text of `old` by changing only the lines that differ."""
    return rewrite_toml(text, _data(old, folder), _data(new, folder))


def _data(board: Map, folder: Path) -> dict[str, Any]:
    data = _table(replace(board, regions={}), folder)
    data["regions"] = {id_: dict(_region_table(region)) for id_, region in board.regions.items()}
    if board.hex:
        # A hex under a Spire keeps its table where it was.
        tables = data["regions"] | {r.id: _table(r, folder) for r in board.hex.covered}
        if board.hex.covered:
            data["regions"] = {k: tables[k] for k in grid_of(board).shapes if k in tables}
        for keys in data["regions"].values():
            del keys["shape"]
    for id_, keys in data["panels"].items():
        if board.panels[id_] == Panel(id_):
            keys["name"] = panel_title(board, id_)  # An empty table would not be written.
    # Panels are written before the regions that name them.
    order = [key for key in data if key != "panels"]
    order.insert(order.index("regions"), "panels")
    return {key: data[key] for key in order}


@lru_cache(maxsize=4096)  # The editor saves after every edit, which changes few regions.
def _region_table(region: Region) -> dict[str, Any]:
    return _table(region, Path())


def _table(part: MapTable, folder: Path) -> dict[str, Any]:
    table = {}
    for name, key in keys_of(type(part)).items():
        value = getattr(part, key.field)
        written = _value(key.write(value) if key.write and value else value, folder)
        table[name] = Default(written) if value is not None and value == key.default else written
    return table


def _value(value: Any, folder: Path) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple | list):
        return [_value(item, folder) for item in value]
    if isinstance(value, BaseGeometry):
        return shape_text(value)
    if isinstance(value, Path):
        return relative_text(value, folder)
    if isinstance(value, Mapping):
        return {key: _value(item, folder) for key, item in value.items()}
    if isinstance(value, MapTable):
        return _table(value, folder)
    return int(value) if float(value).is_integer() and abs(value) < 1e15 else float(value)
