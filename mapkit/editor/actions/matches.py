"""Bringing a match in, and dragging it into place."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mapkit.editor.actions.registry import action
from mapkit.editor.arguments import Spot, Text
from mapkit.editor.one_panel import on_panel, panel_board
from mapkit.editor.scene import Json
from mapkit.editor.workspace_bounds import inside, require_in_workspace
from mapkit.edits import matches as edits
from mapkit.files.document import Document
from mapkit.files.workspace import MATCHES, workspace_of
from mapkit.model import Map

Index = Annotated[int, Field(ge=0)]


def take_match(
    document: Document, file: Path, *, panel: str | None, round: int | None
) -> tuple[Map, Sequence[str]]:
    """On a storey, the match goes to the main picture, whose storeys share it."""
    from mapkit.api.matches import import_match

    workspace = workspace_of(require_in_workspace(document).path)
    inside(workspace, workspace / MATCHES)
    view = None if document.board.storey(panel) else panel
    imported = import_match(document, file, round=round, panel=view)
    # The Match tool opens next and says this itself, where it does not cover the trails.
    return imported.board, [note for note in imported.notes if "not lined up" not in note]


def ask_for_round(board: Map, file: Path, panel: str | None) -> Json:
    """The rounds to choose from. There are none if the picture's own matches tell the arena."""
    from mapkit.api.matches import rounds_to_choose

    has_some = panel_board(board, None if board.storey(panel) else panel).matches
    rounds = [] if has_some else rounds_to_choose(file)
    return {str(one.number): {"when": one.summary, "dots": one.sketch.tolist()} for one in rounds}


@on_panel
def trails(
    document: Document, *, drag: tuple[Spot, Spot] | None = None, held: Index | None = None
) -> Json:
    """The match as it lies, or as it would after a drag. Trails are listed by their shade."""
    from mapkit.api.match_trails import drag_match, draw_trails

    board = require_in_workspace(document).board
    if board.matches is None:
        return {"files": []}
    anchors = drag_match(board, *drag, held) if drag else board.matches.anchors
    if len({tuple(round(n) for n in anchor[:2]) for anchor in anchors}) < len(anchors):
        anchors = board.matches.anchors  # The drag is passing over another anchor.
    found = draw_trails(board, anchors)
    steps = found.steps.round(1)
    return {
        "files": [file.name for file in board.matches.files],
        "anchors": [anchor[:2] for anchor in anchors],
        "trails": [steps[found.shade_of == n].tolist() for n in range(len(found.shades))],
        "heights": [found.shades[0], found.shades[-1]],
        "off": found.off_board,
        "farOff": found.is_far_off,
        "closeness": found.closeness,
        "odd": found.odd_anchors,
        "loose": found.loose,
    }


@action("the match's anchor")
@on_panel
def drag_match(document: Document, *, drag: tuple[Spot, Spot], held: Index | None = None) -> Map:
    from mapkit.api import match_trails

    board = require_in_workspace(document).board
    return edits.set_match_anchors(board, match_trails.drag_match(board, *drag, held))


@action("removing an anchor")
@on_panel
def drop_match_anchors(document: Document, *, held: Index | None = None) -> Map:
    """Take one anchor away, or all of them."""
    anchors = edits.matches_of(document.board).anchors
    kept = [anchor for n, anchor in enumerate(anchors) if held not in (None, n)]
    return edits.set_match_anchors(document.board, kept)


@action("removing a match")
@on_panel
def remove_match(document: Document, *, name: Text) -> Map:
    return edits.remove_match(document.board, name)
