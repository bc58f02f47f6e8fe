"""A game between two turns, as plain data: all that is needed to play on from there."""

from dataclasses import dataclass
from typing import Generic, TypeVar

_Effect = TypeVar("_Effect")


@dataclass(slots=True)
class Status(Generic[_Effect]):
    """An effect on its bearer: the `Effect` itself in a game, and its id in a position.

    `giver` is a fighter's number, and `absorbs` is what is left of a barrier.
    """

    effect: _Effect
    last_turn: int
    giver: int
    absorbs: int


@dataclass(frozen=True)
class FighterPosition:
    """`waits` has, for each of its own abilities, the turn and the charge at which it is ready."""

    character: str
    region: str
    health: int
    back_on: int
    charge: int
    waits: tuple[tuple[int, int], ...]
    statuses: tuple[Status[str], ...]


@dataclass(frozen=True)
class ScorePosition:
    """`scores` are those of the stage in play. Only a game of stages has the last four."""

    held: tuple[int, ...]
    stages_won: int = 0
    scores: int = 0
    clock: int = 0
    overtime: int = 0


@dataclass(frozen=True)
class Position:
    """`turn` and `owner` are those of the turn that was played last. `rolls` counts its dice."""

    turn: int
    owner: int
    rolls: int
    eliminations: tuple[int, ...]
    score: ScorePosition
    fighters: tuple[FighterPosition, ...]
