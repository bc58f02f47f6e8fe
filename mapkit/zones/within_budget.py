"""The zones that keep the most sight, where a budget leaves no room for it all.

Players forgive a lost glimpse, but not a shot through a wall. So the search looks only among
zones that invent no sight, even if that leaves a region with none.
"""

import math
from functools import partial
from random import Random

from mapkit.zones.budget import Budget
from mapkit.zones.groups import Group, members, pick_member, union
from mapkit.zones.running_cost import LOST_PAIR, Ledger, Prices, Toggle

_STEPS_A_REGION, _FEWEST_STEPS, _MOST_STEPS = 2000, 6000, 110_000
_STAGES = 20
_HOTTEST, _COLDEST = 0.55, 0.1
"""Temperatures, as shares of the price of a lost pair."""
_NUMBER, _ZONE, _LONE_ZONE = 3, 12, 70
"""Small prices that settle ties. A region alone in its zone sees nobody through it."""
_MOST_EVICTED = 2


def fit_to_budget(
    prices: Prices, budget: Budget, start: list[Group], *, effort: float = 1.0
) -> list[Group]:
    """Seeded annealing from zones that invent no sight. Its steps depend only on the problem."""
    demands = prices.demands
    room = budget.spare_zones(demands, len(start) + demands.needs_zone.bit_count())
    search = _Search(prices, budget.spare_numbers(demands), _most_useful(start, room, prices.must))
    steps = max(int(min(_STEPS_A_REGION * len(demands.ids), _MOST_STEPS) * effort), _FEWEST_STEPS)
    search.anneal(steps)
    search.drop_idle_numbers()
    return [zone for zone in search.ledger.zones if zone]


def _most_useful(zones: list[Group], room: int, must: list[Group]) -> list[Group]:
    """Exactly `room` places: the zones that hold the most pairs, and then empty ones."""
    if len(zones) <= room:
        return zones + [0] * (room - len(zones))
    missing, left, chosen = list(must), list(zones), []
    for _ in range(room):
        best = max(left, key=lambda z: sum((missing[r] & z).bit_count() for r in members(z)))
        left.remove(best)
        chosen.append(best)
        for region in members(best):
            missing[region] &= ~best
    return chosen


class _Search:
    def __init__(self, prices: Prices, caps: list[int], zones: list[Group]) -> None:
        self.ledger, self._caps, self._random = Ledger(prices, zones), caps, Random(0)
        self._needs_zone = prices.demands.needs_zone
        movable = self._needs_zone | union(prices.must)
        self._regions = [region for region in members(movable) if caps[region]]
        ledger = self.ledger
        for region, homes in enumerate(ledger.homes):
            while len(homes) > caps[region]:
                ledger.toggle(region, min(sorted(homes), key=partial(ledger.loss, region)))
        for region in self._regions:
            if not ledger.homes[region] and self._needs_zone >> region & 1 and 0 in ledger.zones:
                ledger.toggle(region, ledger.zones.index(0))

    def anneal(self, steps: int) -> None:
        """Leave the ledger at the best state that it meets."""
        ledger, random, zones = self.ledger, self._random.random, self.ledger.zones
        cost, least, best = 0, 0, list(zones)
        for stage in range(_STAGES if self._regions and zones else 0):
            heat = LOST_PAIR * _HOTTEST * (_COLDEST / _HOTTEST) ** (stage / (_STAGES - 1))
            for _ in range(steps // _STAGES):
                toggles = self._any_move()
                error, worse = ledger.error, -_NUMBER * ledger.numbers
                for region, place in toggles:
                    before = zones[place]
                    ledger.toggle(region, place)
                    if before.bit_count() < 3:
                        worse += _zone_price(zones[place]) - _zone_price(before)
                worse += ledger.error - error + _NUMBER * ledger.numbers
                if worse > 0 and worse > -heat * math.log(1 - random()):
                    ledger.undo(reversed(toggles), error)
                elif (cost := cost + worse) < least:
                    least, best = cost, list(zones)
        ledger.become(best)

    def drop_idle_numbers(self) -> None:
        ledger = self.ledger
        for region in self._regions * 2:
            for place in list(ledger.homes[region]):
                if ledger.loss(region, place) <= 0:
                    ledger.toggle(region, place)

    def _any_move(self) -> list[Toggle]:
        """Mostly into the zone of a region that it should see: a far zone is seldom any use."""
        ledger, random = self.ledger, self._random.random
        region = self._regions[int(random() * len(self._regions))]
        homes, missed, kind = ledger.homes[region], ledger.missed_by(region), random()
        if homes and kind < 0.12:
            return [(region, homes[int(random() * len(homes))])]
        place = int(random() * len(ledger.zones))
        if missed and kind < 0.9:
            partner = pick_member(missed, random())
            if kind < 0.2 and self._caps[partner] and 0 in ledger.zones:
                place = ledger.zones.index(0)
                return [
                    *self._making_room(partner),
                    *self._making_room(region),
                    (partner, place),
                    (region, place),
                ]
            near = ledger.homes[partner]
            place = near[int(random() * len(near))] if near else place
        if place in homes:
            return []
        toggles = ledger.entry(region, place, _MOST_EVICTED)
        return toggles and toggles + self._making_room(region, anyway=random() < 0.25)

    def _making_room(self, region: int, *, anyway: bool = False) -> list[Toggle]:
        homes = self.ledger.homes[region]
        if homes and (anyway or len(homes) >= self._caps[region]):
            return [(region, homes[int(self._random.random() * len(homes))])]
        return []


def _zone_price(zone: Group) -> int:
    return 0 if not zone else _ZONE if zone & zone - 1 else _LONE_ZONE
