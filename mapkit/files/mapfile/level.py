"""Holding a 3D level's settings to the rules of the file, when they were given as options."""

from dataclasses import replace

from mapkit.files.toml.tables import check_table
from mapkit.model import Level


def check_level(level: Level) -> Level:
    checked = check_table(Level, vars(level) | {"file": "level", "storeys": None})
    return replace(checked, file=level.file, storeys=level.storeys)
