"""Fitting a perspective still's camera, and what the page asks while it does."""

from typing import Annotated, Literal

from pydantic import Field

from mapkit.editor.actions.registry import action
from mapkit.editor.arguments import Pixels, Spot
from mapkit.editor.one_panel import on_panel
from mapkit.editor.scene import Json, lines_of
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits.camera import remove_camera
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.geometry.wire_box import WireBox
from mapkit.model import Map, limits

Corners = Annotated[tuple[Spot | None, ...], Field(min_length=8, max_length=8)]
Height = Literal[1, 2]
Uprights = Annotated[
    tuple[tuple[Pixels, Pixels, Pixels, Pixels], ...], Field(max_length=limits.UPRIGHTS - 4)
]


@action("laying the camera's box")
@on_panel
def camera(
    document: Document, *, corners: Corners, uprights: Uprights = (), height: Height = 1
) -> Map:
    from mapkit.api.camera import lay_wire_box

    return lay_wire_box(require_in_workspace(document).board, WireBox(corners, uprights, height))


@action("removing the camera")
def no_camera(document: Document, *, panel: str | None = None) -> Map:
    return remove_camera(document.board, panel)


@on_panel
def wire_box(
    document: Document,
    *,
    corners: Corners | None = None,
    uprights: Uprights = (),
    height: Height = 1,
) -> Json:
    """How a box would fit: by default, that of the map's own camera."""
    from mapkit.api.camera import fit_wire_box, wire_box_of

    board = require_in_workspace(document).board
    box = WireBox(corners, uprights, height) if corners else wire_box_of(board)
    fit = fit_wire_box(board, box)
    return {
        "box": vars(box),
        "corners": fit.corners.tolist(),
        "usable": fit.camera is not None,
        "problem": fit.problem and f"{fit.problem.cause}: {fit.problem.hint}",
        "grid": fit.grid.round(1).tolist(),
        "posts": fit.posts.round(1).tolist(),
        "raising": None if fit.raising is None else fit.raising.tolist(),
        "worst": fit.worst,
        "feet": [line for foot in fit.feet for line in lines_of(foot)],
        "warning": fit.warning,
        "miss": round(fit.miss, 1),
    }


@on_panel
def plan(document: Document) -> Json:
    """The board from above."""
    from mapkit.api.camera import view_from_above

    board = require_in_workspace(document).board
    if board.camera is None:
        raise MapkitError("this map has no camera", "fit one with the Camera tool")
    view = view_from_above(board)
    return {
        "floors": {id_: lines_of(floor.shape) for id_, floor in view.floors.items()},
        "walls": [line for wall in view.walls for line in lines_of(wall)],
        "pits": [line for pit in view.pits for line in lines_of(pit)],
        "hidden": lines_of(view.hidden) if view.hidden else [],
    }
