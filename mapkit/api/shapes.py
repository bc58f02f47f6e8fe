"""Importing regions and walls from other tools' files."""

from dataclasses import dataclass, replace
from pathlib import Path

from mapkit.api.maps import working_on
from mapkit.edits.regions import delete_regions, put_regions
from mapkit.errors import MapkitError
from mapkit.files.formats.choosing import chosen
from mapkit.files.formats.reading import read_file
from mapkit.files.formats.regions import note_overlaps, regions_from, with_islands_cut
from mapkit.files.workspace import Where
from mapkit.geometry.gaps import suited_tolerance
import dataclasses


@dataclass(frozen=True)
class Imported:
    map_file: Path
    format: str
    ids: tuple[str, ...]
    notes: tuple[str, ...]


def import_regions(map_file: Where, file: Path, *, layers=(), match=(), replace=False) -> Imported:
    with working_on(map_file, create=True) as document:
        board = document.board
        if board.regions and not replace:
            raise MapkitError("the map already has regions", "use --replace")
        drawing = read_file(Path(file))
        notes = drawing.notes
        regions = regions_from(chosen(drawing.shapes, layers, match, notes), (), notes)
        tolerance = suited_tolerance([r.shape for r in regions], 2.0)
        regions = with_islands_cut(regions, tolerance, notes, flat=drawing.flat)
        note_overlaps(regions, tolerance, notes)
        board = put_regions(delete_regions(board, board.regions), regions)
        document.save(dataclasses.replace(board, tolerance=tolerance))
        return Imported(document.path, drawing.format, tuple(r.id for r in regions), tuple(notes))
