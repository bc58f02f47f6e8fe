"""The small edits that may be suggested. Each is made so that a later `derive` keeps it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from mapkit.derive.flips import set_sight
from mapkit.derive.ledges import follow_ledges
from mapkit.edits.borders import set_link
from mapkit.edits.hexes import set_spire
from mapkit.edits.painting import paint_border, paint_elevation, paint_tag
from mapkit.edits.regions import change_region, set_zones
from mapkit.edits.stages import set_stages
from mapkit.errors import listed
from mapkit.game.graph import Edge
from mapkit.model import Crossing, Map, Mode
from mapkit.model.parts import OBJECTIVE

Kind = Literal["elevation", "border", "sight", "spire", "spawn", "objective", "clock"]

_ELEVATION_SIZES = {-2: 1.75, -1: 1.25, 1: 1.5, 2: 3.5}
"""By rise. Two elevations up leaves cliffs all round."""


@dataclass(frozen=True)
class Change:
    """One edit, in `words` with no full stop.

    Its `regions` are the one raised or lowered; the two sides of a border, which becomes
    `crossing`; a region, then those that it gains or loses sight of; a Spire's hex; where a spawn
    or an objective moves from and to; or the route of a stage whose clock changes.
    """

    kind: Kind
    words: str
    regions: tuple[str, ...]
    crossing: Crossing | None = None


@dataclass(frozen=True)
class Edit:
    """A change, and how to make it. Two with one `subject` are versions of the same idea.

    `size` is how much it asks of a designer: a ramp is 1.
    """

    change: Change
    subject: tuple[object, ...]
    size: float
    make: Callable[[Map], Map] = field(compare=False)


def make_edits(board: Map, edits: Iterable[Edit]) -> Map:
    for edit in edits:
        board = follow_ledges(board, edit.make(board))
    return board


def change_elevation(board: Map, id_: str, elevation: int) -> Edit:
    old = board.regions[id_].elevation
    verb = "Raise" if elevation > old else "Lower"
    change = Change(
        "elevation", f"{verb} {_name(board, id_)} from elevation {old} to {elevation}", (id_,)
    )
    make = partial(paint_elevation, ids=[id_], elevation=elevation)
    return Edit(change, ("elevation", id_), _ELEVATION_SIZES[elevation - old], make)


def change_crossing(board: Map, edge: Edge, crossing: Crossing) -> Edit:
    a, b = edge.between
    action = {
        Crossing.OPEN: "Add a ramp" if board.rise(a, b) else "Open a way",
        Crossing.CLIMB: "Put a ledge" if board.rise(a, b) else "Put a fence",
        Crossing.BLOCKED: "Shut the way",
    }[crossing]
    what = f"{edge.crossing.colour} {'link' if edge.link else 'border'}"
    words = f"{action} between {_name(board, a, b)} (the {what} becomes {crossing.colour})"
    size = 1.5 if Crossing.BLOCKED in (crossing, edge.crossing) else 1.0

    def make(board: Map) -> Map:
        return (set_link if edge.link else paint_border)(board, a, b, crossing)

    return Edit(Change("border", words, (a, b), crossing), ("border", a, b), size, make)


def change_sight(
    board: Map, id_: str, others: Sequence[str], sees: bool, zone: int | None = None
) -> Edit:
    """Given a `zone`, the region joins or leaves that, and no other is renumbered."""
    lines = "sightlines" if others[1:] else "sightline"
    action = f"Open {'' if others[1:] else 'a '}{lines}" if sees else f"Shut the {lines}"
    words = f"{action} from {_name(board, id_)} to {_name(board, *others)}"

    def make(board: Map) -> Map:
        if zone is not None:
            board = set_zones(board, {id_: {*board.regions[id_].zones} ^ {zone}})
        for other in others:
            board = set_sight(board, id_, other, sees)[0]
        return board

    change = Change("sight", words, (id_, *others))
    # However many lines it stops, it is one wall.
    return Edit(change, ("sight", id_), min(0.75 + len(others) / 4, 2.25), make)


def change_spire(name: str, present: bool) -> Edit:
    words = f"Put a Spire on {name}" if present else f"Take away the Spire on {name}"
    make = partial(set_spire, name=name, present=present)
    return Edit(Change("spire", words, (name,)), ("spire", name), 1.5, make)


def move_spawn(board: Map, team: str, old: str, new: str, stage: int | None) -> Edit:
    """Move a spawn that a `stage` sets, counted from 0, or else a region's own."""

    def make(board: Map) -> Map:
        if stage is not None:
            spawns = {**_mode(board).stages[stage].spawns, team: new}
            board = _change_stage(board, stage, spawns=spawns)
        if stage or board.regions[old].spawn != team:
            return board
        return change_region(change_region(board, old, spawn=None), new, spawn=team)

    when = "" if stage is None else f' in "{_mode(board).titles[stage]}"'
    words = f"Move the {board.team_title(team)} spawn{when} from {_name(board, old)}"
    words += f" to {_name(board, new)}"
    if stage and team not in board.stages[stage].spawns:
        words = f"Give {board.team_title(team)} a spawn at {_name(board, new)}{when}"
    return Edit(Change("spawn", words, (old, new)), ("spawn", old, stage), 2.0, make)


def move_objective(board: Map, old: str, new: str, stage: int | None) -> Edit:
    """Move the point of a `stage`, counted from 0, or else an objective."""

    def make(board: Map) -> Map:
        if stage is not None:
            return _change_stage(board, stage, route=(new,))
        return paint_tag(paint_tag(board, [old], OBJECTIVE, False), [new], OBJECTIVE, True)

    what = "objective" if stage is None else f'point of "{_mode(board).titles[stage]}"'
    words = f"Move the {what} from {_name(board, old)} to {_name(board, new)}"
    return Edit(Change("objective", words, (old, new)), ("objective", old, stage), 2.5, make)


def change_clock(board: Map, stage: int, turns: int) -> Edit:
    old, title = _mode(board).stages[stage], _mode(board).titles[stage]
    words = f'Change the clock of "{title}" from {old.turns} turns to {turns}'
    make = partial(_change_stage, stage=stage, turns=turns)
    size = 0.5 + abs(turns - old.turns) / 12
    return Edit(Change("clock", words, old.route), ("clock", stage), size, make)


def _change_stage(board: Map, stage: int, **fields: Any) -> Map:
    stages = list(_mode(board).stages)
    stages[stage] = replace(stages[stage], **fields)
    return set_stages(board, stages)


def _mode(board: Map) -> Mode:
    assert board.mode
    return board.mode


def _name(board: Map, *ids: str) -> str:
    return listed((f'"{board.regions[id_].title}"' for id_ in ids), len(ids))
