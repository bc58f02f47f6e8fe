"""The points at which a game stops for a player, each with its `team` and its legal `choices`."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.routes import Line
from mapkit.game.engine.state import End, GameState

Step = tuple[Fighter, str]
"""A fighter, and where it ends its move."""


class Player(Protocol):
    """One who answers at once, as a bot does. It has a method for each kind of decision."""

    def spawn(self, game: GameState, fighter: Fighter) -> str: ...

    def move(self, game: GameState, waiting: list[Fighter]) -> Step | None: ...

    def first(self, game: GameState, tied: list[Fighter]) -> Fighter: ...

    def aim(
        self, game: GameState, fighter: Fighter, skill: Skill, targets: list[Fighter]
    ) -> Fighter | None: ...

    def pierce(self, game: GameState, user: Fighter, skill: Skill, lines: list[Line]) -> Line: ...

    def place(self, game: GameState, user: Fighter, moved: Fighter, ends: list[End]) -> End: ...


@dataclass(slots=True)
class Spawn:
    """The region that a fighter enters at. It is asked even when there is only one."""

    team: int
    fighter: Fighter
    choices: list[str]

    def put_to(self, player: Player, game: GameState) -> str:
        return player.spawn(game, self.fighter)


@dataclass(slots=True)
class Move:
    """Which of those `waiting` moves next, and where. None leaves them all where they are."""

    team: int
    waiting: list[Fighter]
    game: GameState

    @property
    def choices(self) -> list[Step | None]:
        return [*((f, region) for f in self.waiting for region in self.game.moves(f)), None]

    def put_to(self, player: Player, game: GameState) -> Step | None:
        return player.move(game, self.waiting)


@dataclass(slots=True)
class Order:
    """Which of a team's fighters of equal priority acts next."""

    team: int
    choices: list[Fighter]

    def put_to(self, player: Player, game: GameState) -> Fighter:
        return player.first(game, self.choices)


@dataclass(slots=True)
class Aim:
    """Whom to use an ability on. None keeps it. For a whole region, any target there will do."""

    team: int
    fighter: Fighter
    skill: Skill
    targets: list[Fighter]

    @property
    def choices(self) -> list[Fighter | None]:
        return [*self.targets, None]

    def put_to(self, player: Player, game: GameState) -> Fighter | None:
        return player.aim(game, self.fighter, self.skill, self.targets)


@dataclass(slots=True)
class Pierce:
    """Which way a piercing ability takes to its target, when they strike different regions."""

    team: int
    fighter: Fighter
    skill: Skill
    choices: list[Line]

    def put_to(self, player: Player, game: GameState) -> Line:
        return player.pierce(game, self.fighter, self.skill, self.choices)


@dataclass(slots=True)
class Place:
    """Where a fighter's dash, push or pull ends. The first choice is where `moved` is now."""

    team: int
    fighter: Fighter
    moved: Fighter
    how: Literal["dash", "push", "pull"]
    choices: list[End]

    def put_to(self, player: Player, game: GameState) -> End:
        return player.place(game, self.fighter, self.moved, self.choices)


Decision = Spawn | Move | Order | Aim | Pierce | Place
Choice = Fighter | Step | Line | End | None
Asking = Generator[Decision, Any, None]
"""A part of a turn. It yields each decision, and is sent the choice."""
