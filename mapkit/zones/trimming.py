"""The fewest printed numbers for a given count of zones."""

from random import Random

from mapkit.zones.groups import Group, members

_MOST_SWEEPS, _MOST_WORK = 12, 400_000
"""Large boards get fewer sweeps, so that sweeps × regions × zones stays under `_MOST_WORK`."""


def trim_zones(
    zones: list[Group], must: list[Group], allowed: list[Group], effort: float
) -> list[Group]:
    """Let each region in turn choose its zones afresh, until that has stopped saving numbers."""
    zones, random = list(zones), Random(0)
    regions = [region for region, group in enumerate(must) if group]
    size, idle = sum(map(int.bit_count, zones)), 0
    zones = [zone & sum(1 << region for region in regions) for zone in zones]
    sweeps = int(_MOST_WORK * effort) // (1 + len(regions) * len(zones))
    for _ in range(max(2, min(_MOST_SWEEPS, sweeps))):
        for region in sorted(regions, key=lambda _: random.random()):
            _choose_again(zones, region, must[region], ~allowed[region], random)
        before, size = size, sum(map(int.bit_count, zones))
        if (idle := idle + 1 if size == before else 0) == 2:
            break
    return [zone for zone in without_spares(zones, zones, must) if zone]


def without_spares(zones: list[Group], spare: list[Group], must: list[Group]) -> list[Group]:
    """Take each zone's `spare` members out of it, unless a must pair of theirs depends on it."""
    zones = list(zones)
    homes: dict[int, set[int]] = {}
    for place, zone in enumerate(zones):
        for region in members(zone):
            homes.setdefault(region, set()).add(place)
    for place, group in enumerate(spare):
        for region in members(group & zones[place]):
            needed = must[region] & zones[place]
            for other in homes[region] - {place}:
                needed &= ~zones[other]
            if not needed:
                zones[place] ^= 1 << region
                homes[region].remove(place)
    return zones


def _choose_again(
    zones: list[Group], region: int, must: Group, never: Group, random: Random
) -> None:
    """A greedy choice that is no longer than the old one replaces it, which crosses plateaus."""
    bit = 1 << region
    options = [place for place, zone in enumerate(zones) if zone & must and not zone & never]
    options.sort(key=lambda _: random.random())
    once = twice = 0
    for place in options:
        twice |= once & zones[place]
        once |= zones[place]
    chosen = [place for place in options if zones[place] & must & ~twice]
    for place in chosen:
        must &= ~zones[place]
    while must:
        chosen.append(max(options, key=lambda place: (zones[place] & must).bit_count()))
        must &= ~zones[chosen[-1]]
    old = [place for place, zone in enumerate(zones) if zone & bit]
    if len(chosen) <= len(old):
        for place in old:
            zones[place] ^= bit
        for place in chosen:
            zones[place] |= bit
