"""Playing several versions of a map on the same seeds, in every style."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from operator import countOf

from mapkit.balance.bots.styles import STYLES
from mapkit.balance.series import new_game
from mapkit.game.engine.arena import Arena
from mapkit.model import Map
from mapkit.model.roster import Roster
from mapkit.progress import Progress
from mapkit.workers import run_all

_BATCH = 50
_WORTH_A_CORE = 100


@dataclass
class Score:
    """Games of one style. `lead` adds up how many more turns team 0 scored than team 1."""

    winners: dict[int, int | None] = field(default_factory=dict)  # By the game's number.
    lead: int = 0

    @property
    def games(self) -> int:
        return len(self.winners)

    @property
    def wins(self) -> list[int]:
        return [countOf(self.winners.values(), team) for team in (0, 1)]

    def add(self, other: "Score") -> None:
        self.winners |= other.winners
        self.lead += other.lead


Scores = dict[str, Score]
"""By style."""


def new_scores(styles: Iterable[str] = STYLES) -> Scores:
    return {style: Score() for style in styles}


@dataclass
class Trials:
    """Plays for one search. `done` and `planned` are games of each style, for its progress."""

    roster: Roster
    seed: int
    cores: int
    background: bool
    progress: Progress
    planned: int
    done: int = 0

    def play(
        self, job: str, boards: Sequence[Map], numbers: range, styles: Iterable[str] = STYLES
    ) -> list[Scores]:
        """The scores of each board in the games of these numbers."""
        found = [new_scores(styles) for _ in boards]
        batches = [
            (index, numbers[start : start + _BATCH])
            for index in range(len(boards))
            for start in range(0, len(numbers), _BATCH)
        ]
        cores = max(1, min(self.cores, len(boards) * len(numbers) // _WORTH_A_CORE))
        task = _BatchPlayer(boards, self.roster, self.seed, list(styles))
        with closing(run_all(task, batches, cores=cores, background=self.background)) as results:
            for index, scores in results:
                for style, score in scores.items():
                    found[index][style].add(score)
                self.done += score.games
                self.report(job)
        return found

    def report(self, job: str) -> None:
        self.progress(job, min(self.done, self.planned), self.planned)


class _BatchPlayer:
    """Keeps its last arena, since a board's batches come one after another."""

    def __init__(self, boards: Sequence[Map], roster: Roster, seed: int, styles: list[str]) -> None:
        self._boards, self._roster, self._seed, self._styles = boards, roster, seed, styles
        self._arena: Arena | None = None

    def __call__(self, batch: tuple[int, range]) -> tuple[int, Scores]:
        index, numbers = batch
        if self._arena is None or self._arena.board is not self._boards[index]:
            self._arena = Arena(self._boards[index], self._roster)
        scores = new_scores(self._styles)
        for style, score in scores.items():
            for number in numbers:
                game = new_game(self._arena, self._seed, number, [STYLES[style]] * 2)
                score.winners[number] = game.play().winner
                score.lead += game.contest.held[0] - game.contest.held[1]
        return index, scores
