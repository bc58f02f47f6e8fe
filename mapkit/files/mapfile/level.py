"""From the `[level]` table to a `Level`."""

from dataclasses import replace
from pathlib import Path

from mapkit.files.disk import locate
from mapkit.files.mapfile.schema import MapFile
from mapkit.model import Level


def read_level_table(file: MapFile, folder: Path) -> Level | None:
    if file.level is None:
        return None
    storeys = locate(folder, file.level.storeys) if file.level.storeys else None
    return replace(Level(**vars(file.level)), file=locate(folder, file.level.file), storeys=storeys)
