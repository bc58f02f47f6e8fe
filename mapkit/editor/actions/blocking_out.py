"""Actions for a level that is drawn from nothing: moving regions, symmetry, and the paint."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from mapkit import edits
from mapkit.api.symmetry import find_axis
from mapkit.editor.actions.registry import action
from mapkit.editor.arguments import Pixels, Spot
from mapkit.editor.scene import Json
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits.looks import set_looks
from mapkit.edits.painting import change_regions
from mapkit.files.document import Document
from mapkit.model import Look, Map
from mapkit.model.look import Floor, PitLook, ThemeName, WallLook


@action("the move", settled=True)
def move(
    document: Document,
    *,
    ids: list[str],
    by: Spot = (0, 0),
    turn: Annotated[float, Field(ge=-360, le=360)] = 0,
    duplicate: bool = False,
) -> Map:
    return edits.move_regions(document.board, ids, by, turn=turn, copy=duplicate)


@action("the mirroring", settled=True)
def mirror(
    document: Document,
    *,
    line: tuple[Pixels, Pixels, Pixels, Pixels] | None = None,
    turn: Spot | None = None,
    keep: Spot | None = None,
) -> Map:
    return edits.mirror(document.board, line, turn=turn, keep=keep)


@action("the end of the symmetry")
def end_symmetry(document: Document) -> Map:
    return replace(document.board, symmetry=None)


@action("the theme")
def paint_theme(document: Document, *, name: ThemeName) -> Map:
    return replace(document.board, look=Look(name))


@action("the floor")
def paint_floor(document: Document, *, ids: list[str], floor: Floor | None) -> Map:
    return change_regions(document.board, ids, floor=floor)


@action("the look")
def paint_look(
    document: Document,
    *,
    walls: Sequence[str] = (),
    pits: Sequence[str] = (),
    look: WallLook | PitLook | None,
) -> Map:
    return set_looks(document.board, walls, pits, look)


def axis(document: Document) -> Json:
    """The symmetry that the picture seems to have, if any."""
    found = find_axis(require_in_workspace(document).board)
    return {"symmetry": found and vars(found)}
