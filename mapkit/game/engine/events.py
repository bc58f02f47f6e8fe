"""What happens in a game, as the engine records it."""

from typing import Literal, NamedTuple

from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.position import Position
from mapkit.model.roster import Ability, Effect

Bonuses = tuple[tuple[Effect, int], ...]


class Began(NamedTuple):
    """A turn, with the position that it began from."""

    turn: int
    owner: int
    position: Position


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
    """An ability on one target, who is left with `health`. With no check there is no roll.

    `bonuses` are what statuses added to its damage, or took from it.
    """

    who: Fighter
    ability: Ability
    target: Fighter
    roll: int | None
    needed: int | None
    hit: bool
    health: int
    absorbed: int = 0
    bonuses: Bonuses = ()


class Lingered(NamedTuple):
    """A status harmed or healed its bearer at a turn's end, from one health to another."""

    who: Fighter
    effect: Effect
    before: int
    health: int


class Restored(NamedTuple):
    """A health pack left `who` with this `health`."""

    who: Fighter
    region: str
    health: int


class Fell(NamedTuple):
    who: Fighter
    region: str
    shot_from: str


class Displaced(NamedTuple):
    """A dash by `who`, or a push or pull of it."""

    who: Fighter
    how: Literal["dash", "push", "pull"]
    start: str
    end: str


class Dropped(NamedTuple):
    """A push or pull into a lethal pit."""

    who: Fighter
    how: Literal["dash", "push", "pull"]
    pit: str


class Held(NamedTuple):
    """A score on the objective, or on a stage's point."""

    team: int
    turns: int


class PayloadMoved(NamedTuple):
    start: str
    end: str


class StageWon(NamedTuple):
    """Stages are counted from 0. `clock` has the turns of the next one."""

    stage: int
    clock: int


class Overtime(NamedTuple):
    """The clock has run out, but the attacker has earned this further turn."""

    turn: int


Action = Entered | Moved | Unseen | Used | Displaced | Dropped | Fell | Lingered | Restored
Score = Held | PayloadMoved | StageWon | Overtime
Event = Began | Action | Score
