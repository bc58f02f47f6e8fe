"""Actions by name. Each takes a draft of the document, and the keywords that the page sends."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mapkit.api.symmetry import follow_symmetry
from mapkit.api.terrain import follow_ledges
from mapkit.editor.arguments import BadRequest, check_arguments
from mapkit.editor.one_panel import view_for
from mapkit.editor.scene import Json
from mapkit.editor.session import Session, Tell
from mapkit.edits.costs import describe_losses, describe_moved_cover
from mapkit.edits.keeping import keep_cover_standing, keep_on_ground
from mapkit.edits.on_panel import put_panel_map
from mapkit.edits.painting import keep_sight_source
from mapkit.files.document import Document
from mapkit.model import Map

EditResult = tuple[Map, Sequence[str]]
_Action = TypeVar("_Action", bound=Callable[..., Map | EditResult])

_ACTIONS: dict[str, tuple[str, Callable[..., Map | EditResult], bool, bool]] = {}


def action(
    title: str, *, settled: bool = False, mirrored: bool = True
) -> Callable[[_Action], _Action]:
    """Offer a function to the page. Undo calls the step by its title.

    A `settled` one has itself chosen what becomes of all that its regions had, and said so.
    One that reads evidence is not `mirrored`: it has judged each side by what is there.
    """

    def register(function: _Action) -> _Action:
        _ACTIONS[function.__name__] = title, function, settled, mirrored
        return function

    return register


def perform(
    session: Session,
    version: str,
    name: str,
    sent: object,
    tell: Tell | None = None,
    panel: str | None = None,
    one_side: bool = False,
) -> Json:
    """`panel` is the one that the page is on. An action may ask for it by that name.

    On a symmetric board, the edit is made on both sides unless `one_side`.
    """
    if name in ("undo", "redo"):
        return session.undo(version) if name == "undo" else session.redo(version)
    if name not in _ACTIONS:
        raise BadRequest(404, f'there is no action "{name}"')
    title, function, settled, mirrored = _ACTIONS[name]
    one_side = one_side or not mirrored
    arguments = check_arguments(function, sent)
    if "panel" in arguments:
        arguments["panel"] = panel

    def change(document: Document) -> EditResult:
        view = view_for(function, document, panel)
        result = function(view, **arguments)
        board, notes = (result, ()) if isinstance(result, Map) else result
        if view is not document:
            board = put_panel_map(document.board, panel, board)
        return finish_edit(document.board, board, notes, settled=settled, one_side=one_side)

    return session.edit(version, title, change, tell)


def finish_edit(
    before: Map, after: Map, notes: Sequence[str], *, settled: bool, one_side: bool = False
) -> EditResult:
    """Every action keeps what it can, and names what it cost."""
    if not settled:
        after = keep_on_ground(before, after)
        notes = [*notes, *describe_losses(before, after)]
    after = keep_cover_standing(before, after)
    after = after if one_side else follow_symmetry(before, after)
    after = keep_sight_source(before, follow_ledges(before, after))
    return after, list(dict.fromkeys([*notes, *describe_moved_cover(before, after)]))
