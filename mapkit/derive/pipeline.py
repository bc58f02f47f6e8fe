"""Deriving a board's three pillars from its evidence. Nothing that is locked is changed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Literal

import numpy as np

from mapkit.derive.doors import find_needless_guesses
from mapkit.derive.drift import drifted_apart, drifted_crossings, drifted_elevations, drifted_links
from mapkit.derive.evidence import Evidence, within_sight_limit
from mapkit.derive.lifts import describe_lifts
from mapkit.derive.little_evidence import describe_scarcity, unfounded_sight
from mapkit.derive.report import Derivation, WrongPair, Zoning, changes_between
from mapkit.derive.sight_overrides import exposure_in, overruling_remarks
from mapkit.derive.undrawn_ground import explain_blindness
from mapkit.edits.borders import put_links, set_apart, set_crossings
from mapkit.edits.doors import shut_guessed_way
from mapkit.edits.regions import set_elevations
from mapkit.edits.zone_names import carry_zone_names
from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.progress import Progress, silent
from mapkit.zones.budget import over_budget
from mapkit.zones.demands import Demands, demands_of
from mapkit.zones.plan import Planner

PILLARS = ("elevation", "borders", "zones")
SightFrom = Literal["geometry", "zones"]


def derivation(
    board: Map,
    *,
    only: Iterable[str] | None = None,
    sight_from: SightFrom | None = None,
    repack: bool = False,
    max_zones: int | None = None,
    max_per_region: int | None = None,
    progress: Progress = silent,
    ledges: bool = False,
) -> Derivation:
    """Derive some of `PILLARS`, by default all. A budget of None is the map's, and 0 is none."""
    pillars = _choose_pillars(only)
    tunes_zones = bool(sight_from or repack) or (max_zones, max_per_region) != (None, None)
    _check_options(board, pillars, tunes_zones, sight_from, [max_zones, max_per_region])
    new, zoning = replace(board, ledges=True) if ledges else board, None
    if zoned := "zones" in pillars and board.kind.has_zones and bool(board.regions):
        within_sight_limit(board)
        new = _with_sight_settings(new, sight_from, max_zones, max_per_region)
    traced = zoned and new.sight_from == "geometry"
    evidence = Evidence(new, progress)
    remarks = _remarks(evidence, pillars, asked=only is not None, traced=traced)
    if traced or pillars != {"zones"}:
        new = evidence.ground.record_settings(new)
    if "elevation" in pillars:
        new = set_elevations(new, drifted_elevations(evidence))
    if "borders" in pillars:
        new = _with_borders(new, evidence)
        if shut := find_needless_guesses(new, evidence.ground):
            for two in shut:
                new = shut_guessed_way(new, *two)
            evidence = Evidence(new, progress)  # Sight must stop at the doors that are shut.
            new = _with_borders(new, evidence)
            names = listed(" – ".join(new.regions[id_].title for id_ in two) for two in shut)
            remarks.append(f"Shut the guessed ways that no player took or needs: {names}.")
        remarks += describe_lifts(new, evidence.ground)
    if zoned:
        budgets = [(b.sight.max_zones, b.sight.max_per_region) for b in (board, new)]
        demands = demands_of(new, evidence.exposures if traced else None)
        new, zoning = _derive_zones(new, demands, repack, budgets[0] != budgets[1], progress)
        remarks += _without_footing(evidence) if traced else []
        new, renamed = carry_zone_names(board, new)
        remarks += renamed
        remarks += overruling_remarks(new, exposure_in(evidence, all_at_once=True))
        remarks += explain_blindness(new)
        remarks += _unknown_in_expectations(board)
        if not (traced or sight_from or board.sight.from_):
            remarks.append(
                "The map had zones, so who sees whom is kept. " + advise("derive-from-geometry")
            )
        if share := unfounded_sight(new):
            cause, step = describe_scarcity(new, share)
            remarks.append(f"There is too little to go on: {cause}. Next, " + step + ".")
        if over_budget(new):
            remarks.append("Locked zones keep the board over its budget.")
    return Derivation(new, changes_between(board, new), zoning, tuple(remarks))


def _with_borders(board: Map, evidence: Evidence) -> Map:
    board = replace(board, walls=evidence.ground.walls())
    board = set_crossings(board, drifted_crossings(evidence))
    return put_links(set_apart(board, drifted_apart(evidence)), drifted_links(evidence))


