from dataclasses import dataclass

import pytest

from mapkit.api.maps import load
from mapkit.api.shapes import import_regions, import_walls
from mapkit.model import Map


@dataclass
class Brought:
    board: Map
    notes: str

    def bounds(self, id_):
        return (self.board.regions | self.board.walls)[id_].shape.bounds


@pytest.fixture
def bring(workspace):
    """Import some text, or a file, into the map `m`. The file's name never tells its format."""

    def imported(source, *, walls=False, **options):
        if isinstance(source, str | bytes):
            content, source = source, workspace / "drawing.dat"
            source.write_bytes(content.encode() if isinstance(content, str) else content)
        report = (import_walls if walls else import_regions)("m", source, **options)
        return Brought(load("m"), "\n".join(report.notes))

    return imported
