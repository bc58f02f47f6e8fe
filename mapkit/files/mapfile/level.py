"""From the `[level]` table to a `Level`."""

from dataclasses import replace
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.disk import locate
from mapkit.files.mapfile.evidence import LevelTable
from mapkit.files.mapfile.schema import MapFile
from mapkit.files.toml.positions import Positions
from mapkit.files.toml.tables import check_table
from mapkit.model import Level


def read_level_table(file: MapFile, folder: Path) -> Level | None:
    if file.level is None:
        return None
    storeys = locate(folder, file.level.storeys) if file.level.storeys else None
    return replace(Level(**vars(file.level)), file=locate(folder, file.level.file), storeys=storeys)


def check_level(level: Level) -> Level:
    """Hold settings that were given as options to the rules of the file."""
    keys = vars(level) | {"file": "level", "storeys": None}
    try:
        table = check_table(LevelTable, keys, Positions(""), "")
    except MapkitError as error:
        raise MapkitError(error.cause, error.hint) from None
    return replace(Level(**vars(table)), file=level.file, storeys=level.storeys)
