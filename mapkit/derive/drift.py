"""Where a board differs from its evidence. `derive` mends just this, and `lint` reports it."""

from dataclasses import dataclass, replace

import numpy as np

from mapkit.derive.evidence import Evidence
from mapkit.derive.ledge_crossings import misclassed
from mapkit.edits.regions import set_elevations
from mapkit.game.graph import border_entries
from mapkit.game.sight import expectations_of
from mapkit.game.twins import twins_of
from mapkit.geometry.raster import Mask
from mapkit.model import Border, Crossing, Link, Map, Pair, pair
from mapkit.zones.budget import Budget
from mapkit.zones.demands import ContradictionError, Demands, demands_of
from mapkit.zones.mending import Mender
from mapkit.zones.twin_pairs import twins_of_pairs


def drifted_elevations(evidence: Evidence) -> dict[str, int]:
    """The elevation that each region should have, where it has another and is not locked."""
    regions = evidence.board.regions
    return {
        id_: elevation
        for id_, elevation in _even_elevations(evidence).items()
        if elevation != regions[id_].elevation and "elevation" not in regions[id_].locked
    }


def _even_elevations(evidence: Evidence) -> dict[str, int]:
    """Twins that the ground puts on either side of a cut both take the lower elevation."""
    found, twins = evidence.elevations, twins_of(evidence.board)
    twin_of = twins.regions if twins else {}
    return {id_: min(own, found.get(twin_of.get(id_, id_), own)) for id_, own in found.items()}


def _even_crossings(evidence: Evidence) -> dict[Pair, Crossing]:
    """Twin borders both take the more open class, unless something one-sided is near them."""
    found, board = evidence.crossings, evidence.board
    if not board.symmetry:
        return found
    board = set_elevations(
        replace(board, walls=evidence.ground.walls()), drifted_elevations(evidence)
    )
    return found | {
        two: min(found[two], found.get(twin, found[two]), key=list(Crossing).index)
        for two, twin in twins_of_pairs(board, found).items()
    }


def drifted_apart(evidence: Evidence) -> list[Pair]:
    """The borders that should be `apart`, and are neither that nor locked."""
    entries = border_entries(evidence.board)
    borders = (entries.get(two) or Border(two) for two in evidence.apart)
    return [pair(*b.between) for b in borders if not b.apart and "crossing" not in b.locked]


def drifted_crossings(evidence: Evidence) -> dict[Pair, Crossing]:
    """The class that each border should have, where it has another and may be changed."""
    drifted = misclassed(evidence.board, _even_crossings(evidence))
    return {two: crossing for two, crossing in drifted.items() if two not in evidence.apart}


def drifted_links(evidence: Evidence) -> dict[Pair, Link | None]:
    """The derived link that each pair should have, or None, where it has another.

    A link that is not `derived` is the designer's, and stays.
    """
    found = evidence.ground.links()
    if found is None:
        return {}
    had = {pair(*link.between): link for link in reversed(evidence.board.links)}
    return {
        two: found.get(two)
        for two in sorted({*had, *found})
        if had.get(two) != found.get(two) and (two not in had or had[two].derived)
    }


@dataclass(frozen=True)
class SightDrift:
    """The pairs whose zones go against their exposure, each with that exposure.

    `suspects` are the regions whose pairs would all be right with one number more, less or other.
    """

    pairs: dict[Pair, float]
    suspects: set[str]


def drifted_sight(evidence: Evidence) -> SightDrift:
    """Leaves out the pairs that an expectation or a lock decides, those of a region with no zone,
    and the sight that the map's budget cannot afford. No budget excuses invented sight.
    """
    board = evidence.board
    try:
        demands = demands_of(board, evidence.exposures)
    except ContradictionError:
        demands = demands_of(replace(board, expect=()), evidence.exposures)
    wrong = demands.wrong(demands.current) & ~np.isnan(demands.exposure)
    if wrong.any() and (board.sight.max_zones or board.sight.max_per_region):
        wrong &= ~(demands.must & _unaffordable(board, demands))
    said = expectations_of(board)
    exposures = demands.exposure[np.triu(wrong)].tolist()
    pairs = {
        two: exposure
        for two, exposure in zip(demands.pairs(wrong), exposures, strict=True)
        if two not in said and all(board.regions[id_].zones for id_ in two)
    }
    return SightDrift(pairs, _suspects(demands, wrong) if pairs else set())


def _unaffordable(board: Map, demands: Demands) -> Mask:
    """The pairs that `derive` would leave wrong. A board over budget may keep what it spends."""
    from mapkit.zones.plan import Planner  # Most lint runs never need the solvers.

    zones, per_region = board.sight.max_zones, board.sight.max_per_region
    budget = Budget(zones, per_region)
    if not budget.allows(demands, list(demands.current.values())):
        spent = len(demands.current) + len(demands.held)
        most = max(len(board.regions[id_].zones) for id_ in demands.ids)
        budget = Budget(zones and max(zones, spent), per_region and max(per_region, most))
    wrong = demands.wrong(Planner(board, demands).mend(demands.current, budget))
    return wrong | demands.twins.twins(wrong) if demands.twins else wrong


def _suspects(demands: Demands, wrong: Mask) -> set[str]:
    zones = list(demands.current.values())
    mender = Mender(replace(demands, needs_zone=0), Budget(None, None), zones)
    regions = np.flatnonzero(wrong.any(axis=1)).tolist()
    return {demands.ids[region] for region in regions if mender.one_move_mends(region)}
