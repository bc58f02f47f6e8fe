"""Making zones whole: one piece on the board, so that players can picture each as a place.

Each zone that is in pieces is reworked together with a few that overlap it, by simulated annealing.
Pairs may go missing on the way, but only a state that has lost none is kept.
"""

import math
from functools import lru_cache
from random import Random

from mapkit.game.graph import border_lengths
from mapkit.model import Map
from mapkit.progress import Progress, silent
from mapkit.zones.groups import Group, members, pick_member, union
from mapkit.zones.running_cost import Ledger, Prices, Toggle

MORE_NUMBERS = 15
"""The per cent of further printed numbers that may be spent to keep zones in one piece."""
# What the search pays for each of these. Losing a pair's sight costs `LOST_PAIR`, which is 100.
_ZONE = 20
_SPLIT = 70  # A zone that is not in one piece.
_PIECE = 25  # Each piece of it after the first.
_NUMBER = 7  # Each printed number.
_NUMBER_TOO_MANY = 25  # Added for each number past what `MORE_NUMBERS` allows.
_HOTTEST, _COLDEST = 36.0, 8.0
_STEPS, _MOST_STEPS, _MOST_ROUNDS = 500, 40_000, 4
"""For one rework, and for all of them; and how often a zone is tried."""
_COMPANY = 5
"""How many other zones a rework may change."""
_MOST_EVICTED = 3


def neighbour_groups(board: Map, ids: list[str]) -> list[Group]:
    """For each of some regions, those across a border of any class. A link joins no pieces."""
    index, found = {id_: place for place, id_ in enumerate(ids)}, [0] * len(ids)
    for a, b in border_lengths(board):
        if a in index and b in index:
            found[index[a]] |= 1 << index[b]
            found[index[b]] |= 1 << index[a]
    return found


def count_pieces(zone: Group, neighbours: list[Group]) -> int:
    pieces = 0
    while zone:
        pieces, front = pieces + 1, zone & -zone
        zone ^= front
        while front:
            lowest = front & -front
            reached = neighbours[lowest.bit_length() - 1] & zone
            zone ^= reached
            front ^= lowest | reached
    return pieces


def make_whole(
    prices: Prices,
    zones: list[Group],
    neighbours: list[Group],
    caps: list[int],
    progress: Progress = silent,
) -> list[Group]:
    """Zones that are no more, and no more wrong, with as few as can be found in pieces.

    `caps` is the most numbers for each region.
    """
    search = _Search(prices, zones, neighbours, caps)
    places, spent = range(len(zones)), 0
    search.bridge_gaps()
    for _ in range(_MOST_ROUNDS):
        for place in places:
            if search.pieces(search.ledger.zones[place]) > 1 and spent < _MOST_STEPS:
                progress("Making zones whole", spent, _MOST_STEPS)
                spent += search.rework(place)
    search.drop_idle_numbers()
    return [zone for zone in search.ledger.zones if zone]


