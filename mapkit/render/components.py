"""What is in the box: the board, the cards, the pieces and the rules. Every output draws on it."""

from dataclasses import dataclass
from functools import cached_property

from mapkit.render.board.plan import Plan
from mapkit.render.kit.card_sheets import Card, cards_of
from mapkit.render.kit.game import PrintedGame
from mapkit.render.kit.pieces import Piece, pieces_for
from mapkit.render.kit.rules_pages import own_topics, play_topics, setup_topics
from mapkit.render.kit.turn_words import Topic
from mapkit.render.pages.plate import Plate


@dataclass(frozen=True)
class Components:
    """A board that is no `game` has no cards, no pieces, and only the designer's own rules."""

    plate: Plate
    game: PrintedGame | None = None

    @property
    def title(self) -> str:
        return self.plate.title

    @property
    def plan(self) -> Plan:
        return self.plate.drawing.plan

    @property
    def dice(self) -> list[int]:
        """Their sides. A Spire's roll for sight is always of a d6."""
        die = self.game.rules.die if self.game else 6
        return [die, 6] if self.plan.board.kind.spires and die != 6 else [die]

    @cached_property
    def cards(self) -> list[Card]:
        return cards_of(self.game) if self.game else []

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_for(self.plan, self.game) if self.game else []

    @cached_property
    def setup(self) -> list[Topic]:
        return setup_topics(self.game) if self.game else []

    @cached_property
    def roster_rules(self) -> list[Topic]:
        return play_topics(self.game) if self.game else []

    @cached_property
    def own_rules(self) -> list[Topic]:
        return own_topics(self.plan.board)
