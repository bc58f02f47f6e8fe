"""Actions that read the picture or the heightmap: framing, tracing, deriving and lint's fixes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from mapkit.api.derive import Derivation, derivation_lines, derive_map
from mapkit.api.lint import fix_finding, reads_evidence
from mapkit.api.pictures import import_picture
from mapkit.api.terrain import lacks_evidence
from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.actions.sight import Budget
from mapkit.editor.arguments import Pixels
from mapkit.editor.jobs import report
from mapkit.editor.one_panel import on_panel, panel_board
from mapkit.editor.previews import picture_of
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits.on_panel import put_panel_map
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size, picture_size
from mapkit.model import Map

Four = tuple[Pixels, Pixels, Pixels, Pixels]


@action("the crop and turn", mirrored=False)
def frame(
    document: Document,
    *,
    crop: Four | None = None,
    turn: Pixels | Literal["auto"] = 0,
    panel: str | None = None,
) -> EditResult:
    """`crop` is in board pixels, which are the picture's unless the map has a `size` of its own."""
    board = panel_board(require_in_workspace(document).board, panel)
    box = None
    if document.board.storey(panel):  # Storeys are framed together, by the main picture.
        board, panel = panel_board(document.board, None), None
    if crop and board.picture:
        ratios = [
            a / b for a, b in zip(picture_size(board.picture), board_size(board), strict=True)
        ]
        box = [edge * ratio for edge, ratio in zip(crop, ratios * 2, strict=True)]
    imported = import_picture(document, crop=box, rotate=turn, panel=panel)
    return imported.board, imported.notes


@action("the outline", mirrored=False)
@on_panel
def outline(document: Document) -> Map:
    from mapkit.api.trace import outline_level

    board = require_in_workspace(document).board
    return outline_level(board, picture_of(board))


@action("the trace", mirrored=False)
def trace(
    document: Document,
    *,
    source: Literal["lines", "colours", "heightmap"],
    count: Annotated[int, Field(ge=1)] | None = None,
    replacing: bool = False,
    walls: bool = False,
    panel: str | None = None,
) -> EditResult:
    from mapkit.api.trace import trace_map

    traced = trace_map(
        require_in_workspace(document),
        source=source,
        count=count,
        replace=replacing,
        walls=walls,
        progress=report,
        panel=panel,
    )
    return traced.board, traced.notes


@action("deriving", mirrored=False)
def derive(document: Document) -> EditResult:
    result = derive_map(require_in_workspace(document), progress=report)
    return result.board, [*_describe(result), *_missing_evidence(result.board)]


@action("deriving", mirrored=False)
def derive_zones(
    document: Document,
    *,
    repack: bool = False,
    max_zones: Budget | None = None,
    max_per_region: Budget | None = None,
) -> EditResult:
    """A budget of None stays as the map has it, and 0 is no limit."""
    result = derive_map(
        require_in_workspace(document),
        only="zones",
        repack=repack,
        max_zones=max_zones,
        max_per_region=max_per_region,
        progress=report,
    )
    return result.board, _describe(result, verbose=True)


def _describe(result: Derivation, *, verbose: bool = False) -> list[str]:
    lines = [*derivation_lines(result, verbose=verbose), *result.remarks]
    return lines or ["Derive found nothing to change."]


@action("the levels", mirrored=False)
def levels(document: Document, *, low: float, high: float, panel: str | None = None) -> Map:
    return _change_heightmap(document, panel, levels=(low, high))


@action("the matching points", mirrored=False)
def anchors(
    document: Document,
    *,
    points: Annotated[list[Four], Field(max_length=100)],
    panel: str | None = None,
) -> Map:
    rounded = tuple(tuple(round(number, 1) for number in point) for point in points)
    return _change_heightmap(document, panel, anchors=rounded)


@action("the no-data value", mirrored=False)
def nodata(document: Document, *, value: float | None, panel: str | None = None) -> Map:
    return _change_heightmap(document, panel, nodata=value)


@action("the fix", mirrored=False)
def fix(document: Document, *, rule: str, id: str) -> Map:
    """A fix is a function, which cannot come back from the page, so its finding is found again."""
    if reads_evidence(rule):
        require_in_workspace(document)
    return fix_finding(document, rule, lambda finding: finding.id == id)


def _missing_evidence(board: Map) -> Iterator[str]:
    """What deriving had to do without, and what the designer can do about it."""
    if board.ground.has_heights or not board.kind.has_zones:
        return
    if not board.ledges:
        yield "With no heightmap, elevations (E) and blue borders (B) are yours to paint."
    has_walls = board.walls or any(border.opaque for border in board.borders)
    if board.sight_from == "geometry" and not (has_walls or lacks_evidence(board)):
        yield "There are no walls yet, so sight is generous. Draw them (W), and derive again."


def _change_heightmap(document: Document, panel: str | None, **keys: Any) -> Map:
    """Change the heightmap's settings. Once it has levels, unlocked elevations follow."""
    board = panel_board(require_in_workspace(document).board, panel)
    if board.heightmap is None:
        raise MapkitError("this map has no heightmap", "drop one on the page")
    ground = replace(board.heightmap, **keys)
    changed = document.changed(
        put_panel_map(document.board, panel, replace(board, heightmap=ground))
    )
    read_heights(panel_board(changed.board, panel))
    return derive_map(changed, only="elevation").board if ground.levels else changed.board
