"""Holding a roster's cooldowns against the digital game's."""

from pathlib import Path
from typing import Any

from mapkit.balance.cooldowns import cooldown_table
from mapkit.balance.plain_data import plain_data
from mapkit.balance.spreadsheets import csv_bytes, workbook_bytes
from mapkit.errors import MapkitError
from mapkit.files.disk import locate, write_bytes
from mapkit.files.document import Document
from mapkit.files.roster.document import rosters_in
from mapkit.files.roster.reader import find_roster, read_roster, roster_file_for
from mapkit.files.roster.seconds import with_seconds
from mapkit.files.workspace import MAPS, Where, current_workspace, map_path

_WRITERS = {".xlsx": workbook_bytes, ".csv": csv_bytes}


def fit_cooldowns(
    roster: Where | None = None, *, seconds: Where | None = None, output: Where | None = None
) -> dict[str, Any]:
    """What `cooldowns --format json` gives. `seconds` is a CSV file, and outranks the roster.

    The `roster` may be a map, which stands for the one that it plays.

    With an `output` ending in .xlsx or .csv, the table is written there too.
    """
    target = None if output is None else Path(output)
    if target and target.suffix.lower() not in _WRITERS:
        raise MapkitError("this is no kind of spreadsheet", "end it in .xlsx or .csv", file=target)
    found = read_roster(_find_roster_or_map(roster))
    if seconds is not None:
        source = locate(Path.cwd(), str(seconds))
        found = with_seconds(found, source)
        if target and target.exists() and target.samefile(source):
            cause = "the table would replace the seconds that it is made from"
            raise MapkitError(cause, "write it under another name", file=target)
    table = cooldown_table(found)
    if target:
        write_bytes(target, _WRITERS[target.suffix.lower()](table))
    return dict(plain_data(table))


def _find_roster_or_map(where: Where | None) -> Path:
    """A roster outranks a map of the same name."""
    if where is not None and str(where) not in (p.stem for p in rosters_in(current_workspace())):
        path = map_path(where)
        if path.is_relative_to(current_workspace() / MAPS) and path.is_file():
            return roster_file_for(Document.open(path).board)
    return find_roster(where)