def _choose_pillars(only: Iterable[str] | None) -> set[str]:
    words = [only] if isinstance(only, str) else PILLARS if only is None else only
    chosen = {part.strip().lower() for word in words for part in word.split(",")} - {""}
    for word in sorted(chosen - set(PILLARS)) if chosen else [""]:
        hint = did_you_mean(word, PILLARS) or f"choose among {listed(PILLARS)}"
        raise MapkitError(f'"{word}" is not something that can be derived', hint)
    return chosen


def _check_options(
    board: Map,
    pillars: Collection[str],
    tunes_zones: bool,
    sight_from: str | None,
    budgets: list[int | None],
) -> None:
    if sight_from not in (None, "geometry", "zones"):
        raise MapkitError(f'sight cannot come from "{sight_from}"', 'use "geometry" or "zones"')
    if any(budget is not None and budget < 0 for budget in budgets):
        raise MapkitError("a budget cannot be below 0", "use 0 for no budget")
    if tunes_zones and not board.kind.has_zones:
        raise MapkitError("a hex board has no zones to derive", "its sight comes from its Spires")
    if tunes_zones and "zones" not in pillars:
        cause = "options for zones were given, but zones are not being derived"
        raise MapkitError(cause, advise("derive-zones-too"))


def _with_sight_settings(
    board: Map, sight_from: SightFrom | None, max_zones: int | None, max_per_region: int | None
) -> Map:
    old = board.sight
    sight = replace(
        old,
        from_=sight_from or board.sight_from,
        max_zones=old.max_zones if max_zones is None else max_zones or None,
        max_per_region=old.max_per_region if max_per_region is None else max_per_region or None,
    )
    return replace(board, sight=sight)


def _derive_zones(
    board: Map, demands: Demands, repack: bool, new_budget: bool, progress: Progress
) -> tuple[Map, Zoning]:
    planner = Planner(board, demands, progress)
    plan = planner.plan(repack=repack, new_budget=new_budget)
    new, wrong = planner.apply(plan.zones), demands.wrong(plan.zones)
    given_up = tuple(
        WrongPair(two, None if np.isnan(share) else round(float(share), 3))
        for two, share in zip(demands.pairs(wrong), demands.exposure[np.triu(wrong)], strict=True)
    )
    counts = [len(new.regions[id_].zones) for id_ in demands.ids]
    zones = len(plan.zones) + len(demands.held)
    most = max(counts, default=0)
    split = planner.count_split([*plan.zones.values(), *demands.held.values()])
    return new, Zoning(zones, sum(counts), most, plan.least, given_up, plan.trade_off, split)


def _remarks(evidence: Evidence, pillars: set[str], *, asked: bool, traced: bool) -> list[str]:
    board, ground, remarks = evidence.board, evidence.ground, []
    if not board.regions:
        return ["The map has no regions yet, so there is nothing to derive."]
    given = {"elevation": ground.gives_elevations, "borders": ground.gives_crossings}
    if asked and (unmet := [name for name in given if name in pillars and not given[name]]):
        remarks.append(f"The map has no heightmap to derive {' and '.join(unmet)} from.")
    if "elevation" in pillars:
        free = [r for r in board.regions.values() if "elevation" not in r.locked]
        unknown = [f'"{r.title}"' for r in free if r.id not in evidence.elevations]
        if ground.gives_elevations and unknown:
            source = ground.source.capitalize()
            remarks.append(f"{source} does not show {listed(unknown)}: elevation is kept.")
    remarks += ground.remarks() if traced or pillars != {"zones"} else []
    if "zones" in pillars and not board.kind.has_zones:
        remarks.append("A hex board has no zones: its sight comes from its Spires.")
    return remarks


def _without_footing(evidence: Evidence) -> list[str]:
    standing = set(evidence.scene.ids)
    regions = (r for r in evidence.board.regions.values() if r.id not in standing)
    names = listed(f'"{r.title}"' for r in regions if not r.vision_loss and "zones" not in r.locked)
    remark = f"There is no ground to stand on in {names}: sight is kept. "
    return [remark + advise("say-who-sees") + "."] if names else []


def _unknown_in_expectations(board: Map) -> list[str]:
    named = {id_ for entry in board.expect for id_ in (entry.from_, *entry.sees, *entry.hidden)}
    names = listed(f'"{id_}"' for id_ in sorted(named - board.regions.keys()))
    return (
        [f"No region has the id {names}, so " + advise("unmet-expectation") + "."] if names else []
    )
