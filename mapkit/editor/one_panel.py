"""Giving an action or a question the panel that the page is on, as a map with one picture."""

from collections.abc import Callable
from typing import Any, TypeVar

from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.model import Map
from mapkit.model.panels import has_panels, panel_ids, panel_map

_Function = TypeVar("_Function", bound=Callable[..., Any])
_ON_PANEL: set[Callable[..., Any]] = set()


def on_panel(function: _Function) -> _Function:
    """Mark an action or a question that works on shapes or pixels, and so on one panel."""
    _ON_PANEL.add(function)
    return function


def view_for(function: Callable[..., Any], document: Document, panel: str | None) -> Document:
    """What a function works on: a draft of the panel if it is so marked, or else the document."""
    if function not in _ON_PANEL or not has_panels(document.board):
        return document
    return Document.draft_of(panel_board(document.board, panel), document.path)


def panel_board(board: Map, panel: str | None) -> Map:
    if panel not in panel_ids(board):
        raise MapkitError(f'there is no panel "{panel}"', "it may have been deleted")
    return panel_map(board, panel)
