"""The two hex rules side by side, on every ordered pair of hexes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mapkit.game.hexes import grid_of
from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome, Rule
from mapkit.geometry.shapes import Ints
from mapkit.model import Map

RULES: tuple[Rule, Rule] = ("edge", "line")

Pairs = NDArray[np.bool_]
"""Some of the ordered pairs, by [attacker, defender]. A large board has too many to list."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each rule's `Outcome` by [attacker, defender], both in the order of `names` and `cells`."""

    names: list[str]
    cells: Ints
    outcomes: dict[Rule, NDArray[np.int8]]

    @classmethod
    def of(cls, board: Map) -> "Comparison":
        names, cells = list(board.regions), grid_of(board).cells
        tables = {rule: spire_sight(board, rule).table() for rule in RULES}
        return cls(names, np.array([cells[name] for name in names]), tables)

    def where(self, edge: Outcome, line: Outcome) -> Pairs:
        """The pairs to which the two rules give these outcomes."""
        found: Pairs = (self.outcomes["edge"] == edge.value) & (self.outcomes["line"] == line.value)
        np.fill_diagonal(found, False)
        return found

    def differing(self) -> Pairs:
        return np.asarray(self.outcomes["edge"] != self.outcomes["line"])

    def one_way(self, rule: Rule) -> Pairs:
        """The pairs that differ from their reverse."""
        return np.asarray(self.outcomes[rule] != self.outcomes[rule].T)

    def nearest(self, pairs: Pairs) -> tuple[int, int] | None:
        """The pair whose centres are closest, which makes the plainest example."""
        found = []
        for attacker in np.flatnonzero(pairs.any(axis=1)).tolist():
            defenders = np.flatnonzero(pairs[attacker])
            q, r = (self.cells[defenders] - self.cells[attacker]).T
            squared = q * q + q * r + r * r
            found.append((squared.min(), attacker, int(defenders[squared.argmin()])))
        return min(found)[1:] if found else None
