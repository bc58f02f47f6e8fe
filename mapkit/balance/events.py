"""What happens in a game, as the engine records it."""

from typing import NamedTuple

from mapkit.balance.fighter import Fighter
from mapkit.model.roster import Ability


class Began(NamedTuple):
    turn: int
    owner: int


class Entered(NamedTuple):
    who: Fighter
    region: str


class Moved(NamedTuple):
    who: Fighter
    start: str
    end: str


class Unseen(NamedTuple):
    """An odd d6 for sight on a hex board."""

    who: Fighter
    ability: Ability
    target: Fighter
    roll: int


class Used(NamedTuple):
    """An ability on one target, who is left with `health`. With no check there is no roll."""

    who: Fighter
    ability: Ability
    target: Fighter
    roll: int | None
    needed: int | None
    hit: bool
    health: int


class Fell(NamedTuple):
    who: Fighter
    region: str
    shot_from: str


class Held(NamedTuple):
    team: int
    turns: int


Event = Began | Entered | Moved | Unseen | Used | Fell | Held
