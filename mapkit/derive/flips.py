"""Saying outright whether one region sees another."""

from collections.abc import Mapping
from dataclasses import replace

from mapkit.derive.evidence import within_sight_limit
from mapkit.derive.report import changes_between
from mapkit.edits.painting import keep_sight_source
from mapkit.edits.regions import put_regions, set_zones
from mapkit.edits.zone_names import carry_zone_names
from mapkit.errors import MapkitError, listed
from mapkit.game.sight import Sightlines
from mapkit.model import Expectation, Map, Pair, pair
from mapkit.zones.budget import over_budget
from mapkit.zones.demands import ContradictionError, demands_of
from mapkit.zones.groups import group_of
from mapkit.zones.plan import Planner


def set_sight(board: Map, a: str, b: str, sees: bool) -> tuple[Map, list[str]]:
    """Make it an expectation that two regions do or don't see each other, and renumber to meet it.

    No other pair changes. Locked zones give way if they have to, and then a note says so.
    """
    one, other = board.region(a), board.region(b)
    if not board.kind.has_zones:
        raise MapkitError("a hex board has no zones", "add or take away a Spire")
    if one is other:
        raise MapkitError("every region sees itself", "choose another region")
    if sees and (lost := [r.title for r in (one, other) if r.vision_loss]):
        raise MapkitError(f'"{lost[0]}" is Vision Loss, so it sees nobody', "clear that first")
    within_sight_limit(board)
    new, notes = rezone_pairs(board, {pair(one.id, other.id): sees})
    return replace(new, expect=_replace_expectation(board, one.id, other.id, sees)), notes


def rezone_pairs(board: Map, wanted: Mapping[Pair, bool]) -> tuple[Map, list[str]]:
    """Renumber so that each of these pairs sees, or doesn't, and no other pair changes."""
    zones = _zones_for(board, wanted)
    new = keep_sight_source(board, set_zones(board, zones))
    overruled = [f'"{r.title}"' for id_ in zones if "zones" in (r := board.regions[id_]).locked]
    notes = [f"The locked zones of {listed(overruled)} had to change."] if overruled else []
    if over_budget(new) and not over_budget(board):
        notes.append("The zones are now over the map's budget. Derive again to get within it.")
    new, renamed = carry_zone_names(board, new)
    return new, notes + renamed


def without_expectation(board: Map, a: str, b: str) -> tuple[Expectation, ...]:
    """The board's expectations, with no word on this pair."""
    entries = zip(board.expect, _silent_on(board, a, b), strict=True)
    return tuple(new for old, new in entries if new.sees or new.hidden or new == old)


def _zones_for(board: Map, wanted: Mapping[Pair, bool]) -> dict[str, tuple[int, ...]]:
    """The regions whose zones change, with their new zones."""
    sight = Sightlines(board)
    flips = tuple(
        Expectation(a, (b,), ()) if sees else Expectation(a, (), (b,))
        for (a, b), sees in wanted.items()
        if (b in sight.sees(a)) != sees
    )
    if not flips:
        return {}
    ways = []
    for keep_locks in (True, False) if any(r.locked for r in board.regions.values()) else (False,):
        unlocked = () if keep_locks else (replace(r, locked=()) for r in board.regions.values())
        trial = replace(put_regions(board, unlocked), expect=flips, symmetry=None)
        try:
            ways.append(_amend_zones(trial, {id_ for two in wanted for id_ in two}))
        except ContradictionError:
            continue
    new = next(way for way in ways if len(_find_flipped_pairs(board, way)) == len(flips))
    regions = (r for r in new.regions.values() if not r.vision_loss)
    return {r.id: r.zones for r in regions if r.zones != board.regions[r.id].zones}


def _amend_zones(board: Map, ends: set[str]) -> Map:
    demands = demands_of(board, None)
    # Regions that have no zone yet are no business of this pair's.
    concerned = (i for i, id_ in enumerate(demands.ids) if board.regions[id_].zones or id_ in ends)
    demands = replace(demands, needs_zone=demands.needs_zone & group_of(concerned))
    planner = Planner(board, demands)
    return planner.apply(planner.amend(demands.current))


def _find_flipped_pairs(old: Map, new: Map) -> list[Pair]:
    changes = changes_between(old, new)
    return changes.sight_gained + changes.sight_lost


def _replace_expectation(board: Map, a: str, b: str, sees: bool) -> tuple[Expectation, ...]:
    """The board's expectations, with this as the only word on the pair."""
    entries = _silent_on(board, a, b)
    place = next((i for i, entry in enumerate(entries) if entry.from_ == a), len(entries))
    own = entries[place] if place < len(entries) else Expectation(a)
    entries[place : place + 1] = [
        replace(own, sees=(*own.sees, b)) if sees else replace(own, hidden=(*own.hidden, b))
    ]
    return tuple(entry for entry in entries if entry.sees or entry.hidden or entry in board.expect)


def _silent_on(board: Map, a: str, b: str) -> list[Expectation]:
    entries = []
    for entry in board.expect:
        far = {a: b, b: a}.get(entry.from_)
        seen, hidden = (tuple(r for r in rs if r != far) for rs in (entry.sees, entry.hidden))
        entries.append(Expectation(entry.from_, seen, hidden))
    return entries
