"""Zones with no wrong pair: packed afresh, or amended as little as will do."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.progress import Progress
from mapkit.zones.demands import Demands
from mapkit.zones.fewest import Cover, fewest_zones
from mapkit.zones.groups import (
    Group,
    Zones,
    group_of,
    groups_of,
    matrix_of,
    members,
    pairs_sharing_a_zone,
    partners,
    union,
)
from mapkit.zones.numbering import Numbering
from mapkit.zones.trimming import without_spares


def pack_zones(demands: Demands, progress: Progress, effort: float = 1.0) -> Cover:
    """The fewest zones, then the fewest printed numbers."""
    cover = fewest_zones(with_company(demands).must, demands.never, progress, effort)
    alone = _alone(demands.needs_zone, cover.zones)
    return Cover(cover.zones + alone, cover.least + len(alone))


def bare_zones(demands: Demands) -> list[Group]:
    """The fewest zones that give each region one and meet the expectations, and invent no sight."""
    count = len(demands.ids)
    # Each region is paired with a stand-in that may go anywhere, so that a cover must place it.
    stand_ins = np.diag(matrix_of([demands.needs_zone], count)[0])
    expected, nothing = demands.must & demands.expected, np.zeros_like(stand_ins)
    must = np.block([[expected, stand_ins], [stand_ins, nothing]])
    cover = fewest_zones(must, np.pad(demands.never, (0, count)))
    return [zone & (1 << count) - 1 for zone in cover.zones]


def with_company(demands: Demands) -> Demands:
    """A region that nothing clearly sees must share a zone with the region that sees it most."""
    return replace(demands, must=_with_company(demands, demands.must, demands.needs_zone))


def amend_zones(demands: Demands, zones: Zones, numbering: Numbering) -> Zones:
    """Keep every zone that holds, with its number, and every may pair as it is."""
    count, zoned = len(demands.ids), union([*zones.values(), *demands.held.values()])
    seen = pairs_sharing_a_zone(zones.values(), count)
    blind = zoned & ~group_of(np.flatnonzero(seen.any(axis=1)).tolist())
    must = _with_company(demands, demands.must | seen & ~demands.never, demands.needs_zone & ~blind)
    old = matrix_of([zoned], count)
    never = demands.never | old & old.T & ~must & ~pairs_sharing_a_zone(
        demands.held.values(), count
    )
    np.fill_diagonal(never, False)
    wants, shuns = groups_of(must), groups_of(never)

    kept = {number: _without_clashes(zone, shuns) for number, zone in zones.items()}
    grown = _grow_zones(list(kept.values()), wants, shuns)
    new = fewest_zones(must & ~pairs_sharing_a_zone(grown, count), never).zones
    spare = [now & ~before for now, before in zip(grown, kept.values(), strict=True)]
    groups = without_spares(grown + new, spare + new, wants)
    result = dict(zip(kept, groups, strict=False))
    new = [zone for zone in groups[len(kept) :] if zone]
    for number, zone in zones.items():
        blind_no_more = zone & blind and wants[zone.bit_length() - 1]
        others = (other for n, other in result.items() if n != number)
        if (blind_no_more or kept[number] != zone) and is_spare(result[number], [*new, *others]):
            del result[number]
    new += _alone(demands.needs_zone, [*result.values(), *new])
    return result | numbering.number_zones(new, after=max([*zones, *demands.held], default=0))


def _with_company(demands: Demands, must: Mask, regions: Group) -> Mask:
    """Each of these regions that has no must pair joins its best may pair."""
    joined = must.copy()
    for region in members(regions):
        if not must[region].any():
            exposure = np.where(demands.never[region], 0, np.nan_to_num(demands.exposure[region]))
            exposure[region] = 0
            if exposure[best := exposure.argmax()]:
                joined[region, best] = joined[best, region] = True
    return joined


def _alone(regions: Group, zones: Iterable[Group]) -> list[Group]:
    return [1 << region for region in members(regions & ~union(zones))]


def _without_clashes(zone: Group, shuns: list[Group]) -> Group:
    """Put out the member with the most clashes, until there are none."""
    while clashes := [((shuns[r] & zone).bit_count(), r) for r in members(zone) if shuns[r] & zone]:
        zone ^= 1 << max(clashes)[1]
    return zone


def _grow_zones(zones: list[Group], wants: list[Group], shuns: list[Group]) -> list[Group]:
    """Let regions into zones that give them missing pairs: one more number, and no new zone."""
    missing = [want & ~has for want, has in zip(wants, partners(zones, len(wants)), strict=True)]
    for region in sorted(range(len(wants)), key=lambda r: -missing[r].bit_count()):
        while missing[region]:
            gains = [0 if z & shuns[region] else (z & missing[region]).bit_count() for z in zones]
            if not any(gains):
                break
            place = gains.index(max(gains))
            for other in members(zones[place] & missing[region]):
                missing[other] &= ~(1 << region)
            missing[region] &= ~zones[place]
            zones[place] |= 1 << region
    return zones


def is_spare(zone: Group, others: list[Group]) -> bool:
    """Whether other zones give all its pairs, and give each of its members a number."""
    return all(
        not zone & ~union(other for other in others if other >> region & 1)
        for region in members(zone)
    )
