"""From the difference between two maps to the text of a map file."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any

from shapely.geometry.base import BaseGeometry

from mapkit.files.disk import relative_text
from mapkit.files.mapfile.wkt import shape_text
from mapkit.files.toml.rewrite import Default, rewrite_toml
from mapkit.game.hexes import grid_of
from mapkit.model import Map, Print
from mapkit.model.lengths import length_text
from mapkit.model.panels import panel_title


def write_map(text: str, old: Map, new: Map, folder: Path) -> str:
    """The text of `new`, made from the text of `old` by changing only the lines that differ."""
    return rewrite_toml(text, _data(old, folder), _data(new, folder))


def _data(board: Map, folder: Path) -> dict[str, Any]:
    data = _table(board, folder)
    if board.hex:
        # A hex under a Spire keeps its table where it was.
        data["hex"]["covered"] = [r.id for r in board.hex.covered] or Default([])
        tables = data["regions"] | {r.id: _table(r, folder) for r in board.hex.covered}
        if board.hex.covered:
            data["regions"] = {k: tables[k] for k in grid_of(board).shapes if k in tables}
        for keys in data["regions"].values():
            del keys["shape"]
    data["zones"] = {str(zone): {"name": name} for zone, name in data.pop("zone_names").items()}
    for id_, keys in data["panels"].items():
        if all(value is None for value in keys.values()):
            keys["name"] = panel_title(board, id_)  # An empty table would not be written.
    # Panels are written before the regions that name them.
    order = [key for key in data if key != "panels"]
    order.insert(order.index("regions"), "panels")
    return {key: data[key] for key in order}


def _table(part: Any, folder: Path) -> dict[str, Any]:
    table = {}
    for field in sorted(fields(part), key=lambda field: field.name != "name"):
        value = getattr(part, field.name)
        is_length = isinstance(part, Print) and field.name in ("width", "pin")
        written = length_text(value) if is_length and value else _value(value, folder)
        usual = value is not None and field.default is not MISSING and value == field.default
        table[field.name.rstrip("_")] = Default(written) if usual else written
    table.pop("id", None)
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
    if is_dataclass(value):
        return _table(value, folder)
    return int(value) if float(value).is_integer() and abs(value) < 1e15 else float(value)
