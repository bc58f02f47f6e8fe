"""Seeded games, and the counts that are kept of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from random import Random

from mapkit.balance.arena import Arena
from mapkit.balance.bots import Bot, Chance
from mapkit.balance.engine import Game, Outcome, Player
from mapkit.balance.events import Fell

Place = tuple[int, str]
"""A team and a region."""


@dataclass
class Tally:
    """Only counts, so that the order in which games are added cannot matter."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    starts: Counter[bool] = field(default_factory=Counter)  # Decided games, by "the starter won".
    turns: Counter[int] = field(default_factory=Counter)
    stood: Counter[Place] = field(default_factory=Counter)
    kills: Counter[Place] = field(default_factory=Counter)
    falls: Counter[Place] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for counts in fields(self):
            getattr(self, counts.name).update(getattr(other, counts.name))


def new_game(
    arena: Arena, seed: int, number: int, players: Sequence[Callable[[Chance], Player]] = (Bot, Bot)
) -> Game:
    """Game `number` of a seed, which is the same wherever it is played. Teams start by turns."""
    chance = Random(f"{seed}/{number}").random

    def roll(sides: int) -> int:
        return 1 + int(chance() * sides)

    return Game(arena, [player(chance) for player in players], roll, starter=number % 2)


def play_games(arena: Arena, seed: int, numbers: Iterable[int]) -> Tally:
    tally = Tally()
    for number in numbers:
        game = new_game(arena, seed, number)
        outcome = game.play()
        tally.outcomes[outcome] += 1
        tally.turns[game.turn] += 1
        if outcome.winner is not None:
            tally.starts[outcome.winner == number % 2] += 1
        for team, stood in enumerate(game.stood):
            tally.stood.update({(team, region): turns for region, turns in stood.items()})
        for event in game.events:
            if type(event) is Fell:
                tally.falls[event.who.team, event.region] += 1
                tally.kills[1 - event.who.team, event.shot_from] += 1
    return tally
