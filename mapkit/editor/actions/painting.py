"""Actions that paint the game. What `derive` could overwrite is locked as it is set."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Spot, Text
from mapkit.edits import painting
from mapkit.edits.borders import put_links, set_link
from mapkit.edits.stages import set_stages
from mapkit.edits.zone_names import name_zone
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.game.hexes import hex_of
from mapkit.model import OBJECTIVE, Crossing, Map, limits
from mapkit.model.lengths import parse_length
from mapkit.model.panels import with_link_places
from mapkit.model.papers import paper_name

Zone = Annotated[int, Field(ge=0, le=999_999)]


@action("the elevation")
def elevation(document: Document, *, ids: list[str], level: Literal[0, 1, 2]) -> Map:
    return painting.paint_elevation(document.board, ids, level)


@action("the zone")
def zone(document: Document, *, ids: list[str], number: Zone, present: bool) -> Map:
    return painting.paint_zone(document.board, ids, number, present)


@action("the zone's name")
def zone_name(document: Document, *, number: Zone, name: Text) -> Map:
    return name_zone(document.board, number, name)


@action("the lock")
def lock(document: Document, *, ids: list[str], pillar: painting.Lockable, locked: bool) -> Map:
    return painting.set_locks(document.board, ids, pillar, locked)


@action("Vision Loss")
def vision_loss(document: Document, *, ids: list[str], present: bool) -> Map:
    if present:
        return painting.mark_vision_loss(document.board, ids)
    return painting.change_regions(document.board, ids, vision_loss=False)


@action("the spawn")
def spawn(document: Document, *, ids: list[str], team: Text) -> Map:
    return painting.change_regions(document.board, ids, spawn=team.strip() or None)


@action("moving the spawn")
def move_spawn(document: Document, *, team: Text, between: tuple[str, str]) -> Map:
    """From the first region to the second, in the stages too."""
    board = document.board
    old, new = map(board.region, between)
    if new.spawn not in (None, team) and old.spawn == team:
        cause = f'"{new.title}" is the spawn of {board.team_title(new.spawn)}'
        raise MapkitError(cause, "move that one away first")
    if old.spawn == team:
        board = painting.change_regions(board, [old.id], spawn=None)
        board = painting.change_regions(board, [new.id], spawn=team)
    stages = (
        replace(stage, spawns={**stage.spawns, team: new.id})
        if stage.spawns.get(team) == old.id
        else stage
        for stage in board.stages
    )
    return set_stages(board, stages)


@action("the objective")
def objective(document: Document, *, ids: list[str], present: bool) -> Map:
    return painting.paint_tag(document.board, ids, OBJECTIVE, present)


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
    return painting.paint_border(
        document.board, *between, crossing, opaque=opaque, apart=apart, locked=locked
    )


@action("the link")
def link(
    document: Document,
    *,
    between: tuple[str, str],
    crossing: Crossing | None,
    places: tuple[Spot, Spot] | None = None,
) -> EditResult:
    """`places` are where its two ends were pointed at, each on its own panel."""
    gone = [k for k in document.board.links if not crossing and {*k.between} == {*between}]
    note = "Derive will find this way again. To do without it for good, keep it and make it red."
    board = set_link(document.board, *between, crossing)
    if places and crossing:
        drawn = next(k for k in board.links if {*k.between} == {*between})
        ends = {id_: (round(x), round(y)) for id_, (x, y) in zip(between, places, strict=True)}
        board = put_links(board, {drawn.between: with_link_places(board, drawn, ends)})
    return board, [note for link in gone[:1] if link.derived]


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
    kit: bool | None = None,
    pins_per_team: Annotated[int, Field(ge=0, le=limits.PINS)] | None = None,
) -> Map:
    old = document.board.print
    new = replace(
        old,
        paper=paper_name(paper) if paper else old.paper,
        background=background or old.background,
        kit=old.kit if kit is None else kit,
        pin=parse_length(pin) if pin else old.pin,
        pins_per_team=old.pins_per_team if pins_per_team is None else pins_per_team or None,
    )
    if width is not None:
        new = replace(new, width=parse_length(width) if width.strip() else None)
    return replace(document.board, print=new)
