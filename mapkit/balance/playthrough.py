"""A game that people play, with or against bots. It is its seed and its choices.

So it is undone by playing all but the last choices again, and saved by keeping them.
"""

from collections.abc import Iterable, Sequence

from mapkit.balance.bots.styles import DIRECT, STYLES
from mapkit.balance.series import new_game
from mapkit.errors import MapkitError
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.decisions import Choice, Decision
from mapkit.game.engine.events import Began
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.position import Position

Written = int | str | list["Written"] | None
"""A choice as JSON holds it. A fighter is its number."""


def write_choice(choice: Choice) -> Written:
    if isinstance(choice, tuple):
        return [write_choice(part) for part in choice]
    return choice.number if isinstance(choice, Fighter) else choice


class Playthrough:
    """The first game of a seed, or one that goes on from a `start`, stopped at a `decision`.

    Each team's bot is asked at each of its team's decisions, and its answer is the `advice`.
    Taking the advice every time plays the game that `playtest --log` tells. When the game is over,
    the `decision` is None and `game.outcome` is set.
    """

    def __init__(
        self,
        arena: Arena,
        seed: int = 0,
        styles: Sequence[str] = (DIRECT, DIRECT),
        start: Position | None = None,
        choices: Iterable[Written] = (),
    ) -> None:
        self.seed, self.styles, self.start = seed, styles, start
        self.game = new_game(arena, seed, 0, [STYLES[style] for style in styles], logged=True)
        if start:
            self.game.resume(start)
        self.choices: list[Written] = []
        self.made_on: list[tuple[int, int]] = []  # The turn and the team of each choice.
        self.decision: Decision | None = None
        self.advice: Written = None
        self._ask()
        for choice in choices:
            self.choose(choice)

    @property
    def options(self) -> list[Written]:
        """The legal choices, in the order of the decision's own."""
        return [write_choice(c) for c in self.decision.choices] if self.decision else []

    def choose(self, choice: Written) -> None:
        options = self.options
        if self.decision is None or choice not in options:
            raise MapkitError("the rules do not allow that now", "choose one of those shown")
        self.choices.append(choice)
        self.made_on.append((self.game.turn, self.decision.team))
        self.game.choose(self.decision.choices[options.index(choice)])
        self._ask()

    def undone_to(self, count: int) -> "Playthrough":
        """The game as it stood after so many choices."""
        arena = self.game.arena
        return Playthrough(arena, self.seed, self.styles, self.start, self.choices[:count])

    def moved_to(self, arena: Arena, turn: int | None = None) -> "Playthrough":
        """The game on another version of its map, from the beginning of a `turn`.

        Without one it goes on from where it is: this turn's choices are made again, with the same
        dice, for as long as the new map allows them.
        """
        began = {e.turn: e.position for e in self.game.events or () if isinstance(e, Began)}
        if turn is not None and turn not in began:
            hint = f"this game has turns {min(began)} to {max(began)}"
            raise MapkitError(f"there is no turn {turn} to play on from", hint)
        moved = Playthrough(arena, self.seed, self.styles, began[turn or self.game.turn])
        for choice, (made_on, _) in zip(self.choices, self.made_on, strict=True):
            if turn is None and made_on == self.game.turn:
                if choice not in moved.options:
                    break
                moved.choose(choice)
        return moved

    def _ask(self) -> None:
        game = self.game
        self.decision = asked = game.next_decision()
        self.advice = write_choice(asked.put_to(game.players[asked.team], game)) if asked else None
