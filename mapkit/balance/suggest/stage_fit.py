"""Fitting the clocks and the spawns of a game of stages together.

A first draft is often so far from even that no one small edit shows. So a few plans for the spawns
are each given the clocks at which the direct bots win half their games, and the best are kept.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from mapkit.balance.bots.styles import DIRECT, STYLES
from mapkit.balance.suggest import changes
from mapkit.balance.suggest.changes import Edit
from mapkit.balance.suggest.race import BIAS_PER_SIZE, Builder, Runner, games_by
from mapkit.balance.suggest.spawn_sites import count_steps_to, rank_spawn_sites
from mapkit.balance.suggest.trials import Trials
from mapkit.game.engine.arena import Arena
from mapkit.game.stages import stages_in_play
from mapkit.model import Map, Stage

_FOR_THE_ATTACK = ((None, None), (2, None), (2, 5), (1, 8))
_FOR_THE_DEFENCE = ((None, None), (None, 3), (4, 2), (7, 1))
"""Plans: the steps from the attack's spawn to a stage's start, and from the defence's to its end.

A spawn moves only where that helps the team that is behind. None leaves it.
"""
_ROUGH = (0.02, 0.03, 0.05, 0.08, 0.12)
_FINE = (0.4, 0.6, 0.6)
"""The games at each try of a clock, as a share of `games`: for every plan, and for the best."""
_COMPARING = 0.15
"""The games of each style by which fitted plans are compared."""
MOST_FITTED = 2
_MOST_TURNS_A_STEP = 10
"""The most that a stage is given for each step of its road. More would drag at the table."""
_STEPS_OF_A_POINT = 4
_FIRST_GAME = 3 * 10**7

_SLOPES = np.geomspace(0.5, 16, 12)
"""How fast the attack's log odds may rise with the log of all the stages' turns."""


def count_fitting_games(games: int) -> int:
    """The most that a fit plays."""
    rough = sum(games_by(share, games) for share in (*_ROUGH, _COMPARING))
    return len(_FOR_THE_ATTACK) * rough + MOST_FITTED * sum(games_by(s, games) for s in _FINE)


@dataclass
class _Plan:
    """`tries` has, for each total of turns that was played, the attack's wins and its losses."""

    spawns: tuple[Edit, ...]
    board: Map
    tries: list[tuple[int, int, int]] = field(default_factory=list)

    def estimate_turns(self) -> int:
        """The total at which the attack is likeliest to win half: a logistic curve's median fit."""
        stages = self.board.stages
        if not self.tries:
            return sum(stage.turns for stage in stages)
        most = sum(max(s.turns, _MOST_TURNS_A_STEP * _count_steps(s)) for s in stages)
        totals = np.arange(len(stages), most + 1)
        turns, wins, losses = np.array(self.tries).T
        log_odds = _SLOPES[:, None, None] * np.log(turns / totals[:, None])
        misfit = (wins * np.logaddexp(0, -log_odds) + losses * np.logaddexp(0, log_odds)).sum(2)
        belief = np.cumsum(np.exp(misfit.min() - misfit).sum(0) / totals)
        return int(totals[np.searchsorted(belief, belief[-1] / 2)])

    def change_clocks(self, total: int) -> tuple[Edit, ...]:
        """Turns are added in proportion to each stage's length, and taken to each one's turns."""
        stages = self.board.stages
        extra = total - sum(stage.turns for stage in stages)
        weights = [_count_steps(s) if extra > 0 else s.turns for s in stages]
        edges = np.rint(extra * np.cumsum([0, *weights]) / sum(weights))
        added = [int(high - low) for low, high in pairwise(edges)]
        return tuple(
            changes.change_clock(self.board, number, max(stage.turns + more, 1))
            for number, (stage, more) in enumerate(zip(stages, added, strict=True))
            if more and stage.turns + max(more, 0) > 1
        )


