"""Actions that paint the game. What `derive` could overwrite is locked as it is set."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from mapkit.derive.flips import set_sight
from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Text
from mapkit.edits.borders import change_border, set_link
from mapkit.edits.regions import put_regions
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.game.graph import border_entries, border_lengths
from mapkit.game.hexes import hex_of
from mapkit.game.sight import Sightlines
from mapkit.model import OBJECTIVE, Border, Crossing, Map, Region, pair
from mapkit.model.lengths import parse_length
from mapkit.model.papers import paper_name

Zone = Annotated[int, Field(ge=0, le=999_999)]
Pillar = Literal["elevation", "zones"]


@action("the elevation")
def elevation(document: Document, *, ids: list[str], level: Literal[0, 1, 2]) -> Map:
    painted = (replace(_locked(r, "elevation"), elevation=level) for r in _regions(document, ids))
    return put_regions(document.board, painted)


@action("the zone")
def zone(document: Document, *, ids: list[str], number: Zone, present: bool) -> Map:
    def painted(region: Region) -> Region:
        zones = {*region.zones, number} if present else set(region.zones) - {number}
        return replace(_locked(region, "zones", bool(zones)), zones=tuple(sorted(zones)))

    return put_regions(document.board, map(painted, _regions(document, ids)))


@action("the lock")
def lock(document: Document, *, ids: list[str], pillar: Pillar, locked: bool) -> Map:
    return put_regions(
        document.board, (_locked(r, pillar, locked) for r in _regions(document, ids))
    )


@action("Vision Loss")
def vision_loss(document: Document, *, ids: list[str], present: bool) -> Map:
    marked = (replace(region, vision_loss=present) for region in _regions(document, ids))
    return put_regions(document.board, marked)


@action("the spawn")
def spawn(document: Document, *, ids: list[str], team: Text) -> Map:
    marked = (replace(region, spawn=team.strip() or None) for region in _regions(document, ids))
    return put_regions(document.board, marked)


@action("the objective")
def objective(document: Document, *, ids: list[str], present: bool) -> Map:
    def marked(region: Region) -> Region:
        others = [tag for tag in region.tags if tag != OBJECTIVE]
        return replace(region, tags=(*others, *[OBJECTIVE] * present))

    return put_regions(document.board, map(marked, _regions(document, ids)))


@action("the border")
def border(
    document: Document,
    *,
    between: tuple[str, str],
    crossing: Crossing | Literal["next"] | None = None,
    opaque: bool | None = None,
    apart: bool | None = None,
    locked: bool | None = None,
) -> Map:
    board, two = document.board, pair(*between)
    if two not in border_lengths(board):
        raise MapkitError("these regions share no border", "link them instead")
    if crossing == "next":
        crossing = _after(border_entries(board).get(two, Border(two)).crossing)
    keys: dict[str, Any] = {"crossing": crossing, "opaque": opaque, "apart": apart}
    if crossing is not None or locked is not None:
        keys["locked"] = () if locked is False else ("crossing",)
    return change_border(
        board, *two, **{k: value for k, value in keys.items() if value is not None}
    )


@action("the link")
def link(document: Document, *, between: tuple[str, str], crossing: Crossing | None) -> Map:
    return set_link(document.board, *between, crossing)


@action("the flip")
def flip(document: Document, *, between: tuple[str, str]) -> EditResult:
    board = document.board
    if board.hex:
        raise MapkitError("on a hex board, Spires decide who sees whom", "place or lift one")
    a, b = (board.region(id_).id for id_ in between)
    return set_sight(board, a, b, b not in Sightlines(board).sees(a))


@action("the board's settings")
def settings(
    document: Document,
    *,
    name: Text | None = None,
    credit: Text | None = None,
    sight_from: Literal["geometry", "zones"] | None = None,
    rule: Literal["edge", "line"] | None = None,
) -> Map:
    board = document.board
    return replace(
        board,
        name=board.name if name is None else name.strip() or None,
        credit=board.credit if credit is None else credit.strip() or None,
        sight=replace(board.sight, from_=sight_from or board.sight.from_),
        hex=replace(hex_of(board), sight=rule) if rule else board.hex,
    )


@action("the print settings")
def printing(
    document: Document,
    *,
    width: Text | None = None,
    paper: Text | None = None,
    background: Literal["fade", "full", "none"] | None = None,
    pin: Text | None = None,
) -> Map:
    old = document.board.print
    new = replace(
        old,
        paper=paper_name(paper) if paper else old.paper,
        background=background or old.background,
        pin=parse_length(pin) if pin else old.pin,
    )
    if width is not None:
        new = replace(new, width=parse_length(width) if width.strip() else None)
    return replace(document.board, print=new)


def _regions(document: Document, ids: list[str]) -> list[Region]:
    return [document.board.region(id_) for id_ in ids]


def _locked(region: Region, pillar: Pillar, locked: bool = True) -> Region:
    keys = {*region.locked, pillar} if locked else set(region.locked) - {pillar}
    return replace(region, locked=tuple(sorted(keys)))


def _after(crossing: Crossing) -> Crossing:
    order = list(Crossing)
    return order[(order.index(crossing) + 1) % len(order)]
