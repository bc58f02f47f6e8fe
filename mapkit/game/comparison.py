"""The two hex rules side by side, on every ordered pair of hexes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome, Rule
from mapkit.model import Map

RULES: tuple[Rule, Rule] = ("edge", "line")


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each rule's `Outcome` by [attacker, defender], both in the order of `names`."""

    names: list[str]
    outcomes: dict[Rule, NDArray[np.int8]]

    @classmethod
    def of(cls, board: Map) -> "Comparison":
        return cls(list(board.regions), {r: spire_sight(board, r).table() for r in RULES})

    def count(self, edge: Outcome, line: Outcome) -> int:
        both = (self.outcomes["edge"] == edge) & (self.outcomes["line"] == line)
        themselves = len(self.names) if edge == line == Outcome.CLEAR else 0
        return int(np.count_nonzero(both)) - themselves

    def differing(self) -> Iterator[tuple[str, str, Outcome, Outcome]]:
        """Attacker, defender, and what `edge` and `line` say, where those differ."""
        return self._unequal(self.outcomes["edge"], self.outcomes["line"])

    def one_way(self, rule: Rule) -> Iterator[tuple[str, str, Outcome, Outcome]]:
        """Attacker, defender, and the outcome there and back, where those differ."""
        return self._unequal(self.outcomes[rule], self.outcomes[rule].T)

    def _unequal(
        self, one: NDArray[np.int8], other: NDArray[np.int8]
    ) -> Iterator[tuple[str, str, Outcome, Outcome]]:
        outcomes = list(Outcome)
        for a, b in np.argwhere(one != other).tolist():
            yield self.names[a], self.names[b], outcomes[one[a, b]], outcomes[other[a, b]]
