"""Actions that read the picture or the heightmap: framing, tracing, deriving and lint's fixes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

import shapely
from pydantic import Field

from mapkit.api.pictures import import_picture
from mapkit.derive.pipeline import derivation
from mapkit.derive.summary import report_lines
from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Pixels
from mapkit.editor.previews import picture_of
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits.shapes import fill_area
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size, picture_size
from mapkit.geometry.shapes import snap_to_grid
from mapkit.lint.check import check
from mapkit.lint.registry import rule_named
from mapkit.model import Map

Four = tuple[Pixels, Pixels, Pixels, Pixels]
Budget = Annotated[int, Field(ge=0, le=999_999)]


@action("the crop and turn")
def frame(
    document: Document, *, crop: Four | None = None, turn: Pixels | Literal["auto"] = 0
) -> EditResult:
    """`crop` is in board pixels, which are the picture's unless the map has a `size` of its own."""
    board = require_in_workspace(document).board
    box = None
    if crop and board.picture:
        ratios = [
            a / b for a, b in zip(picture_size(board.picture), board_size(board), strict=True)
        ]
        box = [edge * ratio for edge, ratio in zip(crop, ratios * 2, strict=True)]
    imported = import_picture(document.path, crop=box, rotate=turn)
    return Document.open(document.path), imported.notes


@action("the outline")
def outline(document: Document) -> Map:
    from mapkit.derive.tracing.level import level_outline

    board = require_in_workspace(document).board
    picture = picture_of(board)
    scale = [a / b for a, b in zip(board_size(board), picture.size, strict=True)]
    level = shapely.transform(level_outline(picture), lambda points: points * scale)
    if level.is_empty:
        raise MapkitError("there is no level in this picture", "draw its outline with the pen")
    return fill_area(board, snap_to_grid(level))


@action("the trace")
def trace(
    document: Document,
    *,
    source: Literal["lines", "colours", "heightmap"],
    count: Annotated[int, Field(ge=1)] | None = None,
    replacing: bool = False,
) -> EditResult:
    from mapkit.api.trace import traced

    return traced(require_in_workspace(document), source, count=count, replace=replacing)


@action("deriving")
def derive(
    document: Document,
    *,
    repack: bool = False,
    max_zones: Budget | None = None,
    max_per_region: Budget | None = None,
) -> EditResult:
    """A budget of None stays as the map has it, and 0 is no limit."""
    result = derivation(
        require_in_workspace(document).board,
        repack=repack,
        max_zones=max_zones,
        max_per_region=max_per_region,
    )
    notes = [*report_lines(result), *result.remarks] or ["Derive found nothing to change."]
    return result.board, [*notes, *_lacking(result.board)]


@action("the levels")
def levels(document: Document, *, low: float, high: float) -> Map:
    return _regrounded(document, levels=(low, high))


@action("the matching points")
def anchors(document: Document, *, points: Annotated[list[Four], Field(max_length=100)]) -> Map:
    rounded = tuple(tuple(round(number, 1) for number in point) for point in points)
    return _regrounded(document, anchors=rounded)


@action("the no-data value")
def nodata(document: Document, *, value: float | None) -> Map:
    return _regrounded(document, nodata=value)


@action("the fix")
def fix(document: Document, *, rule: str, message: str, regions: list[str]) -> Map:
    """A fix is a function, which cannot come back from the page, so its finding is found again."""
    for finding in check(
        require_in_workspace(document) if rule_named(rule).slow else document, select=[rule]
    ):
        if finding.fix and _is_same(finding.message, message, finding.regions, regions):
            return finding.fix.edit(document.board)
    raise MapkitError("this finding is no longer there", "the list is being brought up to date")


def _lacking(board: Map) -> Iterator[str]:
    """What deriving had to do without, and what the designer can do about it."""
    if board.heightmap or board.hex:
        return
    yield "With no heightmap, elevations (E) and blue borders (B) are yours to paint."
    has_walls = board.walls or any(border.opaque for border in board.borders)
    if board.sight_from == "geometry" and not has_walls:
        yield "There are no walls yet, so sight is generous. Draw them (W), and derive again."


def _is_same(found: str, shown: str, mine: Collection[str], theirs: Collection[str]) -> bool:
    # With all the rules running, a message may go on to say what follows from it.
    return shown.startswith(found) and list(mine) == list(theirs)


def _regrounded(document: Document, **keys: Any) -> Map:
    """Change the heightmap's settings. Once it has levels, unlocked elevations follow."""
    board = require_in_workspace(document).board
    if board.heightmap is None:
        raise MapkitError("this map has no heightmap", "drop one on the page")
    ground = replace(board.heightmap, **keys)
    board = document.changed(replace(board, heightmap=ground)).board
    read_heights(board)
    return derivation(board, only=["elevation"]).board if ground.levels else board
