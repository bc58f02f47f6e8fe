"""What the page can ask of a map without changing it."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from mapkit.editor.arguments import Spot
from mapkit.editor.magnet import Magnet
from mapkit.editor.previews import height_summary, picture_of
from mapkit.editor.scene import Json
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.files.document import Document
from mapkit.files.pictures import board_size
from mapkit.game.attacks import targets
from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.model.lengths import length_text
from mapkit.model.papers import PAPERS, POSTER
from mapkit.render.scale import print_width

Steps = Annotated[int, Field(ge=0)]

_magnet = Magnet()


def sight(document: Document, *, region: str) -> Json:
    """Whom a region sees, and the pairs of it that the designer has pinned down."""
    board = document.board
    id_, lines = board.region(region).id, Sightlines(board)
    expected = {
        other if entry.from_ == id_ else entry.from_
        for entry in board.expect
        for other in (*entry.sees, *entry.hidden)
        if id_ in (entry.from_, other)
    }
    return {
        "sees": sorted(lines.sees(id_)),
        "rolls": sorted(lines.rolls(id_)),
        "expected": sorted(expected),
    }


def play(document: Document, *, region: str, climber: bool, move: Steps, reach: Steps) -> Json:
    board = document.board
    start, graph = board.region(region).id, Graph(board)
    hits = targets(graph, Sightlines(board), start, reach)
    return {
        "moves": distances(graph.steps(climber=climber), [start], move),
        "targets": {id_: vars(target) for id_, target in hits.items()},
    }


def magnet(
    document: Document, *, start: Spot, end: Spot, reach: Annotated[float, Field(gt=0, le=1e9)]
) -> Json:
    board = require_in_workspace(document).board
    return {"path": _magnet.path(picture_of(board), board_size(board), start, end, reach)}


def heights(document: Document) -> Json:
    return height_summary(require_in_workspace(document).board)


def sheets(document: Document) -> Json:
    """Each sheet's name and box. A poster has none."""
    from mapkit.api.render import sheet_layout

    board = require_in_workspace(document).board
    (across, down), width = board_size(board), print_width(board)
    return {
        "sheets": [{"name": name, "box": box} for name, box in sheet_layout(document)],
        "width": length_text(width),
        "table": [round(width), round(width * down / across)],
        "papers": [*PAPERS, POSTER],
    }


QUESTIONS: dict[str, Callable[..., Json]] = {
    question.__name__: question for question in (sight, play, magnet, heights, sheets)
}
