"""Making a board from a screenshot alone: places, traced walls, cover, ledges and ramps."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from mapkit.api.terrain import add_cover, find_stranded, lacks_evidence
from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Spot, Text
from mapkit.editor.jobs import report
from mapkit.editor.one_panel import on_panel
from mapkit.editor.scene import Json, lines_of
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits import painting
from mapkit.errors import counted, listed
from mapkit.files.document import Document
from mapkit.game.graph import border_entries
from mapkit.model import Crossing, Map, Pair, pair

Path = Annotated[list[Spot], Field(min_length=1, max_length=20_000)]


@action("the place")
@on_panel
def place(document: Document, *, path: Path, name: Text = "") -> EditResult:
    from mapkit.api.places import add_place

    board, notes = add_place(require_in_workspace(document).board, path, name.strip() or None)
    return board, [*notes, *_describe_proposals(document.board, board)]


@action("moving the place")
@on_panel
def move_place(document: Document, *, region: str, path: Path) -> EditResult:
    from mapkit.api import places

    board = places.move_place(require_in_workspace(document).board, region, path)
    lost = places.describe_lost_ground(document.board, board, region)
    return board, [*lost, *_describe_proposals(document.board, board)]


@action("removing the place")
@on_panel
def remove_place(document: Document, *, region: str) -> EditResult:
    from mapkit.api import places

    board = places.move_place(require_in_workspace(document).board, region, None)
    lost = places.describe_lost_ground(document.board, board, region)
    return board, [*lost, *_describe_proposals(document.board, board)]


def _describe_proposals(before: Map, after: Map) -> list[str]:
    """A note of the elevations and ramps that came with a change of places."""
    was = {id_: region.elevation for id_, region in before.regions.items()}
    proposals = [
        f'elevation {region.elevation} for "{region.title}"'
        for id_, region in after.regions.items()
        if region.elevation != was.get(id_, 0) and "elevation" not in region.locked
    ]
    if ramps := _find_ramps(after) - _find_ramps(before):
        proposals.append(counted(len(ramps), "ramp"))
    if not proposals or after.ground.has_heights:
        return []
    return [f"Proposed {listed(proposals)}. If that is wrong, use Elevation (E) or Ramp (Shift+B)."]


def _find_ramps(board: Map) -> set[Pair]:
    return {pair(*b.between) for b in board.borders if b.crossing is Crossing.OPEN and b.locked}


@action("reading the walls", mirrored=False)
@on_panel
def trace_walls(document: Document) -> EditResult:
    from mapkit.api.trace import trace_map

    traced = trace_map(require_in_workspace(document), source=None, walls=True, progress=report)
    read = [f"Read {counted(len(traced.walls), 'wall')} from the picture."] if traced.walls else []
    return traced.board, [*read, *traced.notes]


@action("the cover")
@on_panel
def cover(
    document: Document,
    *,
    path: Path,
    brush: Annotated[float, Field(gt=0, le=1e6)],
    levels: Annotated[float, Field(gt=0, le=100)] | None,
) -> Map:
    return add_cover(require_in_workspace(document).board, path, brush, levels)


@action("the ramp")
@on_panel
def ramps(document: Document, *, borders: list[tuple[str, str]], present: bool) -> EditResult:
    """A ramp, stairs or a door is a locked black border. Without it, the border is derived."""
    board, entries = document.board, border_entries(document.board)
    shut = {two for two, entry in entries.items() if entry.crossing is not Crossing.OPEN}
    chosen = [two for two in borders if not present or pair(*two) in shut]
    for a, b in chosen:
        opaque = False if present else None
        board = painting.paint_border(board, a, b, Crossing.OPEN, opaque=opaque, locked=present)
    return board, [] if chosen else ["This border is black already: anyone can cross it."]


@action("guessing the doors")
def guess_doors(document: Document, *, panel: str | None = None) -> EditResult:
    from mapkit.api.screenshot import add_missing_doors

    board, notes = add_missing_doors(document.board, panel)
    return board, notes or ["No door or ramp would help: what is left is high ground, or apart."]


@action("ledges")
def ledges(document: Document, *, present: bool) -> Map:
    return replace(document.board, ledges=present)


@on_panel
def places(document: Document) -> Json:
    """The points of each region's place."""
    from mapkit.api.places import list_places

    found = list_places(require_in_workspace(document).board)
    return {"places": [[id_, lines_of(shape)[0]] for id_, shape in found.items()]}


def stranded(document: Document) -> Json:
    """The ground that walkers cannot reach, and whether borders follow painted elevations."""
    board = document.board
    climbers, nobody = find_stranded(board)
    is_painted = not board.ground.has_heights
    return {"climbers": climbers, "nobody": nobody, "ledges": board.ledges if is_painted else None}


@on_panel
def evidence(document: Document) -> Json:
    """Whether sight has too little to go on, and whether the picture has walls yet to be read."""
    if not lacks_evidence(document.board):
        return {"lacking": False, "unread": False}
    from mapkit.api.screenshot import has_unread_walls

    return {"lacking": True, "unread": has_unread_walls(require_in_workspace(document).board)}
