"""Zones under change, with a running total of what their wrong pairs cost.

Putting one region in or out of one zone changes only that region's pairs, so a move is priced
exactly from a few integers. The searches of `within_budget` and `contiguity` both move on a ledger.
Invented sight has no price, since no move makes any.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.zones.demands import Demands
from mapkit.zones.groups import Group, groups_of, members

LOST_PAIR = 100
"""The price of a must pair that shares no zone. Other prices are measured against it."""
_PLAIN_SIGHT, _PLAIN_SIGHT_EXTRA = 0.75, 20
"""A pair with this much exposure costs so much extra to lose, so that glimpses are lost first."""

Toggle = tuple[int, int]
"""A region, and the place of the zone that it enters or leaves."""


@dataclass(frozen=True, eq=False)
class Prices:
    """What each kind of fault costs."""

    demands: Demands

    @cached_property
    def forbidden(self) -> int:
        """An expected pair that is lost, or a region with no zone. It outweighs all else."""
        return (LOST_PAIR + _PLAIN_SIGHT_EXTRA) * (len(self.demands.ids) + 1) ** 2

    @cached_property
    def of_sight(self) -> list[list[tuple[Group, int]]]:
        """For each region: groups of others, and what it gains by seeing one."""
        demands = self.demands
        exposure = np.nan_to_num(demands.exposure, nan=0.5)
        kinds: list[tuple[Mask, int]] = [
            (demands.must, LOST_PAIR),
            (demands.must & (exposure >= _PLAIN_SIGHT), _PLAIN_SIGHT_EXTRA),
            (demands.must & demands.expected, self.forbidden),
        ]
        rows = zip(*(groups_of(matrix) for matrix, _ in kinds), strict=True)
        prices = [price for _, price in kinds]
        return [[kind for kind in zip(row, prices, strict=True) if kind[0]] for row in rows]

    @cached_property
    def must(self) -> list[Group]:
        return groups_of(self.demands.must)

    @cached_property
    def never(self) -> list[Group]:
        return groups_of(self.demands.never)


class Ledger:
    """`zones` may have empty places. `homes` has the places of each region's zones."""

    def __init__(self, prices: Prices, zones: Sequence[Group]) -> None:
        self._of_sight, self._must, self._never = prices.of_sight, prices.must, prices.never
        self._no_zone = [
            prices.forbidden * (prices.demands.needs_zone >> region & 1)
            for region in range(len(self._must))
        ]
        self.zones = [0] * len(zones)
        self.homes: list[list[int]] = [[] for _ in self._must]
        gains = (group.bit_count() * price for row in self._of_sight for group, price in row)
        self.error = sum(self._no_zone) + sum(gains) // 2
        """The price of all that is wrong."""
        self.numbers = 0
        self.become(zones)

    def become(self, zones: Sequence[Group]) -> None:
        for place, zone in enumerate(zones):
            for region in members(zone ^ self.zones[place]):
                self.toggle(region, place)

    def seen_by(self, region: int) -> Group:
        seen = 0
        for place in self.homes[region]:
            seen |= self.zones[place]
        return seen

    def missed_by(self, region: int) -> Group:
        """Those that a region must see, and does not."""
        return self._must[region] & ~self.seen_by(region)

    def toggle(self, region: int, place: int) -> None:
        """Put a region into a zone, or take it out."""
        zones, homes = self.zones, self.homes[region]
        leaving = place in homes
        if leaving:
            homes.remove(place)
        only_here = zones[place]
        for other in homes:
            only_here &= ~zones[other]
        gain = 0 if homes else self._no_zone[region]
        for group, each in self._of_sight[region]:
            if some := group & only_here:
                gain += each * some.bit_count()
        zones[place] ^= 1 << region
        if leaving:
            self.error += gain
            self.numbers -= 1
        else:
            homes.append(place)
            self.error -= gain
            self.numbers += 1

    def undo(self, toggles: Iterable[Toggle], error: int) -> None:
        """Take back some toggles, in reverse order. `error` is what it was before them."""
        for region, place in toggles:
            self.zones[place] ^= 1 << region
            if place in (homes := self.homes[region]):
                homes.remove(place)
                self.numbers -= 1
            else:
                homes.append(place)
                self.numbers += 1
        self.error = error

    def loss(self, region: int, place: int) -> int:
        """What it would cost for a region to leave a zone."""
        error = self.error
        self.toggle(region, place)
        loss = self.error - error
        self.undo([(region, place)], error)
        return loss

    def drop_invented_sight(self) -> None:
        """Of the members of a zone that are hidden from each other, put out those that lose least.

        One may be left with no zone, for mending to find it another.
        """
        for place in range(len(self.zones)):
            while losses := [
                (self.loss(region, place) / clashes.bit_count(), region)
                for region in members(self.zones[place])
                if (clashes := self._never[region] & self.zones[place])
            ]:
                self.toggle(min(losses)[1], place)

    def entry(self, region: int, place: int, most_evicted: int) -> list[Toggle]:
        """The toggles that let a region into a zone, and put out those that it must not see.

        There are none if it would put out too many.
        """
        clashes = self.zones[place] & self._never[region]
        if clashes.bit_count() > most_evicted:
            return []
        return [*((other, place) for other in members(clashes)), (region, place)]
