"""A board and a roster as the printed pages speak of them."""

from dataclasses import dataclass
from functools import cached_property

from mapkit.model import Map
from mapkit.model.roster import Ability, Character, Effect, Roster, Rules
from mapkit.model.theme import team_subject
from mapkit.render.names import printed_name
from mapkit.render.team_colours import colours_of


@dataclass(frozen=True)
class Member:
    """One of a team. Its `number` is its place in the lineup, which is the order of area rolls."""

    number: int
    name: str
    character: Character


@dataclass(frozen=True)
class Side:
    """Every other team's pieces are `hollow`, to tell the two apart in grey."""

    id: str
    title: str
    colour: str
    hollow: bool
    members: list[Member]


@dataclass(frozen=True)
class PrintedGame:
    """The board must have two teams."""

    board: Map
    roster: Roster
    with_kit: bool = False
    """Whether the cards and pieces are among the pages."""
    lays_spires: bool = False
    """Whether the board is printed bare, with its Spires as counters."""

    @property
    def rules(self) -> Rules:
        return self.roster.rules

    @property
    def place(self) -> str:
        return self.board.kind.noun

    @property
    def places(self) -> str:
        return self.board.kind.plural

    @cached_property
    def sides(self) -> list[Side]:
        return [
            Side(team, self.team_title(team), colour, place % 2 == 1, self._lineup(team))
            for place, (team, colour) in enumerate(colours_of(self.board).items())
        ]

    @cached_property
    def characters(self) -> list[Character]:
        """Of both teams, with each as often as it is fielded."""
        return [member.character for side in self.sides for member in side.members]

    @cached_property
    def abilities(self) -> list[Ability]:
        """With the weapons that their statuses swap in."""
        own = [ability for one in self.characters for ability in one.abilities]
        return own + [weapon for one in self.characters for _, weapon in one.swapped_weapons]

    @cached_property
    def effects(self) -> list[Effect]:
        """Those that can come into play."""
        given = (effect for a in self.abilities for effect in (*a.effects, *a.self_effects))
        return sorted({effect.id: effect for effect in given}.values(), key=lambda e: e.id)

    @property
    def respawn_timer(self) -> int:
        """Where a fallen character goes on the timer, which drops at the end of this turn too."""
        return self.rules.respawn_turns + 1 if self.rules.respawns else 0

    @property
    def longest_timer(self) -> int:
        return max([self.respawn_timer, *map(timer_of, self.effects)])

    @property
    def attacker_and_defender(self) -> tuple[str, str]:
        """Their names, in a game of stages."""
        attacker = self.board.attacker or ""
        other = next(side.title for side in self.sides if side.id != attacker)
        return self.team_title(attacker), other

    def team_title(self, team: str) -> str:
        """A bare id gets a capital, or "attack" would not read as a name in a sentence."""
        title = self.board.team_title(team)
        return title[:1].upper() + title[1:] if title == team else title

    def team_subject(self, team: str) -> str:
        return team_subject(self.team_title(team))

    def region_title(self, id_: str) -> str:
        """A hex that has a name is still found by its coordinates."""
        region = self.board.regions.get(id_)
        if region and region.name and not self.board.kind.has_own_ids:
            return f"{region.name} ({id_})"
        return printed_name(region) if region else id_

    def _lineup(self, team: str) -> list[Member]:
        """Namesakes are numbered as in a game's log."""
        lineup = self.roster.lineup(team)
        names = [character.name for character in lineup]
        return [
            Member(
                n, name + (f" {names[:n].count(name)}" if names.count(name) > 1 else ""), character
            )
            for n, (name, character) in enumerate(zip(names, lineup, strict=True), 1)
        ]


def timer_of(effect: Effect) -> int:
    """Where a status goes on the timer, which drops at the end of this turn too."""
    return effect.duration + 1
