"""What the page can ask of a map without changing it."""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field

from mapkit.api.derive import derived_cuts
from mapkit.api.query import expected_pairs, query_map
from mapkit.editor.actions.blocking_out import axis
from mapkit.editor.actions.camera import plan, wire_box
from mapkit.editor.actions.clues import arenas, clue_reach, reading, underpass_offers
from mapkit.editor.actions.matches import trails
from mapkit.editor.actions.sight import fewer_zones, held, hidden, undrawn
from mapkit.editor.actions.terrain import evidence, places, stranded
from mapkit.editor.arguments import Spot, Stroke
from mapkit.editor.background_paint import looks, paint
from mapkit.editor.characters import roster
from mapkit.editor.live_games import GAME_QUESTIONS
from mapkit.editor.magnet import Magnet
from mapkit.editor.one_panel import on_panel
from mapkit.editor.previews import height_summary, picture_of
from mapkit.editor.rosters import rosters_beside
from mapkit.editor.scene import Json
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits.strokes import uncut_parts
from mapkit.files.document import Document
from mapkit.files.pictures import board_size
from mapkit.model.lengths import length_text
from mapkit.model.papers import PAPERS, POSTER

Steps = Annotated[int, Field(ge=0)]

_magnet = Magnet()


def sight(document: Document, *, region: str) -> Json:
    """Whom a region sees, and the pairs of it that the designer has pinned down."""
    answer = query_map(document, region)
    expected = expected_pairs(document.board, answer["region"])
    return {"sees": answer["sees"], "rolls": answer["rolls"], "expected": expected}


def play(document: Document, *, region: str, climber: bool, move: Steps, reach: Steps) -> Json:
    answer = query_map(document, region, move=move, climber=climber, range=reach)
    targets = {id_: {"roll": False} | target for id_, target in answer["targets"].items()}
    return {"moves": answer["moves"], "targets": targets}


@on_panel
def magnet(
    document: Document, *, start: Spot, end: Spot, reach: Annotated[float, Field(gt=0, le=1e9)]
) -> Json:
    board = require_in_workspace(document).board
    return {"path": _magnet.path(picture_of(board), board_size(board), start, end, reach)}


@on_panel
def heights(document: Document) -> Json:
    """The histogram, and the levels that deriving would use."""
    summary = height_summary(require_in_workspace(document).board)
    return summary | {"levels": derived_cuts(document)}


@on_panel
def uncut(document: Document, *, strokes: list[Stroke], only: Sequence[str] = ()) -> Json:
    """For each knife stroke, the parts that are not borders yet."""
    parts = (uncut_parts(document.board, stroke, only) for stroke in strokes)
    return {"parts": [[part._asdict() for part in own] for own in parts]}


def sheets(document: Document, *, counters: bool = False) -> Json:
    """Each sheet's name and box. A poster has none."""
    from mapkit.api.render import lay_out_sheets

    layout = lay_out_sheets(require_in_workspace(document), counters=counters)
    return {
        "sheets": [{"name": name, "box": box} for name, box in layout.sheets],
        "panels": [
            {"id": id_, "shift": shift, "box": box} for id_, (shift, box) in layout.panels.items()
        ],
        "width": length_text(layout.width),
        "table": [round(side) for side in layout.size],
        "pages": layout.pages,
        "narrower": layout.narrower,
        "papers": [*PAPERS, POSTER],
        "rosters": list(rosters_beside(document)),
    }


QUESTIONS: dict[str, Callable[..., Json]] = {
    question.__name__: question
    for question in (
        sight,
        play,
        *GAME_QUESTIONS,
        magnet,
        heights,
        uncut,
        held,
        hidden,
        undrawn,
        fewer_zones,
        sheets,
        roster,
        wire_box,
        plan,
        places,
        stranded,
        evidence,
        trails,
        clue_reach,
        reading,
        arenas,
        underpass_offers,
        axis,
        paint,
        looks,
    )
}
