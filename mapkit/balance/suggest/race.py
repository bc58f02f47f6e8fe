"""Racing edits on the same seeds, and dropping the losers early: successive halving.

The map as it is plays those seeds too. Otherwise, on seeds that happen to even it, edits that
change nothing would outrun those that help.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from math import exp, log, sqrt
from statistics import fmean

from mapkit.balance.paired_games import measure_likeness, write_winners
from mapkit.balance.suggest.changes import Edit
from mapkit.balance.suggest.trials import Score, Scores, Trials, new_scores
from mapkit.model import Map

_ROUNDS = ((48, 0.032), (20, 0.08), (10, 0.18), (7, 0.38), (4, 0.65))
"""How many run in each round, and their games of each style by its end, as a share of `games`."""
_COMBINED_AFTER = 2
"""The round, from 0, after which edits are combined if none is enough alone."""
_COMBINATIONS = 6
_MOST_COMBINED = 3
_VERSIONS = 3
"""How many versions of the best idea run to the end, since few games cannot tell them apart."""
_MOST_REFUSED = 150
"""Each refusal costs a run of lint, so the search for edits that are allowed ends here."""
_FIRST_GAME = 10**7
"""No playtest plays a game of so high a number."""

_ENOUGH = 0.035
"""The bias at which one edit is taken to be enough."""
_AS_GOOD_AS_EVEN = 0.015
BIAS_PER_SIZE = 0.008
"""The bias that is put up with for the sake of an edit that is smaller by 1."""
_PRIOR_GAMES = 12
"""Most edits do little, so each begins as if it had played this many like the map as it is."""
_GAMES_TO_TELL_STYLES = 100
"""With this many of each, half of the gap between the styles is believed."""


@dataclass
class Runner:
    edits: tuple[Edit, ...]
    board: Map
    scores: Scores = field(default_factory=new_scores)

    @property
    def size(self) -> float:
        return sum(edit.size for edit in self.edits)

    @property
    def subjects(self) -> set[tuple[object, ...]]:
        return {edit.subject for edit in self.edits}


Builder = Callable[[Sequence[Edit]], Map | None]
"""The map with some edits made, or None if they are not allowed."""


def count_race_games(games: int) -> int:
    """The most that a race plays, of each style."""
    ends = [0, *(games_by(share, games) for _, share in _ROUNDS)]
    played = sum(count * (ends[n + 1] - ends[n]) for n, (count, _) in enumerate(_ROUNDS))
    return played + ends[-1] + _COMBINATIONS * ends[_COMBINED_AFTER + 1]


class Race:
    """`before` is the score of `board`, the map as it is."""

    def __init__(
        self, trials: Trials, board: Map, build: Builder, before: Scores, games: int
    ) -> None:
        self._trials, self._build, self._before, self._games = trials, build, before, games
        self._control = Runner((), board)
        self.entered = 0

    def run(self, edits: Iterable[Edit]) -> list[Runner]:
        """Those that looked better than no edit, best first. Later rounds outrank earlier ones."""
        runners, played = self._enter(((edit,) for edit in edits), _ROUNDS[0][0]), 0
        for number, (count, share) in enumerate(_ROUNDS):
            if number > _COMBINED_AFTER:
                runners = keep_different(runners, count, _VERSIONS)
            leaders, until = runners[:count], games_by(share, self._games)
            self._play([self._control, *leaders], played, until)
            if number == _COMBINED_AFTER and leaders and not any(map(self.is_enough, leaders)):
                combined = self._enter(self._combine(leaders), _COMBINATIONS)
                self._play(combined, 0, until)
                leaders += combined
            rank = self._cost if number == len(_ROUNDS) - 1 else self._hopeful_cost
            runners, played = sorted(leaders, key=rank) + runners[count:], until
        unchanged = self._bias(self._control)
        return [runner for runner in runners if self._bias(runner) < unchanged - 1e-9]

    def is_enough(self, runner: Runner) -> bool:
        return self._bias(runner) <= _ENOUGH

    def _enter(self, choices: Iterable[tuple[Edit, ...]], most: int) -> list[Runner]:
        runners = []
        for edits in islice(choices, _MOST_REFUSED + most):
            self._trials.report("Choosing edits")
            if board := self._build(edits):
                runners.append(Runner(edits, board))
                if len(runners) == most:
                    break
        self.entered += len(runners)
        return runners

    def _play(self, runners: list[Runner], start: int, stop: int) -> None:
        numbers = range(_FIRST_GAME + start, _FIRST_GAME + stop)
        found = self._trials.play("Trying edits", [runner.board for runner in runners], numbers)
        for runner, scores in zip(runners, found, strict=True):
            for style, score in scores.items():
                runner.scores[style].add(score)

    def _cost(self, runner: Runner) -> float:
        return max(self._bias(runner), _AS_GOOD_AS_EVEN) + BIAS_PER_SIZE * runner.size

    def _hopeful_cost(self, runner: Runner) -> float:
        """Less a standard error, so that an edit with a large effect outlasts bad luck."""
        errors = (
            0.5 * sqrt((1 - self._compare_with_control(style, score)[1]) / score.games)
            for style, score in runner.scores.items()
        )
        return self._cost(runner) - fmean(errors)

    def _bias(self, runner: Runner) -> float:
        """The worst style's bias as far as it can be believed, plus any rise in draws."""
        shares, scores = self._shares(runner.scores), runner.scores.values()
        games, mean = fmean(score.games for score in scores), fmean(shares)
        spread = (max(shares) - min(shares)) / 2 * games / (games + _GAMES_TO_TELL_STYLES)
        return abs(mean - 0.5) + spread + max(0.0, _draws(runner.scores) - _draws(self._before))

    def _shares(self, scores: Scores) -> list[float]:
        """Team 0's share of decided games, in each style.

        Where one team wins them all, the turns scored still tell one edit from another.
        """
        shares = []
        for style, score in scores.items():
            usual = self._before[style]
            share = _estimate_share(score, usual) - self._measure_luck(style, score)
            if not all(score.wins):
                share += 0.001 * score.lead / score.games
            shares.append(share)
        return shares

    def _measure_luck(self, style: str, score: Score) -> float:
        """What these seeds added to the unchanged map's share, as far as this score shares it."""
        usual, (twin, likeness) = self._before[style], self._compare_with_control(style, score)
        return likeness * (_estimate_share(twin, usual) - _estimate_share(usual, usual))

    def _compare_with_control(self, style: str, score: Score) -> tuple[Score, float]:
        """The unchanged map's score in the same games, and how alike the two went."""
        control = self._control.scores[style].winners
        twin = Score({number: control[number] for number in score.winners})
        return twin, measure_likeness(write_winners(twin.winners), write_winners(score.winners))

    def _combine(self, runners: list[Runner]) -> Iterator[tuple[Edit, ...]]:
        """Sets of edits, best first, on the guess that their effects on the odds multiply."""
        start = [*map(_log_odds, self._shares(self._control.scores))]
        effects = {
            runner.edits[0]: [
                _log_odds(share) - old
                for share, old in zip(self._shares(runner.scores), start, strict=True)
            ]
            for runner in runners
            if runner.scores != self._control.scores
        }

        def cost(edits: tuple[Edit, ...]) -> float:
            sums = map(sum, zip(start, *(effects[edit] for edit in edits), strict=True))
            bias = max(abs(1 / (1 + exp(-log_odds)) - 0.5) for log_odds in sums)
            return bias + 2 * BIAS_PER_SIZE * sum(edit.size for edit in edits)

        sets = (
            edits
            for count in range(2, _MOST_COMBINED + 1)
            for edits in combinations(effects, count)
            if len({edit.subject for edit in edits}) == count
        )
        return iter(sorted(sets, key=cost))


def keep_different(runners: Iterable[Runner], most: int, versions: int = 1) -> list[Runner]:
    """Leave out each that is a better one again, or a better one with more added.

    The best may have several `versions`. Once `most` are kept, the rest follow unsifted.
    """
    kept: list[Runner] = []
    for runner in runners:
        if len(kept) >= most or not any(runner.subjects >= other.subjects for other in kept):
            kept.append(runner)
        elif runner.subjects == kept[0].subjects and versions > 1:
            kept.append(runner)
            versions -= 1
    return kept


def _estimate_share(score: Score, usual: Score) -> float:
    """Team 0's share of decided games, drawn towards the `usual` one while there are few."""
    prior = _PRIOR_GAMES * (usual.wins[0] + 0.5) / (sum(usual.wins) + 1)
    return (score.wins[0] + prior) / (sum(score.wins) + _PRIOR_GAMES)


def games_by(share: float, games: int) -> int:
    """An even number, so that each team starts as many."""
    return 2 * max(1, round(share * games / 2))


def _draws(scores: Scores) -> float:
    return fmean(1 - sum(score.wins) / score.games for score in scores.values())


def _log_odds(share: float) -> float:
    share = min(0.995, max(0.005, share))
    return log(share / (1 - share))
