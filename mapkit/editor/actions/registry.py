"""Actions by name. Each takes a draft of the document, and the keywords that the page sends."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mapkit.api.terrain import follow_ledges
from mapkit.editor.arguments import BadRequest, check_arguments
from mapkit.editor.one_panel import view_for
from mapkit.editor.scene import Json
from mapkit.editor.session import Session, Tell
from mapkit.edits.on_panel import put_panel_map
from mapkit.edits.painting import keep_sight_source
from mapkit.edits.stages import stage_costs
from mapkit.files.document import Document
from mapkit.model import Map

EditResult = tuple[Map, Sequence[str]]
_Action = TypeVar("_Action", bound=Callable[..., Map | EditResult])

_ACTIONS: dict[str, tuple[str, Callable[..., Map | EditResult]]] = {}


def action(title: str) -> Callable[[_Action], _Action]:
    """Offer a function to the page. Undo calls the step by its title."""

    def register(function: _Action) -> _Action:
        _ACTIONS[function.__name__] = title, function
        return function

    return register


def perform(
    session: Session,
    version: str,
    name: str,
    sent: object,
    tell: Tell | None = None,
    panel: str | None = None,
) -> Json:
    """`panel` is the one that the page is on. An action may ask for it by that name."""
    if name in ("undo", "redo"):
        return session.undo(version) if name == "undo" else session.redo(version)
    if name not in _ACTIONS:
        raise BadRequest(404, f'there is no action "{name}"')
    title, function = _ACTIONS[name]
    arguments = check_arguments(function, sent)
    if "panel" in arguments:
        arguments["panel"] = panel

    def change(document: Document) -> EditResult:
        view = view_for(function, document, panel)
        result = function(view, **arguments)
        board, notes = (result, ()) if isinstance(result, Map) else result
        if view is not document:
            board = put_panel_map(document.board, panel, board)
        if board.regions.keys() != document.board.regions.keys():
            notes = list(dict.fromkeys([*notes, *stage_costs(document.board, board)]))
        return keep_sight_source(document.board, follow_ledges(document.board, board)), notes

    return session.edit(version, title, change, tell)
