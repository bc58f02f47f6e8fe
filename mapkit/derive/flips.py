"""Saying outright whether one region sees another."""

from dataclasses import replace

from mapkit.derive.evidence import within_sight_limit
from mapkit.derive.report import changes_between
from mapkit.derive.zones.budget import over_budget
from mapkit.derive.zones.demands import ContradictionError, demands_of
from mapkit.derive.zones.groups import group_of
from mapkit.derive.zones.plan import Planner
from mapkit.edits.regions import put_regions, set_zones
from mapkit.edits.zone_names import carry_zone_names
from mapkit.errors import MapkitError, listed
from mapkit.game.sight import Sightlines
from mapkit.model import Expectation, Map, Pair


def set_sight(board: Map, a: str, b: str, sees: bool) -> tuple[Map, list[str]]:
    """Make it an expectation that two regions do or don't see each other, and renumber to meet it.

    No other pair changes. Locked zones give way if they have to, and then a note says so.
    """
    one, other = board.region(a), board.region(b)
    if board.hex:
        raise MapkitError("a hex board has no zones", "add or take away a Spire")
    if one is other:
        raise MapkitError("every region sees itself", "choose another region")
    if sees and (lost := [r.title for r in (one, other) if r.vision_loss]):
        raise MapkitError(f'"{lost[0]}" is Vision Loss, so it sees nobody', "clear that first")
    within_sight_limit(board)
    zones = _zones_for(board, one.id, other.id, sees)
    new = replace(set_zones(board, zones), expect=_expecting(board, one.id, other.id, sees))
    overruled = [f'"{r.title}"' for id_ in zones if "zones" in (r := board.regions[id_]).locked]
    notes = [f"The locked zones of {listed(overruled)} had to change."] if overruled else []
    if over_budget(new) and not over_budget(board):
        notes.append("The zones are now over the map's budget. Derive again to get within it.")
    new, renamed = carry_zone_names(board, new)
    return new, notes + renamed


def _zones_for(board: Map, a: str, b: str, sees: bool) -> dict[str, tuple[int, ...]]:
    """The regions whose zones change, with their new zones."""
    if (b in Sightlines(board).sees(a)) == sees:
        return {}
    flip = Expectation(a, (b,), ()) if sees else Expectation(a, (), (b,))
    ways = []
    for keep_locks in (True, False) if any(r.locked for r in board.regions.values()) else (False,):
        unlocked = () if keep_locks else (replace(r, locked=()) for r in board.regions.values())
        trial = replace(put_regions(board, unlocked), expect=(flip,))
        try:
            ways.append(_amended(trial, a, b))
        except ContradictionError:
            continue
    new = next(way for way in ways if len(_flipped(board, way)) == 1)
    regions = (r for r in new.regions.values() if not r.vision_loss)
    return {r.id: r.zones for r in regions if r.zones != board.regions[r.id].zones}


def _amended(board: Map, a: str, b: str) -> Map:
    demands = demands_of(board, None)
    # Regions that have no zone yet are no business of this pair's.
    concerned = (
        i for i, id_ in enumerate(demands.ids) if board.regions[id_].zones or id_ in (a, b)
    )
    demands = replace(demands, needs_zone=demands.needs_zone & group_of(concerned))
    planner = Planner(board, demands)
    return planner.apply(planner.amend(demands.current))


def _flipped(old: Map, new: Map) -> list[Pair]:
    changes = changes_between(old, new)
    return changes.sight_gained + changes.sight_lost


def _expecting(board: Map, a: str, b: str, sees: bool) -> tuple[Expectation, ...]:
    """The board's expectations, with this as the only word on the pair."""
    entries = []
    for entry in board.expect:
        far = {a: b, b: a}.get(entry.from_)
        seen, hidden = (tuple(r for r in rs if r != far) for rs in (entry.sees, entry.hidden))
        entries.append(Expectation(entry.from_, seen, hidden))
    place = next((i for i, entry in enumerate(entries) if entry.from_ == a), len(entries))
    own = entries[place] if place < len(entries) else Expectation(a)
    entries[place : place + 1] = [
        replace(own, sees=(*own.sees, b)) if sees else replace(own, hidden=(*own.hidden, b))
    ]
    return tuple(entry for entry in entries if entry.sees or entry.hidden or entry in board.expect)
