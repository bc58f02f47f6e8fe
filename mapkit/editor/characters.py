"""The map's roster as the page shows it: its values as written, and each card as it will print."""

from dataclasses import asdict
from pathlib import Path

from mapkit.editor.rosters import find_roster_to_print, rosters_beside
from mapkit.editor.scene import Json
from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.disk import read_bytes
from mapkit.files.document import Document
from mapkit.files.roster.changing import read_values
from mapkit.files.roster.document import RosterDocument
from mapkit.files.roster.reader import roster_file_for
from mapkit.hints import for_the_page
from mapkit.model.roster import Rules

_CARD_PIXELS = 756
"""Twice the width at which the page shows it."""


def own_roster_file(document: Document) -> Path:
    """The map's roster, or the built-in one."""
    return roster_file_for(document.board, find_roster_to_print(document, None))


def roster(document: Document) -> Json:
    """`text` lets the page redo a step. `trouble` says why the roster cannot be shown."""
    own = document.board.roster
    found: Json = {"name": own.stem if own else "", "rosters": list(rosters_beside(document))}
    try:
        path = own_roster_file(document)
        text = RosterDocument.open(path).text
    except MapkitError as error:
        return found | {"trouble": for_the_page(str(error))}
    step = history.last_step(path, read_bytes(path)) if own else None
    found |= {"text": text, "values": read_values(text), "usualRules": asdict(Rules())}
    return found | {"undo": step and step.title}


def card_picture(document: Document, id_: str) -> bytes:
    from mapkit.api.cards import draw_card_picture

    own_roster_file(document)  # It refuses a roster or a portrait outside the workspace.
    return draw_card_picture(document.board, id_, _CARD_PIXELS)
