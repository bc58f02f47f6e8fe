"""Actions on panels: storeys, and separate views."""

import re
from dataclasses import replace
from itertools import chain, count
from typing import Annotated

from pydantic import Field

from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Spot, Text
from mapkit.edits import panels
from mapkit.errors import counted
from mapkit.files.document import Document
from mapkit.model import Map, Panel, id_from
from mapkit.model.panels import panel_ids, panel_title

Storey = Annotated[int, Field(ge=-99, le=99)]


def with_new_panel(board: Map, name: str, storey: int | None) -> tuple[Map, str]:
    """The board with one more panel, and that panel's id. A name that is taken is numbered."""
    taken = {panel_title(board, id_).casefold() for id_ in panel_ids(board)}
    stem = re.sub(r" \d+$", "", name.strip())
    numbered = chain([name], (f"{stem} {number}" for number in count(2)))
    name = next(title for title in numbered if title.strip().casefold() not in taken)
    id_ = id_from(name, board.panels)
    return panels.put_panel(board, Panel(id_, name.strip() or None, storey=storey)), id_


@action("the new storey")
def add_storey(document: Document, *, name: Text, storey: Storey) -> Map:
    return with_new_panel(document.board, name, storey)[0]


@action("the panel's name")
def panel_name(document: Document, *, id: str | None, name: Text) -> Map:
    if id is None:
        return replace(document.board, picture_name=name.strip() or None)
    return panels.change_panel(document.board, id, name=name.strip() or None)


@action("the storey")
def panel_storey(document: Document, *, id: str, storey: Storey | None) -> Map:
    return panels.change_panel(document.board, id, storey=storey)


@action("the storey's edge")
def panel_walled(document: Document, *, id: str, walled: bool) -> Map:
    return panels.change_panel(document.board, id, outside="wall" if walled else None)


@action("the panel's place in print")
def panel_place(document: Document, *, id: str, at: Spot | None) -> Map:
    return panels.change_panel(document.board, id, at=at)


@action("deleting the panel")
def delete_panel(document: Document, *, id: str) -> EditResult:
    board = panels.delete_panel(document.board, id)
    gone = len(document.board.regions) - len(board.regions)
    return board, [f"{counted(gone, 'region')} went with it. Undo brings all back."] if gone else []


@action("the move to another panel")
def move_to_panel(document: Document, *, ids: list[str], to: str | None) -> EditResult:
    return panels.move_to_panel(document.board, ids, to)
