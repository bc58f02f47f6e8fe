"""A game that stops at each decision, with its legal choices and a bot's advice as plain data."""

from collections.abc import Sequence

from mapkit.balance.bots.styles import DIRECT, STYLES
from mapkit.balance.series import new_game
from mapkit.errors import MapkitError
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.decisions import Choice, Decision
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

    `options` are its legal choices. Its team's bot is always asked, and answers with the `advice`.
    Taking the advice every time plays the game that `playtest --log` tells. When the game is over,
    the `decision` is None and `game.outcome` is set.
    """

    def __init__(
        self,
        arena: Arena,
        seed: int = 0,
        styles: Sequence[str] = (DIRECT, DIRECT),
        start: Position | None = None,
    ) -> None:
        self.game = new_game(arena, seed, 0, [STYLES[style] for style in styles], logged=True)
        if start:
            self.game.resume(start)
        self.decision: Decision | None = None
        self.advice: Written = None
        self._ask()

    def allows(self, choice: Written) -> bool:
        return choice in self.options

    def choose(self, choice: Written) -> None:
        if not self.allows(choice):
            raise MapkitError("the rules do not allow that now", "choose one of those shown")
        self.game.choose(self._legal[self.options.index(choice)])
        self._ask()

    def _ask(self) -> None:
        game = self.game
        self.decision = asked = game.next_decision()
        self._legal: Sequence[Choice] = asked.choices if asked else []
        self.options = [write_choice(choice) for choice in self._legal]
        self.advice = write_choice(asked.put_to(game.players[asked.team], game)) if asked else None
