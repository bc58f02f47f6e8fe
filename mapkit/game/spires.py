"""Sight past Spires, by the `edge` and `line` rules, in whole numbers only.

With x = 3q and y = q + 2r, a hex's corners are (±2, 0) and (±1, ±1) from its centre. That is a
stretch of the true grid, so it keeps what crosses what; true dot products are x·x + 3·y·y.
"""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from mapkit.game.shadows import find_shaded
from mapkit.geometry.hexgrid import STEPS, Axial
from mapkit.geometry.shapes import Ints

Rule = Literal["edge", "line"]

_MOST_PAIRS = 150_000
"""With more pairs of a hex and a Spire than this, casting shadows is quicker than testing each."""


class Outcome(IntEnum):
    """In rising order of precedence: blocked beats roll."""

    CLEAR = 0
    ROLL = 1
    BLOCKED = 2

    @property
    def word(self) -> str:
        return self.name.lower()


_Hits = tuple[Ints, Ints, NDArray[np.int8]]
"""For each Spire that matters to a line: the defender, the Spire, and the outcome it gives."""


def _plane(cells: Iterable[Axial]) -> NDArray[np.int32]:
    return np.array([(3 * q, q + 2 * r) for q, r in cells], np.int32).reshape(-1, 2)


_SIDES = _plane(STEPS) * np.array((1, 3), np.int32)
"""Times a place, how far it lies towards each side of a hex."""


class SpireSight:
    """What each hex sees of the others. Results are in the order of `hexes`."""

    def __init__(self, hexes: Mapping[str, Axial], spires: Mapping[str, Axial], rule: Rule) -> None:
        self.names = list(hexes)
        self._index = {name: index for index, name in enumerate(hexes)}
        self._spire_names = list(spires)
        self._hexes, self._spires = _plane(hexes.values()), _plane(spires.values())
        self._hits = self._by_edge if rule == "edge" else self._by_line
        spire_at = {cell: index for index, cell in enumerate(spires.values())}
        beside = [[spire_at.get((q + a, r + b), -1) for a, b in STEPS] for q, r in hexes.values()]
        sides = np.array(beside, np.intp).reshape(-1, 6)
        self._sheltered = np.flatnonzero((sides >= 0).any(axis=1))
        self._beside = np.ascontiguousarray(sides[self._sheltered].T)
        self._has_spire = self._beside >= 0
        self._along = np.ascontiguousarray(_SIDES @ self._hexes[self._sheltered].T)
        self._casts_shadows = rule == "line" and len(hexes) * len(spires) > _MOST_PAIRS

    def outcomes(self, attacker: str) -> NDArray[np.int8]:
        """The `Outcome` of looking from one hex at each hex."""
        place, found = self._hexes[self._index[attacker]], np.zeros(len(self.names), np.int8)
        if self._casts_shadows:
            x, y = self._hexes[:, 0] - place[0], self._hexes[:, 1] - place[1]
            sx, sy = (self._spires - place).T
            found[find_shaded(x, y, sx, sy)] = Outcome.BLOCKED
            # Shadows say nothing of a line that runs along a Spire's edge.
            along = np.flatnonzero(((y == 0) | (np.abs(x) == np.abs(y))) & (found == Outcome.CLEAR))
            near = (np.abs(sy) <= 1) | (np.abs(np.abs(sx) - np.abs(sy)) <= 2)
            defender, _, outcome = _cross_spires(
                self._hexes[along] - place, self._spires[near] - place
            )
            defender = along[defender]
        else:
            defender, _, outcome = self._hits(place)
        found[defender[outcome == Outcome.ROLL]] = Outcome.ROLL
        found[defender[outcome == Outcome.BLOCKED]] = Outcome.BLOCKED
        return found

    def table(self) -> NDArray[np.int8]:
        """The `Outcome` of every pair, by [attacker, defender]."""
        rows = [self.outcomes(name) for name in self.names]
        return np.array(rows, np.int8).reshape(len(rows), len(rows))

    def verdict(self, attacker: str, defender: str) -> tuple[Outcome, list[str]]:
        """The outcome for one pair, and the Spires that decide it."""
        target, spire, outcome = self._hits(self._hexes[self._index[attacker]])
        mine = target == self._index[defender]
        worst = Outcome(outcome[mine].max(initial=0))
        return worst, sorted(self._spire_names[i] for i in spire[mine & (outcome == worst)])

    def _by_edge(self, attacker: NDArray[np.int32]) -> _Hits:
        # A line enters a hex from the neighbour that lies most nearly back along it. At a corner,
        # two neighbours tie.
        back = (_SIDES @ attacker)[:, None] - self._along
        entries = back == np.maximum(back.max(axis=0), 1)
        stopped = entries & self._has_spire
        side, defender = np.divmod(np.flatnonzero(stopped), max(len(self._sheltered), 1))
        every = ~(entries ^ stopped).any(axis=0)[defender]
        return self._sheltered[defender], self._beside[side, defender], _blocked_or_roll(every)

    def _by_line(self, attacker: NDArray[np.int32]) -> _Hits:
        return _cross_spires(self._hexes - attacker, self._spires - attacker)


def _cross_spires(hexes: NDArray[np.int32], spires: NDArray[np.int32]) -> _Hits:
    """Test the line from the origin to every hex against every Spire."""
    (x, y), (sx, sy) = hexes.T, spires.T
    # Cross products measure distance from a line: `aside` of a Spire's centre, and `reach` of
    # the corner of a hex that sticks out furthest.
    horizontal, slanted = 2 * np.abs(y), np.abs(x) + np.abs(y)
    reach = np.maximum(horizontal, slanted)
    aside = np.abs(x[:, None] * sy - y[:, None] * sx)
    defender, spire = np.divmod(np.flatnonzero(aside <= reach[:, None]), max(len(sx), 1))
    x, y = x[defender].astype(np.int64), y[defender].astype(np.int64)
    ahead = x * sx[spire] + 3 * y * sy[spire]
    between = (ahead > 0) & (ahead < x * x + 3 * y * y)
    through = aside[defender, spire] < reach[defender]
    # Only a line parallel to an edge touches two corners, and so runs along that edge.
    parallel = (y == 0) | (np.abs(x) == np.abs(y))
    matters = between & (through | parallel)
    defender, spire, through = defender[matters], spire[matters], through[matters]
    # The two hexes on either side of one edge are equally far ahead.
    edge = (ahead[matters] * len(hexes) + defender)[~through]
    _, group, spires_on_edge = np.unique(edge, return_inverse=True, return_counts=True)
    blocked = through.copy()
    blocked[~through] = spires_on_edge[group] == 2
    return defender, spire, _blocked_or_roll(blocked)


def _blocked_or_roll(blocked: NDArray[np.bool_]) -> NDArray[np.int8]:
    return np.where(blocked, np.int8(Outcome.BLOCKED), np.int8(Outcome.ROLL))
