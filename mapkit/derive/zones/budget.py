"""The zones with the fewest wrong pairs, where a budget leaves no room for them all to be right.

A move changes one region's zones. That changes only its own pairs, so it is judged exactly from a
few integers.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from mapkit.derive.zones.demands import Demands
from mapkit.derive.zones.groups import Group, groups_of, members, union
from mapkit.model import Map

_EXPECTED = 1000
"""How many wrong pairs it is worth to keep one expectation."""
_STEPS_A_CHOICE, _FEWEST_STEPS, _MOST_STEPS = 250, 20_000, 240_000
_STAGES = 20
_HOTTEST, _COLDEST = 1.2, 0.15


def over_budget(board: Map) -> bool:
    lists = [region.zones for region in board.regions.values() if not region.vision_loss]
    zones, most = len(set().union(*lists)), max(map(len, lists), default=0)
    return zones > (board.sight.max_zones or zones) or most > (board.sight.max_per_region or most)


@dataclass(frozen=True)
class Budget:
    """None is no limit. Both count the zones of locked regions too."""

    zones: int | None
    per_region: int | None

    def allows(self, demands: Demands, zones: list[Group]) -> bool:
        if self.zones and len(zones) > self.spare_zones(demands, 0):
            return False
        caps = self.spare_numbers(demands)
        return all(sum(z >> r & 1 for z in zones) <= caps[r] for r in members(union(zones)))

    def spare_zones(self, demands: Demands, unlimited: int) -> int:
        return max(self.zones - len(demands.held), 0) if self.zones else unlimited

    def spare_numbers(self, demands: Demands) -> list[int]:
        """How many more numbers each region may print."""
        caps = [self.per_region or len(demands.ids) ** 2] * len(demands.ids)
        for zone in demands.held.values():
            for region in members(zone):
                caps[region] = max(caps[region] - 1, 0)
        return caps


class Fitting:
    """Zones within a budget, which may be empty, and the moves that keep them within it."""

    def __init__(self, demands: Demands, budget: Budget, zones: list[Group]) -> None:
        self._must, self._never = groups_of(demands.must), groups_of(demands.never)
        self._expected = groups_of(demands.expected)
        self._partners = [row.nonzero()[0].tolist() for row in demands.must]
        self._caps, self._needs_zone = budget.spare_numbers(demands), demands.needs_zone
        movable = demands.needs_zone | union(self._must)
        self._regions = [region for region in members(movable) if self._caps[region]]
        room = budget.spare_zones(demands, len(zones) + demands.needs_zone.bit_count())
        self._set(self._most_useful(zones, room) + [0] * (room - len(zones)))
        for region in range(len(self._must)):
            self._fit(region)

    def anneal(self) -> None:
        """Seeded simulated annealing, in a number of steps that depends only on the problem."""
        choices = len(self._regions) * len(self.zones)
        steps = min(max(_STEPS_A_CHOICE * choices, _FEWEST_STEPS), _MOST_STEPS) // _STAGES
        random, error, best = Random(0), 0, (0, list(self.zones))
        for stage in range(_STAGES if choices else 0):
            heat = _HOTTEST * (_COLDEST / _HOTTEST) ** (stage / (_STAGES - 1))
            odds = round(2.718281828 ** (-1 / heat), 4)
            for _ in range(steps):
                region = self._regions[int(random.random() * len(self._regions))]
                homes = self._any_move(region, random)
                worse = self._error(region, homes) - self._error(region, self._homes[region])
                if worse <= 0 or (worse < 12 and random.random() < odds**worse):
                    self._move(region, homes)
                    if (error := error + worse) < best[0]:
                        best = error, list(self.zones)
        self._set(best[1])

    def descend(self) -> None:
        """Make the moves that put pairs right, until none is left. No other number changes."""
        improved = True
        while improved:
            improved = self._open_a_zone()
            for region in self._regions:
                if error := self._error(region, self._homes[region]):
                    homes = min(self._moves(region), key=lambda h: self._error(region, h))
                    if self._error(region, homes) < error:
                        self._move(region, homes)
                        improved = True

    def trim(self) -> None:
        """Take away the numbers that do no good."""
        for region in [*range(len(self._must))] * 2:
            for place in self._homes[region]:
                rest = [other for other in self._homes[region] if other != place]
                harmless = self._error(region, rest) <= self._error(region, self._homes[region])
                if harmless and (rest or not self._needs_zone >> region & 1):
                    self._move(region, rest)

    def one_move_mends(self, region: int) -> bool:
        return any(not self._error(region, homes) for homes in self._moves(region))

    def _error(self, region: int, homes: list[int]) -> int:
        seen = 0
        for place in homes:
            seen |= self.zones[place]
        wrong = seen & self._never[region] | self._must[region] & ~seen
        return wrong.bit_count() + _EXPECTED * (wrong & self._expected[region]).bit_count()

    def _any_move(self, region: int, random: Random) -> list[int]:
        """Mostly into a zone of a region that it must see, since a far zone is seldom any use."""
        homes, place = self._homes[region], int(random.random() * len(self.zones))
        if (partners := self._partners[region]) and random.random() < 0.9:
            near = self._homes[partners[int(random.random() * len(partners))]]
            place = near[int(random.random() * len(near))] if near else place
        if place in homes:
            last = len(homes) == 1 and self._needs_zone >> region & 1
            return homes if last else [other for other in homes if other != place]
        swap = int(random.random() * (len(homes) + (len(homes) < self._caps[region])))
        return [*homes[:swap], place, *homes[swap + 1 :]]

    def _moves(self, region: int) -> Iterator[list[int]]:
        """Staying, leaving a zone, joining one, or both, in that order."""
        homes = self._homes[region]
        yield homes
        fewer = [[other for other in homes if other != place] for place in homes]
        yield from (rest for rest in fewer if rest or not self._needs_zone >> region & 1)
        for rest in [homes] * (len(homes) < self._caps[region]) + fewer:
            yield from ([*rest, place] for place in range(len(self.zones)) if place not in homes)

    def _open_a_zone(self) -> bool:
        """No one region gains by entering an empty zone, but two can."""
        if 0 not in self.zones:
            return False
        roomy = [r for r in self._regions if len(self._homes[r]) < self._caps[r]]
        others = sum(1 << region for region in roomy)
        for region in roomy:
            seen = union(self.zones[place] for place in self._homes[region])
            if missed := self._must[region] & others & ~seen:
                place = self.zones.index(0)
                for one in (region, missed.bit_length() - 1):
                    self._move(one, [*self._homes[one], place])
                return True
        return False

    def _fit(self, region: int) -> None:
        """Bring a region down to its most numbers, or up to one, at the least cost."""
        while len(homes := self._homes[region]) > self._caps[region]:
            fewer = ([other for other in homes if other != place] for place in homes)
            self._move(region, min(fewer, key=lambda rest: self._error(region, rest)))
        if not homes and self._needs_zone >> region & 1 and self.zones:
            ones = ([place] for place in range(len(self.zones)))
            self._move(region, min(ones, key=lambda one: self._error(region, one)))

    def _most_useful(self, zones: list[Group], room: int) -> list[Group]:
        if len(zones) <= room:
            return list(zones)
        missing, left, chosen = list(self._must), list(zones), []
        for _ in range(room):
            best = max(left, key=lambda z: sum((missing[r] & z).bit_count() for r in members(z)))
            left.remove(best)
            chosen.append(best)
            for region in members(best):
                missing[region] &= ~best
        return chosen

    def _set(self, zones: list[Group]) -> None:
        self.zones = zones
        self._homes: list[list[int]] = [[] for _ in self._must]
        for place, zone in enumerate(zones):
            for region in members(zone):
                self._homes[region].append(place)

    def _move(self, region: int, homes: list[int]) -> None:
        for place in self._homes[region]:
            self.zones[place] ^= 1 << region
        for place in homes:
            self.zones[place] |= 1 << region
        self._homes[region] = homes