def _count_steps(stage: Stage) -> int:
    return len(stage.route) - 1 or _STEPS_OF_A_POINT


class StageFit:
    def __init__(self, arena: Arena, trials: Trials, build: Builder, games: int) -> None:
        self._arena, self._trials, self._build, self._games = arena, trials, build, games
        self._attacker = arena.teams.index(arena.board.attacker or "")
        self._next_game = _FIRST_GAME
        self.entered = 0

    def run(self, loser: int) -> list[Runner]:
        """The best plans with their clocks, best first."""
        plans = list(self._list_plans(loser))
        self.entered = len(plans)
        self._narrow(plans, _ROUGH)
        boards = [self._at_best_clocks(plan) for plan in plans]
        scores = self._trials.play("Fitting the stages", boards, self._take_games(_COMPARING))
        costs = []
        for plan, found in zip(plans, scores, strict=True):
            biases = [abs(s.wins[self._attacker] / s.games - 0.5) for s in found.values()]
            size = sum(edit.size for edit in self._list_edits(plan))
            costs.append(biases[list(STYLES).index(DIRECT)] + max(biases) + BIAS_PER_SIZE * size)
        best = [plans[n] for n in np.argsort(costs, kind="stable")[:MOST_FITTED]]
        self._narrow(best, _FINE)
        built = ((edits, self._build(edits)) for edits in map(self._list_edits, best) if edits)
        return [Runner(edits, board) for edits, board in built if board]

    def _narrow(self, plans: list[_Plan], shares: tuple[float, ...]) -> None:
        for share in shares:
            boards, numbers = [self._at_best_clocks(p) for p in plans], self._take_games(share)
            found = self._trials.play("Fitting the stages", boards, numbers, [DIRECT])
            for plan, board, scores in zip(plans, boards, found, strict=True):
                wins, total = scores[DIRECT].wins, sum(stage.turns for stage in board.stages)
                plan.tries.append((total, wins[self._attacker], wins[1 - self._attacker]))

    def _take_games(self, share: float) -> range:
        start, self._next_game = self._next_game, self._next_game + games_by(share, self._games)
        return range(start, self._next_game)

    def _at_best_clocks(self, plan: _Plan) -> Map:
        return changes.make_edits(plan.board, plan.change_clocks(plan.estimate_turns()))

    def _list_edits(self, plan: _Plan) -> tuple[Edit, ...]:
        return *plan.spawns, *plan.change_clocks(plan.estimate_turns())

    def _list_plans(self, loser: int) -> Iterator[_Plan]:
        """Each differs from those before it, and is allowed."""
        plans = _FOR_THE_ATTACK if loser == self._attacker else _FOR_THE_DEFENCE
        for spawns in dict.fromkeys(self._move_spawns(steps, loser) for steps in plans):
            if board := self._build(spawns):
                yield _Plan(spawns, board)

    def _move_spawns(self, wanted: tuple[int | None, ...], loser: int) -> tuple[Edit, ...]:
        board, edits = self._arena.board, list[Edit]()
        for stage, routes in enumerate(self._arena.routes):
            for team, steps in zip((self._attacker, 1 - self._attacker), wanted, strict=True):
                now = stages_in_play(board)[stage]
                own, enemy = (now.spawns[self._arena.teams[n]] for n in (team, 1 - team))
                goals = [now.stage.route[0 if team == self._attacker else -1]]
                if steps is None or own[1:]:
                    continue
                left = count_steps_to(routes, goals)
                sites = rank_spawn_sites(routes, goals, steps, enemy, {*now.stage.route, *enemy})
                nearer = left.get(own[0], len(left)) - left[sites[0]] if sites else 0
                if nearer and (nearer > 0) == (team == loser):
                    name = self._arena.teams[team]
                    edits.append(changes.move_spawn(board, name, own[0], sites[0], stage))
                    board = edits[-1].make(board)
        return tuple(edits)