class _Search:
    def __init__(
        self, prices: Prices, zones: list[Group], neighbours: list[Group], caps: list[int]
    ) -> None:
        self.ledger, self._random = Ledger(prices, zones), Random(0)
        self._must, self._never = prices.must, prices.never
        self._neighbours, self._caps = neighbours, caps
        self._most_numbers = self.ledger.numbers * (100 + MORE_NUMBERS) // 100
        self.pieces = lru_cache(maxsize=1 << 14)(lambda zone: count_pieces(zone, neighbours))

    def bridge_gaps(self) -> None:
        """Join up the zones that need only a few more members, the cheapest first."""
        ledger = self.ledger
        for place in sorted(range(len(ledger.zones)), key=lambda p: self._bridge(p).bit_count()):
            bridge = self._bridge(place)
            if ledger.numbers + bridge.bit_count() <= self._most_numbers:
                for region in members(bridge):
                    ledger.toggle(region, place)

    def rework(self, place: int) -> int:
        """Anneal one zone and some near it, and keep the best. Gives the steps that it took."""
        ledger, random, zones = self.ledger, self._random.random, self.ledger.zones
        places, hurt = self._company(place), list[int]()
        error, best, least = ledger.error, list(zones), self._score(places)
        for step in range(_STEPS):
            heat = _HOTTEST * (_COLDEST / _HOTTEST) ** (step / _STEPS)
            toggles = self._any_move(places, hurt)
            if not toggles or not self._try(toggles, -heat * math.log(1 - random())):
                continue
            hurt += [region for region, _ in toggles]
            is_sound = ledger.error <= error and ledger.numbers <= self._most_numbers
            if is_sound and (score := self._score(places)) <= least:
                best, least = list(zones), score
        ledger.become(best)
        return _STEPS

    def drop_idle_numbers(self) -> None:
        """Take away each number that neither gives a needed pair nor keeps its zone whole."""
        ledger = self.ledger
        for place in [*range(len(ledger.zones))] * 2:
            for region in members(ledger.zones[place]):
                error, was_whole = ledger.error, self.pieces(ledger.zones[place]) == 1
                ledger.toggle(region, place)
                if ledger.error > error or (was_whole and self.pieces(ledger.zones[place]) > 1):
                    ledger.undo([(region, place)], error)

    def _bridge(self, place: int) -> Group:
        """Regions that could join a zone and make it one piece, or none."""
        zone = grown = self.ledger.zones[place]
        homes = self.ledger.homes
        while self.pieces(grown) > 1:
            barred = grown | union(self._never[region] for region in members(grown))
            beside = union(self._neighbours[region] for region in members(grown)) & ~barred
            options = [r for r in members(beside) if len(homes[r]) < self._caps[r]]
            if not options:
                return 0
            grown |= min((1 << r for r in options), key=lambda bit: self.pieces(grown | bit))
        for region in members(grown & ~zone):
            if self.pieces(grown ^ 1 << region) == 1:
                grown ^= 1 << region
        return grown & ~zone

    def _company(self, place: int) -> list[int]:
        """A zone, and a random few of those that could take its pairs or give it theirs."""
        zones, random = self.ledger.zones, self._random.random
        own = zones[place]
        near = union(self._must[region] for region in members(own)) | own

        def likeness(other: int) -> float:
            zone = zones[other]
            return (
                (zone & own).bit_count() + (zone & near).bit_count() / (zone.bit_count() or 1)
            ) * random()

        others = [other for other, zone in enumerate(zones) if zone & near and other != place]
        return [place, *sorted(others, key=likeness, reverse=True)[:_COMPANY]]

    def _score(self, places: list[int]) -> tuple[int, int, int, int]:
        zones = [self.ledger.zones[place] for place in places]
        split = sum(self.pieces(zone) > 1 for zone in zones)
        return self.ledger.error, sum(map(bool, zones)), split, self.ledger.numbers

    def _any_move(self, places: list[int], hurt: list[int]) -> list[Toggle]:
        """Win back a pair that was just lost, or put one region in or out of a zone."""
        ledger, random = self.ledger, self._random.random
        place, kind = places[int(random() * len(places))], random()
        zone = ledger.zones[place]
        while hurt and not ledger.missed_by(hurt[-1]):
            hurt.pop()
        if hurt and kind < 0.35:
            region = hurt[-1 - int(random() * min(len(hurt), 6))]
            if missed := ledger.missed_by(region):
                return self._entry((region, pick_member(missed, random())), place)
        if not zone:
            return []
        member = pick_member(zone, random())
        if kind < 0.55:
            return [(member, place)]
        others = (self._neighbours if kind < 0.85 else self._must)[member] & ~zone
        return self._entry((pick_member(others, random()),), place) if others else []

    def _entry(self, regions: tuple[int, ...], place: int) -> list[Toggle]:
        ledger, toggles = self.ledger, list[Toggle]()
        for region in (region for region in regions if place not in ledger.homes[region]):
            entry, homes = ledger.entry(region, place, _MOST_EVICTED), ledger.homes[region]
            if not entry or not self._caps[region]:
                return []
            toggles += [toggle for toggle in entry if toggle not in toggles]
            if len(homes) >= self._caps[region]:
                toggles.append((region, homes[int(self._random.random() * len(homes))]))
        return toggles

    def _try(self, toggles: list[Toggle], allowance: float) -> bool:
        """Make a move, and take it back if it costs more than the allowance."""
        ledger, error = self.ledger, self.ledger.error
        before = {place: ledger.zones[place] for _, place in toggles}
        worse = -self._numbers_price() - sum(map(self._zone_price, before.values()))
        for region, place in toggles:
            ledger.toggle(region, place)
        worse += ledger.error - error + self._numbers_price()
        # Counting pieces is the slow part, and most moves have lost already.
        if worse <= allowance:
            worse += sum(self._zone_price(ledger.zones[place]) for place in before)
        if worse > allowance:
            ledger.undo(reversed(toggles), error)
        return worse <= allowance

    def _numbers_price(self) -> int:
        numbers = self.ledger.numbers
        return _NUMBER * numbers + _NUMBER_TOO_MANY * max(numbers - self._most_numbers, 0)

    def _zone_price(self, zone: Group) -> int:
        pieces = self.pieces(zone)
        return _ZONE * pieces if pieces < 2 else _ZONE + _SPLIT + _PIECE * (pieces - 1)
