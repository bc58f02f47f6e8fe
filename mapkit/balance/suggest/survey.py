"""Where each team fights and walks on the map as it is, from which to guess what would matter."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mapkit.balance.chokepoints import count_routes
from mapkit.balance.series import Tally
from mapkit.game.engine.arena import Arena
from mapkit.game.graph import Graph
from mapkit.game.paths import reversed_steps
from mapkit.game.stages import stages_in_play

_MOST_GOALS = 6
"""Walks are surveyed to no more goals than this, since each costs two searches of the board."""


@dataclass(frozen=True)
class Walk:
    """One team's shortest routes to one goal. `sign` is 1 for the team behind, and else -1.

    `out` and `left` are the steps from its spawn and to the goal; `into` and `onward` count routes.
    """

    sign: int
    stage: int
    goal: str
    out: dict[str, int]
    into: dict[str, int]
    left: dict[str, int]
    onward: dict[str, int]

    def saved_by(self, a: str, b: str) -> int | None:
        """The steps that a way from `a` to `b` would save. None if it leads nowhere."""
        if a not in self.out or b not in self.left:
            return None
        length = self.out[a] + 1 + self.left[b]
        return self.out.get(self.goal, length + 3) - length

    def share_through(self, a: str, b: str) -> float:
        """The share of its routes that step from `a` to `b`."""
        if self.saved_by(a, b) != 0:
            return 0.0
        return self.into[a] * self.onward[b] / self.into[self.goal]


class Survey:
    """`behind` and `ahead` are each region's share of the fighting of the losers and the winners.

    `shots` is, for one region and another, how far the winners' kills outdo the losers'.
    """

    def __init__(self, arena: Arena, tallies: Iterable[Tally], loser: int) -> None:
        self.arena, self.board, self.loser = arena, arena.board, loser
        tally = Tally()
        for style in tallies:
            tally.add(style)
        self.behind, self.ahead = (_share_fighting(tally, team) for team in (loser, 1 - loser))
        self.shots: dict[tuple[str, str], float] = {}
        for (team, a, b), kills in sorted(tally.shots.items()):
            share = (-1 if team == loser else 1) * kills / tally.shots.total()
            self.shots[a, b] = self.shots.get((a, b), 0.0) + share
        self.walks = list(self._find_walks())

    def sign(self, team: str) -> int:
        return 1 if team == self.arena.teams[self.loser] else -1

    def lean(self, id_: str) -> float:
        """How much more a region is the losers' than the winners'."""
        return self.behind.get(id_, 0.0) - self.ahead.get(id_, 0.0)

    def use(self, id_: str) -> float:
        return self.behind.get(id_, 0.0) + self.ahead.get(id_, 0.0)

    def busiest(self, count: int) -> list[str]:
        return sorted(self.board.regions, key=lambda id_: (-self.use(id_), id_))[:count]

    def _find_walks(self) -> Iterator[Walk]:
        """To each objective, or the start and the end of each stage; or to the other spawn."""
        board = self.board
        phases = [
            (now.board, now.spawns, [*dict.fromkeys((now.fought_over[0], now.fought_over[-1]))])
            for now in stages_in_play(board)
        ]
        for stage, (now, spawns, goals) in enumerate(phases or [(board, board.spawns, [])]):
            steps = Graph(now).walks
            before = reversed_steps(steps)
            for team, starts in spawns.items():
                theirs = [id_ for other in spawns if other != team for id_ in spawns[other]]
                out = count_routes(steps, starts)
                for goal in (goals or board.objectives or theirs)[:_MOST_GOALS]:
                    yield Walk(self.sign(team), stage, goal, *out, *count_routes(before, [goal]))


def _share_fighting(tally: Tally, team: int) -> dict[str, float]:
    shares: dict[str, float] = {}
    for counts in (tally.stood, tally.kills, tally.falls):
        own = Counter({region: n for (whose, region), n in counts.items() if whose == team})
        total = 3 * own.total()
        for region, count in own.items():
            shares[region] = shares.get(region, 0.0) + count / total
    return shares
