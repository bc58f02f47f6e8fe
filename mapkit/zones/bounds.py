"""How few zones could possibly do: a lower bound, and a proof by exhaustion for small problems."""

from random import Random

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.zones.groups import Group, groups_of, members

_MOST_BRANCHES = 4000


class Pairs:
    """The pairs to cover, by index. Pairs fit in one zone if every two of them do."""

    def __init__(self, must: Mask, allowed: Mask) -> None:
        self.allowed = allowed
        self.allowed_groups = groups_of(allowed)
        self.a, self.b = np.nonzero(np.triu(must))
        self.ends = list(zip(self.a.tolist(), self.b.tolist(), strict=True))
        self.count = len(self.ends)

    def within(self, regions: Mask) -> Mask:
        return regions.take(self.a) & regions.take(self.b)

    def fitting_with(self, index: int) -> Mask:
        """The pairs that could be in one zone with this one, itself included."""
        a, b = self.ends[index]
        return self.within(self.allowed[a] & self.allowed[b])


class Bound:
    """Pairs of which no two fit in one zone need a zone each."""

    def __init__(self, pairs: Pairs) -> None:
        self._pairs, self._random = pairs, Random(0)
        self._chosen = np.zeros(pairs.count, bool)
        self._rivals = np.zeros(pairs.count, np.int32)
        allowed = pairs.allowed_groups
        self._room = np.array([(allowed[a] & allowed[b]).bit_count() for a, b in pairs.ends])
        self.count = 0
        self._fill()

    def swap_a_pair(self) -> None:
        """Take a pair in place of its only rival, which may make room for more."""
        options = ((self._rivals == 1) > self._chosen).nonzero()[0]
        if len(options):
            two = (int(options[int(self._random.random() * len(options))]) for _ in range(2))
            index = min(two, key=self._room.__getitem__)
            fitting = self._pairs.fitting_with(index)
            rival = int((fitting & self._chosen).argmax())
            self._chosen[index], self._chosen[rival] = True, False
            self._rivals += fitting
            self._rivals -= self._pairs.fitting_with(rival)
            self._fill()

    def rules_out(self, zones: int) -> bool:
        """Whether trying every way, within a fixed effort, shows that so few zones cannot do.

        Each zone is the set of pairs that it could still take; the chosen pairs start one each.
        """
        pairs = self._pairs
        order = np.argsort(self._room, kind="stable")
        fitting = groups_of(np.array([pairs.fitting_with(index)[order] for index in order]))
        chosen = groups_of(self._chosen[order][None])[0]
        pending = (1 << pairs.count) - 1
        states = [(pending & ~chosen, [fitting[index] for index in members(chosen)])]
        for _ in range(_MOST_BRANCHES):
            if not states:
                return True
            pending, opened = states.pop()
            if not pending:
                return False
            index = _tightest(pending, opened)
            pending &= ~(1 << index)
            fits = fitting[index]
            places = [place for place, zone in enumerate(opened) if zone >> index & 1]
            if any(not opened[place] & pending & ~fits for place in places):
                states.append((pending, opened))  # One zone takes it, and loses nothing by that.
                continue
            if len(opened) < zones:
                states.append((pending, [*opened, fits]))
            states += [(pending, [*opened[:p], opened[p] & fits, *opened[p + 1 :]]) for p in places]
        return False

    def _fill(self) -> None:
        while len(free := (self._rivals == 0).nonzero()[0]):
            index = int(free[self._room[free].argmin()])
            self._chosen[index] = True
            self._rivals += self._pairs.fitting_with(index)
            self.count += 1


def _tightest(pending: Group, zones: list[Group]) -> int:
    """The first of the pending pairs that the fewest zones could take."""
    one = two = three = 0
    for zone in zones:
        three |= two & zone
        two |= one & zone
        one |= zone
    return next(members(pending & ~one or pending & ~two or pending & ~three or pending))
