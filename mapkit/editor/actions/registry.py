"""Actions by name. Each takes the document, and keyword arguments that the page sends."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mapkit.editor.arguments import BadRequest, checked
from mapkit.editor.desk import Desk, Tell
from mapkit.editor.scene import Json
from mapkit.files.document import Document
from mapkit.model import Map

Noted = tuple[Map | Document, Sequence[str]]
_Action = TypeVar("_Action", bound=Callable[..., Map | Noted])

_ACTIONS: dict[str, tuple[str, Callable[..., Map | Noted]]] = {}


def action(title: str) -> Callable[[_Action], _Action]:
    """Offer a function to the page. Undo calls the step by its title."""

    def register(function: _Action) -> _Action:
        _ACTIONS[function.__name__] = title, function
        return function

    return register


def perform(desk: Desk, version: str, name: str, sent: object, tell: Tell | None = None) -> Json:
    if name in ("undo", "redo"):
        return desk.undo(version) if name == "undo" else desk.redo(version)
    if name not in _ACTIONS:
        raise BadRequest(404, f'there is no action "{name}"')
    title, function = _ACTIONS[name]
    arguments = checked(function, sent)

    def change(document: Document) -> Noted:
        result = function(document, **arguments)
        return (result, ()) if isinstance(result, Map) else result

    return desk.edit(version, title, change, tell)
