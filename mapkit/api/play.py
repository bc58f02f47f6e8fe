"""Playing a map by hand, with or against bots."""

from pydantic import TypeAdapter, ValidationError

from mapkit.api.maps import MapSource, working_on
from mapkit.api.playtest import make_arena
from mapkit.balance.bots.styles import STYLES
from mapkit.balance.play.live_game import LiveGame as LiveGame
from mapkit.balance.play.record import Record as Record
from mapkit.balance.play.view import GameView as GameView
from mapkit.errors import MapkitError, listed
from mapkit.files.workspace import Where

_RECORD = TypeAdapter(Record)


def open_game(
    map_file: MapSource, record: Record, *, roster: Where | None = None, edition: str = ""
) -> LiveGame:
    """Begin a record's game, or go on with it. The `edition` must change when the map does."""
    if record.style not in STYLES:
        hint = f"use {listed(STYLES, joiner='or')}"
        raise MapkitError(f'there is no style "{record.style}"', hint)
    with working_on(map_file) as document:
        return LiveGame(make_arena(document.board, roster), record, edition)


def write_record(record: Record) -> bytes:
    return _RECORD.dump_json(record)


def read_record(content: bytes) -> Record:
    try:
        return _RECORD.validate_json(content)
    except ValidationError:
        raise MapkitError("the saved game cannot be read", "start a new game") from None
