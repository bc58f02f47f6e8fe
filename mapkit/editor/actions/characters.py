"""Actions on the map's roster. It is a file of its own, with its own steps to undo."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import Field, JsonValue

from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Text
from mapkit.editor.characters import own_roster_file
from mapkit.editor.rosters import find_roster_named
from mapkit.editor.workspace_bounds import inside
from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.disk import read_bytes, write_bytes
from mapkit.files.document import Document
from mapkit.files.roster.changing import change_values, save_roster
from mapkit.files.roster.document import RosterDocument
from mapkit.files.text import encode_like
from mapkit.files.workspace import ROSTERS, workspace_of
from mapkit.model import Map

_Way = Annotated[list[Text | Annotated[int, Field(ge=0)]], Field(min_length=1, max_length=6)]
_Settings = Annotated[list[tuple[_Way, JsonValue]], Field(max_length=200)]


@action("the map's roster")
def use_roster(document: Document, *, name: Text) -> Map:
    return replace(document.board, roster=find_roster_named(document, name))


@action("the map's own roster")
def change_roster(document: Document, *, settings: _Settings, title: Text) -> EditResult:
    """The built-in roster cannot be changed, so a map that plays it is first given a copy."""
    source = own_roster_file(document)
    content = read_bytes(source)
    text = change_values(RosterDocument.parse(source, content).text, settings, source)
    if document.board.roster:
        save_roster(_own_path(document), content, encode_like(text, content), title)
        return document.board, []
    board = replace(document.board, roster=_free_path(document))
    path = _own_path(replace(document, board=board))
    write_bytes(path, content)
    save_roster(path, content, encode_like(text, content), title)
    return board, [f"This map now has a roster of its own, in {ROSTERS}/{path.name}."]


@action("the roster")
def undo_roster(document: Document) -> Map:
    history.undo(_own_path(document))
    return document.board


@action("the roster")
def redo_roster(document: Document, *, text: str, title: Text) -> Map:
    path = _own_path(document)
    content = read_bytes(path)
    again = encode_like(text, content)
    RosterDocument.parse(path, again)
    save_roster(path, content, again, title)
    return document.board


def _own_path(document: Document) -> Path:
    if (path := document.board.roster) is None:
        raise MapkitError("this map has no roster of its own", "change a character first")
    workspace = workspace_of(document.path)
    inside(workspace, history.history_folder(inside(workspace, path)))
    return path


def _free_path(document: Document) -> Path:
    folder, stem = workspace_of(document.path) / ROSTERS, document.path.stem
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}.toml" for n in count(1))
    return next(path for path in paths if not path.exists())
