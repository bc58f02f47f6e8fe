"""Putting wrong pairs right by small changes, on a board whose budget cannot afford them all.

A move changes one region's zones. It must leave fewer pairs wrong, and it invents no sight.
Lint reports just the pairs that such moves put right.
"""

from mapkit.zones.budget import Budget
from mapkit.zones.demands import Demands
from mapkit.zones.groups import Group, groups_of, members, union

_EXPECTED = 1000
"""Breaking one expectation counts as much as this many wrong pairs."""


class Mender:
    """Zones within a budget, which may be empty, and the moves that keep them within it."""

    def __init__(self, demands: Demands, budget: Budget, zones: list[Group]) -> None:
        self._must, self._never = groups_of(demands.must), groups_of(demands.never)
        self._expected = groups_of(demands.expected)
        self._caps, self._needs_zone = budget.spare_numbers(demands), demands.needs_zone
        movable = demands.needs_zone | union(self._must)
        self._regions = [region for region in members(movable) if self._caps[region]]
        room = budget.spare_zones(demands, len(zones) + demands.needs_zone.bit_count())
        self.zones = zones + [0] * (room - len(zones))
        self._homes: list[list[int]] = [[] for _ in self._must]
        for place, zone in enumerate(zones):
            for region in members(zone):
                self._homes[region].append(place)
        for region in members(self._needs_zone):
            if not self._homes[region]:
                self._move(region, self._first_home(region))

    def mend(self) -> None:
        """Make the moves that put pairs right, until none is left. No other number changes."""
        improved = True
        while improved:
            improved = self._open_a_zone()
            for region in self._regions:
                error, homes = self._best_move(region)
                if error < self._error(region, self._seen(self._homes[region])):
                    self._move(region, homes)
                    improved = True

    def one_move_mends(self, region: int) -> bool:
        return not self._best_move(region)[0]

    def _seen(self, homes: list[int]) -> Group:
        return union(self.zones[place] for place in homes)

    def _error(self, region: int, seen: Group) -> int:
        wrong = seen & self._never[region] | self._must[region] & ~seen
        return wrong.bit_count() + _EXPECTED * (wrong & self._expected[region]).bit_count()

    def _first_home(self, region: int) -> list[int]:
        """The best zone for a region that has none, if any is free of those hidden from it."""
        free = ([place] for place, zone in enumerate(self.zones) if not zone & self._never[region])
        return min(free, key=lambda homes: self._error(region, self._seen(homes)), default=[])

    def _best_move(self, region: int) -> tuple[int, list[int]]:
        """The least error, and the first to give it of: staying, leaving, joining, or both."""
        homes, seen = self._homes[region], self._seen(self._homes[region])
        least, best = self._error(region, seen), homes
        if not least:
            return least, best
        fewer = [[other for other in homes if other != place] for place in homes]
        for rest in (rest for rest in fewer if rest or not self._needs_zone >> region & 1):
            if (error := self._error(region, self._seen(rest))) < least:
                least, best = error, rest
        hidden = self._never[region] & ~seen
        options = {
            zone: place
            for place, zone in reversed(list(enumerate(self.zones)))
            if place not in homes and not zone & hidden
        }
        for rest in ([homes] if len(homes) < self._caps[region] else []) + fewer:
            kept = self._seen(rest)
            for zone, place in reversed(options.items()):
                if (error := self._error(region, kept | zone)) < least:
                    least, best = error, [*rest, place]
        return least, best

    def _open_a_zone(self) -> bool:
        """No one region gains by entering an empty zone, but two can."""
        if 0 not in self.zones:
            return False
        roomy = [r for r in self._regions if len(self._homes[r]) < self._caps[r]]
        others = sum(1 << region for region in roomy)
        for region in roomy:
            if missed := self._must[region] & others & ~self._seen(self._homes[region]):
                place = self.zones.index(0)
                for one in (region, missed.bit_length() - 1):
                    self._move(one, [*self._homes[one], place])
                return True
        return False

    def _move(self, region: int, homes: list[int]) -> None:
        for place in self._homes[region]:
            self.zones[place] ^= 1 << region
        for place in homes:
            self.zones[place] |= 1 << region
        self._homes[region] = homes
