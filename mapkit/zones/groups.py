"""Groups of regions as the bits of an integer, which makes set operations single instructions."""

from collections.abc import Iterable, Iterator

import numpy as np

from mapkit.geometry.raster import Mask

Group = int
Zones = dict[int, Group]
"""The members of each zone, by its number."""


def members(group: Group) -> Iterator[int]:
    while group:
        lowest = group & -group
        yield lowest.bit_length() - 1
        group ^= lowest


def pick_member(group: Group, chance: float) -> int:
    """The member that lies a share of the way through a group, from 0 up to 1."""
    wanted, low, high = int(chance * group.bit_count()), 0, group.bit_length()
    if wanted < 8:
        for _ in range(wanted):
            group &= group - 1
        return (group & -group).bit_length() - 1
    while high - low > 1:
        middle = (low + high) // 2
        if (group & (1 << middle) - 1).bit_count() > wanted:
            high = middle
        else:
            low = middle
    return low


def group_of(regions: Iterable[int]) -> Group:
    return sum(1 << region for region in set(regions))


def union(groups: Iterable[Group]) -> Group:
    whole = 0
    for group in groups:
        whole |= group
    return whole


def groups_of(matrix: Mask) -> list[Group]:
    """Each row as a group."""
    return [int.from_bytes(row, "little") for row in np.packbits(matrix, 1, bitorder="little")]


def matrix_of(groups: Iterable[Group], count: int) -> Mask:
    """Each group as a row, with a column for each of `count` regions."""
    width = count // 8 + 1
    packed = np.frombuffer(b"".join(g.to_bytes(width, "little") for g in groups), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), 1, count, "little").view(bool)


def partners(zones: Iterable[Group], count: int) -> list[Group]:
    """For each region, the others that share a zone with it."""
    seen = [0] * count
    for zone in zones:
        for region in members(zone):
            seen[region] |= zone
    return [group & ~(1 << region) for region, group in enumerate(seen)]


def pairs_sharing_a_zone(zones: Iterable[Group], count: int) -> Mask:
    """Which two regions share a zone."""
    return matrix_of(partners(zones, count), count)
