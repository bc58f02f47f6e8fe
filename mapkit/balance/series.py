"""Seeded games, on any number of cores, and the counts that are kept of them."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, fields
from functools import partial
from math import floor
from random import Random

from mapkit.balance.bots.chance import Chance
from mapkit.balance.bots.direct import DirectBot
from mapkit.balance.bots.styles import STYLES
from mapkit.balance.characters import CharacterTally
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.contests import Outcome
from mapkit.game.engine.decisions import Player
from mapkit.game.engine.game import Game
from mapkit.workers import run_all

Place = tuple[int, str]
"""A team and a region."""
Styles = Sequence[Callable[[Chance], Player]]
"""What makes each team's player."""

_DIRECT = (DirectBot, DirectBot)
_LARGEST_BATCH = 40
_WORTH_A_CORE = 100
"""Fewer games than this are over before another Python has started."""


@dataclass
class Tally:
    """The order in which games are added makes no difference to it."""

    winners: dict[int, int | None] = field(default_factory=dict)  # By the game's number.
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    starts: Counter[bool] = field(default_factory=Counter)  # Decided games, by "the starter won".
    turns: Counter[int] = field(default_factory=Counter)
    stages_won: Counter[int] = field(default_factory=Counter)
    stood: Counter[Place] = field(default_factory=Counter)
    kills: Counter[Place] = field(default_factory=Counter)
    falls: Counter[Place] = field(default_factory=Counter)
    shots: Counter[tuple[int, str, str]] = field(default_factory=Counter)  # Kills, from and at.
    characters: CharacterTally = field(default_factory=CharacterTally)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def add(self, other: "Tally") -> None:
        for counts in fields(self):
            getattr(self, counts.name).update(getattr(other, counts.name))


def new_game(
    arena: Arena, seed: int, number: int, styles: Styles = _DIRECT, *, logged: bool = False
) -> Game:
    """Game `number` of a seed, which is the same wherever it is played. Teams start by turns.

    The dice and each team's bot have their own chance, so a person can take a bot's place.
    """
    chance, *whims = (Random(f"{seed}/{number}/{who}").random for who in ("dice", 0, 1))

    def roll(sides: int) -> int:
        return 1 + floor(chance() * sides)

    players = [style(whim) for style, whim in zip(styles, whims, strict=True)]
    return Game(arena, players, roll, number % 2, logged=logged)


def play_games(arena: Arena, seed: int, numbers: Iterable[int], styles: Styles = _DIRECT) -> Tally:
    tally, stood = Tally(), (Counter[str](), Counter[str]())
    for number in numbers:
        game = new_game(arena, seed, number, styles)
        outcome = game.play()
        tally.winners[number] = outcome.winner
        tally.outcomes[outcome] += 1
        tally.turns[game.turn] += 1
        tally.stages_won[game.contest.stages_won] += 1
        if outcome.winner is not None:
            tally.starts[outcome.winner == number % 2] += 1
        tally.characters.count(game.fighters)
        for team in (0, 1):
            stood[team].update(game.stood[team])
        tally.shots.update([(1 - f.who.team, f.shot_from, f.region) for f in game.falls])
    for (team, shot_from, region), count in tally.shots.items():
        tally.kills[team, shot_from] += count
        tally.falls[1 - team, region] += count
    tally.stood.update({(team, r): n for team in (0, 1) for r, n in stood[team].items()})
    return tally


def running_tallies(
    arena: Arena,
    games: int,
    seed: int,
    cores: int,
    styles: Iterable[str],
    *,
    background: bool = False,
) -> Generator[dict[str, Tally], None, None]:
    """A tally for each style against itself, given again as games are added. Close this to cancel.

    In the `background`, other processes play every game, at a low priority.
    """
    tallies = {style: Tally() for style in styles}
    cores = max(1, min(cores, games * len(tallies) // _WORTH_A_CORE))
    play = partial(_play_styles, arena, seed, list(tallies))
    with closing(run_all(play, _batches(games, cores), cores=cores, background=background)) as run:
        for batch in run:
            for style, tally in batch.items():
                tallies[style].add(tally)
            yield tallies


def _play_styles(arena: Arena, seed: int, styles: list[str], numbers: range) -> dict[str, Tally]:
    return {style: play_games(arena, seed, numbers, [STYLES[style]] * 2) for style in styles}


def _batches(games: int, cores: int) -> Iterator[range]:
    """They are small at first, for an early result, and last, so that no core waits for another."""
    start = 0
    while start < games:
        size = min(_LARGEST_BATCH, start // 4 + 5, (games - start) // (4 * cores) + 1)
        yield range(start, start + size)
        start += size
